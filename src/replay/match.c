#include "replay/match.h"

#include "replay/node_path.h"

static void keep_those_taking(const struct pdn_variant *form, const struct pdn_node *takes,
			      struct pdn_moves *moves)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++)
		if (pdn_takes_agree(form, takes, &moves->move[i]))
			moves->move[count++] = moves->move[i];
	moves->count = count;
}

/*
 * Two squares that are one move's whole path normally mean that move. When XML says that it takes
 * something else, the longer captures between the same squares are wanted too.
 */
static void match_by_ends(const struct pdn_replay_run *run, const struct pdn_position *position,
			  const struct pdn_path *path)
{
	struct pdn_moves *const moves = &run->referee->moves;

	pdn_legal_moves(run->form, position, moves);

	const size_t count = moves->count;

	moves->count = 0;
	for (size_t i = 0; i < count; i++)
		if (moves->move[i].from == path->point[0] && moves->move[i].to == path->point[1])
			moves->move[moves->count++] = moves->move[i];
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
	if (moves->count == 0 && path.count == 2 && pdn_has_routes(form)) {
		match_by_ends(run, position, &path);
		keep_those_taking(form, takes, moves);
	}
	if (moves->count == 0 && run->replay->forgives_claims)
		pdn_match_moves(form, position, &path, moves);
}
