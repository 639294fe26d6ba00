/*
 * Lays out the line in which a game fails as an array of plies, with the position before each ply
 * up to the failure. The search for a repair replays the line thousands of times, and need then
 * know nothing of comments, variations, or captures that are written in parts.
 */
#include "repair/repair.h"

#include "replay/node_path.h"
#include "replay/walk.h"

/*
 * The move at which the main line fails, or else the first at which a variation does; or null. Sets
 * *begin to the first node of that line.
 */
static const struct pdn_node *find_failure(const struct pdn_replay *replay, uint32_t *begin)
{
	const struct pdn_game *const game = replay->game;
	uint32_t open[PDN_DEPTH_MAX + 1] = {0};
	uint32_t depth = 0;

	*begin = 0;
	if (replay->failed)
		return game->nodes[replay->stop].kind == PDN_NODE_MOVE ? &game->nodes[replay->stop]
								       : NULL;
	for (uint32_t i = 0; i < replay->stop; i++) {
		const struct pdn_node *const node = &game->nodes[i];
		const bool unread = replay->steps[i].state == PDN_UNREAD;

		*begin = open[depth];
		if (node->kind == PDN_NODE_MOVE && unread)
			return node;
		if (node->kind == PDN_NODE_END)
			depth--;
		else if (node->kind == PDN_NODE_BEGIN && !unread)
			open[++depth] = i + 1;
		else if (node->kind == PDN_NODE_BEGIN)
			i = node->number;
		else if ((node->kind == PDN_NODE_GAP || node->kind == PDN_NODE_SETUP) && unread)
			i = game->nodes[*begin - 1].number - 1;
	}
	return NULL;
}

static void read_ply(struct pdn_written_ply *ply, const struct pdn_replay *replay, uint32_t index)
{
	const struct pdn_node *const node = &replay->game->nodes[index];
	const struct pdn_step *const step = &replay->steps[index];

	ply->node = ply->last_node = index;
	ply->shows_capture = !(node->flags & PDN_NO_SIGN) && node->count > 1 &&
			     pdn_capture_sign(replay->form) != '-';
	if (pdn_was_played(step) && node->count == 1)
		pdn_path_short(&step->move, &ply->path);
	else if (!pdn_read_path(replay->form, node, &ply->path))
		ply->path.count = 0;
}

/* A move that starts where a capture has just ended can only be that capture going on. */
static bool joins(struct pdn_written_ply *ply, const struct pdn_replay *replay, uint32_t index)
{
	const struct pdn_node *const node = &replay->game->nodes[index];
	const bool was_played = pdn_was_played(&replay->steps[ply->node]);

	if (replay->steps[index].state != PDN_JOINED &&
	    (was_played || ply->path.count == 0 || !(node->flags & PDN_CAPTURE_SIGN) ||
	     (node->count > 1 && !pdn_diagnostics_have(&replay->diagnostics, PDN_SPLIT_MOVE))))
		return false;
	if (!pdn_extend_path(replay->form, node, &ply->path) && !was_played)
		return false;
	ply->last_node = index;
	return true;
}

static void read_plies(struct pdn_written_line *line, const struct pdn_replay *replay,
		       uint32_t index, uint32_t failure)
{
	const struct pdn_game *const game = replay->game;

	for (; (index = pdn_next_play(game, index)) < game->node_count; index++) {
		const struct pdn_node *const node = &game->nodes[index];
		const struct pdn_node *const next = pdn_move_from(game, index + 1);

		if (replay->steps[index].state == PDN_SKIPPED ||
		    (node->kind == PDN_NODE_GAP &&
		     (index < failure || (node->number != 0 && next != NULL && next->number == 0))))
			continue;
		if (node->kind != PDN_NODE_MOVE)
			break;
		if (line->count > 0 && joins(&line->plies[line->count - 1], replay, index))
			continue;
		if (index == failure)
			line->failure = line->count;
		read_ply(&line->plies[line->count++], replay, index);
	}
	line->ends_game = index == game->node_count;
}

/* Walks up to the node first, for the position there, and counts the plies on the way. */
static void find_start(struct pdn_written_line *line, const struct pdn_replay *replay,
		       uint32_t first)
{
	uint32_t plies[PDN_DEPTH_MAX + 1] = {0};
	bool has_move[PDN_DEPTH_MAX + 1] = {false};
	uint32_t turns[PDN_DEPTH_MAX + 1] = {replay->start.turn != replay->form->first};
	struct pdn_walk walk;

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS);
	while (walk.next < first && pdn_walk_next(&walk)) {
		const uint32_t depth = walk.depth;

		if (walk.kind == PDN_NODE_BEGIN) {
			const bool replaces = has_move[depth - 1] && !walk.step->continues;

			plies[depth] = plies[depth - 1] - replaces;
			turns[depth] = turns[depth - 1] - replaces;
			has_move[depth] = false;
		} else if (walk.kind == PDN_NODE_MOVE && pdn_was_played(walk.step)) {
			plies[depth]++;
			turns[depth] = walk.step->turn + 1;
			has_move[depth] = true;
		}
	}
	line->positions[0] = pdn_walk_level(&walk)->position;
	line->first_ply = plies[walk.depth];
	line->first_turn = turns[walk.depth];
}

bool pdn_read_written_line(struct pdn_written_line *line, const struct pdn_replay *replay,
			   struct pdn_arena *arena)
{
	const struct pdn_game *const game = replay->game;
	uint32_t first;
	const struct pdn_node *const failed = replay->started ? find_failure(replay, &first) : NULL;

	if (failed == NULL)
		return false;

	const uint32_t failure = (uint32_t)(failed - game->nodes);

	*line = (struct pdn_written_line){.in_variation = first > 0};
	for (uint32_t i = first; i < failure; i = pdn_node_after(game, i))
		if (game->nodes[i].kind == PDN_NODE_SETUP)
			first = i + 1;
	line->plies = pdn_arena_alloc(arena, (game->node_count - first) * sizeof *line->plies);
	line->positions = pdn_arena_alloc(arena, (failure - first + 1) * sizeof *line->positions);
	if (arena->failed)
		return false;
	read_plies(line, replay, first, failure);
	find_start(line, replay, first);
	if (line->failure > 0)
		line->first_turn = replay->steps[line->plies[0].node].turn;
	else if (failed->number != 0 && !line->in_variation &&
		 !pdn_position_equal(&line->positions[0], &replay->form->start[0].position))
		line->first_turn =
			2 * (failed->number - 1) + (line->positions[0].turn != replay->form->first);
	for (uint32_t i = 0; i < line->failure; i++) {
		line->positions[i + 1] = line->positions[i];
		pdn_play(replay->form, &line->positions[i + 1],
			 &replay->steps[line->plies[i].node].move);
	}
	return line->count > 0;
}
