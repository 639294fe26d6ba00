#include "rules/families/leap/move.h"

#include "rules/families/leap/chain.h"

static struct pdn_bits free_points(const struct pdn_variant *variant,
				   const struct pdn_position *position)
{
	return pdn_bits_minus(variant->board.points, pdn_occupied(position));
}

/* The hunt has no hands. An archive may fill them all the same, and they must count for nothing. */
static unsigned in_hand(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned side)
{
	return variant->rules.leap.has_hands ? position->hand[side] : 0;
}

bool pdn_leap_may_step(const struct pdn_variant *variant, unsigned side, unsigned from, unsigned to)
{
	const int rise = variant->board.y[to] - variant->board.y[from];

	return !variant->rules.leap.side[side].not_back ||
	       (side == PDN_WHITE ? rise >= 0 : rise <= 0);
}

unsigned pdn_leap_jumper(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned side)
{
	const struct pdn_board *const board = &variant->board;

	if (variant->rules.leap.side[side].jumps == PDN_JUMPS_NEVER)
		return PDN_NO_POINT;
	for (struct pdn_bits rest = position->side[side]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++)
			if (pdn_leap_is_jump(board->link[from][i],
					     position->side[pdn_opponent(side)],
					     pdn_occupied(position)))
				return from;
	}
	return PDN_NO_POINT;
}

static bool can_move(const struct pdn_variant *variant, const struct pdn_position *position,
		     unsigned side)
{
	const struct pdn_board *const board = &variant->board;
	const struct pdn_bits empty = free_points(variant, position);

	if (in_hand(variant, position, side) > 0)
		return pdn_bits_any(empty);
	for (struct pdn_bits rest = position->side[side]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++) {
			const unsigned to = board->link[from][i].next;

			if (pdn_bits_has(empty, to) && pdn_leap_may_step(variant, side, from, to))
				return true;
		}
	}
	return pdn_leap_jumper(variant, position, side) != PDN_NO_POINT;
}

static bool has_too_few(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned side)
{
	return pdn_bits_count(position->side[side]) + in_hand(variant, position, side) <
	       variant->rules.leap.side[side].least_men;
}

static bool is_at_goal(const struct pdn_variant *variant, const struct pdn_position *position,
		       unsigned side)
{
	const struct pdn_leap_goal *const goal = &variant->rules.leap.side[side].goal;
	const struct pdn_bits held = pdn_bits_and(goal->points, position->side[side]);

	return pdn_bits_any(held) && (!goal->needs_all || pdn_bits_equal(held, goal->points));
}

/* Where a composed position meets an ending for both sides, it favours the one that moved last. */
static struct pdn_outcome ending_by_pieces(const struct pdn_variant *variant,
					   const struct pdn_position *position)
{
	const unsigned sides[] = {pdn_opponent(position->turn), position->turn};

	for (size_t i = 0; i < PDN_COUNT(sides); i++)
		if (has_too_few(variant, position, pdn_opponent(sides[i])))
			return pdn_won(sides[i], PDN_TOO_FEW_PIECES);
	for (size_t i = 0; i < PDN_COUNT(sides); i++)
		if (is_at_goal(variant, position, sides[i]))
			return pdn_won(sides[i], PDN_GOAL);
	return pdn_going_on();
}

/* The outcome when the side to move cannot. If the game goes on, that side passes. */
static struct pdn_outcome ending_when_stuck(const struct pdn_variant *variant,
					    const struct pdn_position *position)
{
	const enum pdn_no_move rule = variant->rules.leap.side[position->turn].no_move.rule;

	if (rule != PDN_NO_MOVE_PASSES)
		return pdn_outcome_stuck_as(position, rule == PDN_NO_MOVE_WINS);
	return can_move(variant, position, pdn_opponent(position->turn))
		       ? pdn_going_on()
		       : pdn_drawn(PDN_BOTH_STUCK);
}

struct pdn_outcome pdn_leap_outcome(const struct pdn_variant *variant,
				    const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = ending_by_pieces(variant, position);

	pdn_moves_clear(moves);
	return outcome.state != PDN_GOING_ON || can_move(variant, position, position->turn)
		       ? outcome
		       : ending_when_stuck(variant, position);
}

static void add_placements(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves)
{
	for (struct pdn_bits rest = free_points(variant, position); pdn_bits_any(rest);)
		pdn_moves_add(moves, pdn_plain_move(PDN_NO_POINT, pdn_bits_pop(&rest), 0));
}

static void add_steps(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	const struct pdn_board *const board = &variant->board;
	const struct pdn_bits empty = free_points(variant, position);
	const unsigned flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;

	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++) {
			const unsigned to = board->link[from][i].next;

			if (pdn_bits_has(empty, to) &&
			    pdn_leap_may_step(variant, position->turn, from, to))
				pdn_moves_add(moves, pdn_plain_move(from, to, flags));
		}
	}
}

void pdn_leap_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves)
{
	const struct pdn_leap_settings *const rules = &variant->rules.leap;

	pdn_moves_clear(moves);
	if (ending_by_pieces(variant, position).state != PDN_GOING_ON)
		return;
	if (in_hand(variant, position, position->turn) > 0) {
		add_placements(variant, position, moves);
	} else {
		if (rules->side[position->turn].jumps != PDN_JUMPS_NEVER)
			pdn_leap_captures(variant, position, moves);
		if (moves->count == 0 || !rules->must_jump)
			add_steps(variant, position, moves);
	}
	if (moves->count == 0 && ending_when_stuck(variant, position).state == PDN_GOING_ON)
		pdn_moves_add(moves, pdn_pass_move());
}

void pdn_leap_play(const struct pdn_variant *variant, struct pdn_position *position,
		   const struct pdn_move *move)
{
	const unsigned side = position->turn;

	(void)variant;
	position->turn = (uint8_t)pdn_opponent(side);
	if (pdn_move_is_pass(move))
		return;
	if (move->from == PDN_NO_POINT)
		position->hand[side]--;
	else
		pdn_position_clear(position, pdn_bits_or(move->taken, pdn_bit(move->from)));
	pdn_position_put(position, move->to, side, PDN_MAN);
}

/* Keeps the moves that take from least to most pieces, if there are any such. */
static void prefer_taking(struct pdn_moves *moves, unsigned least, unsigned most)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++) {
		const unsigned taken = pdn_bits_count(moves->move[i].taken);

		if (taken >= least && taken <= most)
			moves->move[count++] = moves->move[i];
	}
	if (count > 0)
		moves->count = count;
}

void pdn_leap_match(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_path *path, struct pdn_moves *moves)
{
	if (path->count == 1) {
		pdn_match_by_listing(variant, position, path, moves);
		return;
	}
	pdn_leap_moves(variant, position, moves);
	pdn_moves_keep_between(moves, path->point[0], pdn_path_end(path));
	if (path->count > 2 && moves->count > 0 && !moves->overflow)
		pdn_leap_captures_through(variant, position, path, moves);
	/* Round a triangle, a chain can end where a step does. Only the sign tells them apart. */
	if (path->captures != 0 && pdn_capture_sign(variant) != '-')
		prefer_taking(moves, 1, PDN_PATH_MAX);
	/* A path that is the whole route of a move does not mean a longer one. */
	prefer_taking(moves, 0, path->count - 1U);
}
