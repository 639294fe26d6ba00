/*
 * Finds the legal moves that a node may mean in a given position. Nothing is reported here and no
 * line is changed, so looking ahead in readings.c can use the same matches as real play.
 */
#include "replay/node_path.h"
#include "replay/run.h"

bool pdn_path_fits(const struct pdn_replay_run *run, const struct pdn_position *position,
		   const struct pdn_path *path)
{
	pdn_match_moves(run->form, position, path, &run->referee->moves);
	return run->referee->moves.count > 0;
}

static void keep_those_taking(const struct pdn_variant *form, const struct pdn_node *takes,
			      struct pdn_moves *moves)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++)
		if (pdn_takes_agree(form, takes, &moves->move[i]))
			moves->move[count++] = moves->move[i];
	moves->count = count;
}

void pdn_match_node(const struct pdn_replay_run *run, const struct pdn_position *position,
		    uint32_t index)
{
	const struct pdn_variant *const form = run->form;
	const struct pdn_node *const takes = pdn_move_part(run->game, index, PDN_NODE_TAKES);
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;

	pdn_moves_clear(moves);
	if (!pdn_read_path(form, &run->game->nodes[index], &path))
		return;
	pdn_match_moves(form, position, &path, moves);
	if (takes == NULL || moves->count == 0)
		return;
	keep_those_taking(form, takes, moves);
	/*
	 * Two squares that are one move's whole path normally mean that move. When XML says that it
	 * takes something else, the longer captures between the same squares are wanted too.
	 */
	if (moves->count == 0 && path.count == 2 && pdn_has_routes(form)) {
		pdn_legal_moves(form, position, moves);
		pdn_moves_keep_between(moves, path.point[0], path.point[1]);
		keep_those_taking(form, takes, moves);
	}
	if (moves->count == 0 && run->replay->forgives_claims)
		pdn_match_moves(form, position, &path, moves);
}

uint32_t pdn_match_joined(const struct pdn_replay_run *run, const struct pdn_position *position,
			  uint32_t index)
{
	const struct pdn_node *const nodes = run->game->nodes;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;
	const bool readable = pdn_read_path(run->form, &nodes[index], &path);

	for (uint32_t last = index + 1; readable && last < run->line->end; last++) {
		if (pdn_kind_is_move_part(nodes[last].kind) ||
		    pdn_kind_is_annotation(nodes[last].kind))
			continue;
		if (!pdn_extend_path(run->form, &nodes[last], &path))
			break;
		pdn_match_moves(run->form, position, &path, moves);
		if (moves->count == 1)
			return last;
	}
	pdn_moves_clear(moves);
	return index;
}
