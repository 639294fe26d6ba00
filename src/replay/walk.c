/*
 * Yields the nodes in their order, each move with its parts, and keeps a position for each depth.
 */
#include "replay/walk.h"

void pdn_walk_start(struct pdn_walk *walk, const struct pdn_replay *replay, unsigned flags)
{
	walk->replay = replay;
	walk->tracks = (flags & PDN_WALK_POSITIONS) || replay->needs_positions;
	walk->main_only = flags & PDN_WALK_MAIN_LINE;
	walk->next = walk->depth = 0;
	walk->levels[0].before = walk->levels[0].position = replay->start;
}

static void take_move(struct pdn_walk *walk)
{
	const struct pdn_replay *const replay = walk->replay;
	const struct pdn_game *const game = replay->game;
	struct pdn_walk_level *const level = &walk->levels[walk->depth];

	walk->mark.length = 0;
	for (; walk->next < game->node_count; walk->next++) {
		const struct pdn_node *const part = &game->nodes[walk->next];

		if (part->kind == PDN_NODE_MARK && walk->mark.length == 0)
			walk->mark = pdn_node_text(part);
		else if (part->kind != PDN_NODE_TAKES &&
			 replay->steps[walk->next].state != PDN_JOINED)
			break;
	}
	if (walk->tracks && pdn_was_played(walk->step)) {
		level->before = level->position;
		pdn_play(replay->form, &level->position, &walk->step->move);
	}
}

static void take_other(struct pdn_walk *walk)
{
	struct pdn_walk_level *const level = &walk->levels[walk->depth];

	if (walk->kind == PDN_NODE_BEGIN) {
		walk->depth++;
		if (walk->tracks)
			level[1].before = level[1].position =
				walk->step->continues ? level->position : level->before;
	} else if (walk->kind == PDN_NODE_END) {
		walk->depth--;
	} else if (walk->kind == PDN_NODE_SETUP && walk->step->state == PDN_PLAYED) {
		level->position = *walk->step->position;
	} else if (walk->kind == PDN_NODE_MARK) {
		/* No move is left to carry it. */
		walk->kind = PDN_NODE_COMMENT;
	}
}

bool pdn_walk_next(struct pdn_walk *walk)
{
	const struct pdn_game *const game = walk->replay->game;

	if (pdn_walk_plain_move(walk))
		return true;
	while (walk->next < game->node_count) {
		walk->node = &game->nodes[walk->next];
		walk->step = &walk->replay->steps[walk->next++];
		walk->kind = walk->node->kind;
		if (walk->step->state == PDN_JOINED || walk->step->state == PDN_SKIPPED ||
		    walk->kind == PDN_NODE_TAKES)
			continue;
		if (pdn_kind_is_ply(walk->kind)) {
			take_move(walk);
			return true;
		}
		if (walk->kind != PDN_NODE_BEGIN || !walk->main_only) {
			take_other(walk);
			return true;
		}
		walk->next = walk->node->number + 1;
	}
	return false;
}

bool pdn_walk_next_ply(struct pdn_walk *walk)
{
	while (pdn_walk_next(walk))
		if (walk->kind == PDN_NODE_MOVE && pdn_was_played(walk->step))
			return true;
	return false;
}

bool pdn_walk_next_position(struct pdn_walk *walk)
{
	while (pdn_walk_next(walk))
		if (pdn_was_played(walk->step) && !walk->step->leaves_doubt)
			return true;
	return false;
}

void pdn_walk_path(const struct pdn_walk *walk, bool full, struct pdn_moves *moves,
		   struct pdn_path *path)
{
	const struct pdn_variant *const form = walk->replay->form;
	const struct pdn_position *const before = &pdn_walk_level(walk)->before;
	const struct pdn_move *const move = &walk->step->move;

	if (walk->step->state == PDN_UNSETTLED) {
		struct pdn_written written;

		pdn_node_squares(walk->node, &written);
		if (written.count > 1 && pdn_path_read(form, &written, path) &&
		    pdn_path_end(path) == move->to) {
			if (pdn_path_is_short(path) && !pdn_stays_short(walk->step))
				path->point[0] = move->from;
			path->captures = pdn_bits_any(move->taken) ? ~UINT64_C(1) : 0;
			return;
		}
	}
	pdn_path_short(move, path);
	if (walk->step->may_need_route && !full) {
		pdn_match_moves(form, before, path, moves);
		full = moves->count != 1 || !pdn_move_equal(&moves->move[0], move);
	}
	/* Where a capture is written with a dash, 1-1 would be a result. */
	if (full || (walk->step->may_need_route && pdn_capture_sign(form) == '-' &&
		     form->board.square[PDN_NUMERIC][move->from] == 1 && move->from == move->to))
		pdn_path_full(form, before, move, path);
}
