/*
 * Rules out most games for a fraction of what a walk through their positions would cost. A piece
 * that is taken never comes back, so a game need only be played up to the capture that leaves too
 * few. It is then followed from whichever end is nearer to the right number of pieces, until that
 * number is passed. All that is tracked on the way is which points are occupied, in one machine
 * word. None of this holds after a set-up, or where pieces are stacked, so such games are never
 * ruled out.
 */
#include "replay/goal.h"

#include "rules/fen.h"

/* About how often games capture. It only tells when counting the captures would be in vain. */
enum { PLIES_A_CAPTURE = 4 };

void pdn_aim(struct pdn_target *target, const struct pdn_goal *goal,
	     const struct pdn_variant *variant, const struct pdn_variant *form)
{
	if (target->goal == goal && target->variant == form)
		return;

	struct pdn_error error = {0};
	struct pdn_fen fen;

	/* Any other form lasts no longer than its game, and the next may get its address. */
	*target = (struct pdn_target){.goal = goal, .variant = form == variant ? variant : NULL};
	if (!pdn_fen_scan(form, goal->fen, &fen, &error))
		return;
	target->position[target->count++] = fen.position;
	target->count += goal->either_colour &&
			 pdn_reverse_colours(form, &fen.position, &target->position[1]);
	target->any_turn = fen.turn_unknown;
	target->pieces = pdn_pieces_in(&fen.position);
}

uint32_t pdn_ply_out_of_reach(const struct pdn_target *target, const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	int64_t spare = (int64_t)pdn_pieces_in(&replay->start) - target->pieces;
	uint32_t ply = 0;
	uint32_t i = 0;

	if (pdn_has_stacks(replay->form) || spare * PLIES_A_CAPTURE > game->node_count)
		return UINT32_MAX;
	for (; i < game->node_count && game->nodes[i].kind != PDN_NODE_SETUP && spare >= 0;
	     i = pdn_node_after(game, i)) {
		ply += game->nodes[i].kind == PDN_NODE_MOVE;
		spare -= game->nodes[i].flags & PDN_CAPTURE_SIGN;
	}
	for (; i < game->node_count; i++)
		if (game->nodes[i].kind == PDN_NODE_SETUP)
			return UINT32_MAX;
	return spare < 0 ? ply : UINT32_MAX;
}

/* Of the first 64 points. Any other, and PDN_NO_POINT, has none. */
static inline uint64_t low_bit(unsigned point)
{
	return (uint64_t)(point < 64) << (point & 63);
}

/* The points that a move fills or empties. */
static inline uint64_t changed_points(const struct pdn_move *move)
{
	return low_bit(move->from) ^ move->taken.low ^
	       (pdn_move_only_removes(move) ? 0 : low_bit(move->to));
}

bool pdn_may_reach(const struct pdn_target *target, const struct pdn_replay *replay)
{
	if (target->count == 0)
		return false;
	if (replay->has_setup || pdn_has_stacks(replay->form))
		return true;

	const uint64_t wanted[] = {pdn_occupied(&target->position[0]).low,
				   pdn_occupied(&target->position[target->count - 1]).low};
	const int taken_before = (int)pdn_pieces_in(&replay->start) - (int)target->pieces;
	const int taken_after = (int)target->pieces - (int)pdn_pieces_in(&replay->end);
	const bool forwards = taken_before <= taken_after;
	const int64_t end = forwards ? (int64_t)replay->stop : -1;
	const int stride = forwards ? 1 : -1;
	uint64_t occupied = pdn_occupied(forwards ? &replay->start : &replay->end).low;
	int captures_left = forwards ? taken_before : taken_after;
	int depth = 0;

	for (int64_t i = forwards ? 0 : (int64_t)replay->stop - 1;
	     occupied != wanted[0] && occupied != wanted[1]; i += stride) {
		if (captures_left < 0 || i == end)
			return false;

		const enum pdn_node_kind kind = replay->game->nodes[i].kind;
		const struct pdn_step *const step = &replay->steps[i];

		if (kind != PDN_NODE_MOVE) {
			depth += (kind == PDN_NODE_BEGIN) - (kind == PDN_NODE_END);
		} else if (depth == 0 && pdn_was_played(step)) {
			occupied ^= changed_points(&step->move);
			captures_left -= step->move.taken.low != 0;
		}
	}
	return true;
}
