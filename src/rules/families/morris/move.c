#include "rules/families/morris/move.h"

#include "rules/lines.h"

static bool is_among(struct pdn_bits men, unsigned point)
{
	return point != PDN_NO_POINT && pdn_bits_has(men, point);
}

/* Whether a man on the point would be an end or the middle of three neighbours on one line. */
static bool makes_three(const struct pdn_variant *variant, struct pdn_bits men, unsigned point)
{
	const struct pdn_board *const board = &variant->board;

	if (!pdn_bits_any(pdn_bits_and(men, variant->rules.morris.neighbours[point])))
		return false;
	for (unsigned i = 0; i < board->link_count[point]; i++) {
		const struct pdn_link link = board->link[point][i];

		if (pdn_bits_has(men, link.next) &&
		    (is_among(men, link.beyond) ||
		     is_among(men, pdn_board_link_to(board, link.next, point)->beyond)))
			return true;
	}
	return false;
}

static struct pdn_bits men_in_mills(const struct pdn_variant *variant, struct pdn_bits men)
{
	struct pdn_bits found = {0, 0};

	for (struct pdn_bits rest = men; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		if (makes_three(variant, men, point))
			pdn_bits_add(&found, point);
	}
	return found;
}

bool pdn_morris_has_three(const struct pdn_variant *variant, const struct pdn_position *position,
			  unsigned side)
{
	return pdn_bits_any(men_in_mills(variant, position->side[side]));
}

bool pdn_morris_flies(const struct pdn_variant *variant, const struct pdn_position *position)
{
	return position->hand[position->turn] == 0 &&
	       pdn_men_of(position, position->turn) <= variant->rules.morris.fly_with;
}

bool pdn_morris_closes_mill(const struct pdn_variant *variant, const struct pdn_position *position,
			    unsigned from, unsigned to)
{
	struct pdn_bits men = position->side[position->turn];

	if (from != PDN_NO_POINT)
		pdn_bits_remove(&men, from);
	return makes_three(variant, men, to);
}

struct pdn_bits pdn_morris_removable(const struct pdn_variant *variant,
				     const struct pdn_position *position)
{
	const unsigned rule = variant->rules.morris.take_from_mill;
	const struct pdn_bits men = position->side[pdn_opponent(position->turn)];
	const struct pdn_bits exposed = pdn_bits_minus(men, men_in_mills(variant, men));
	const bool any =
		rule == PDN_TAKE_ALWAYS || (rule == PDN_TAKE_WHEN_ALL && !pdn_bits_any(exposed));

	return any ? men : exposed;
}

/* With to as PDN_NO_POINT, the removals are turns of their own. */
static void add_removals(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from, unsigned to, struct pdn_moves *moves)
{
	for (struct pdn_bits rest = pdn_morris_removable(variant, position); pdn_bits_any(rest);) {
		const unsigned victim = pdn_bits_pop(&rest);
		struct pdn_move move =
			pdn_plain_move(from, to != PDN_NO_POINT ? to : victim, PDN_MOVE_REMOVES);

		move.taken = pdn_bit(victim);
		pdn_moves_add(moves, move);
	}
}

static void add_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      unsigned from, struct pdn_bits targets, struct pdn_moves *moves)
{
	const bool placing = position->hand[PDN_WHITE] > 0 || position->hand[PDN_BLACK] > 0;
	const unsigned slide_flags = PDN_MOVE_REVERSIBLE | (placing ? 0 : PDN_MOVE_QUIET);

	while (pdn_bits_any(targets)) {
		const unsigned to = pdn_bits_pop(&targets);
		const size_t before = moves->count;

		if (!variant->rules.morris.three_wins &&
		    pdn_morris_closes_mill(variant, position, from, to))
			add_removals(variant, position, from, to, moves);
		if (moves->count == before)
			pdn_moves_add(
				moves,
				pdn_plain_move(from, to, from == PDN_NO_POINT ? 0 : slide_flags));
	}
}

/* The endings that do not depend on who can move. */
static struct pdn_outcome judge_men(const struct pdn_variant *variant,
				    const struct pdn_position *position)
{
	for (unsigned side = 0; side < 2 && variant->rules.morris.three_wins; side++)
		if (pdn_morris_has_three(variant, position, side))
			return pdn_won(side, PDN_THREE);
	for (unsigned i = 0; i < 2; i++) {
		const unsigned side = position->turn ^ i;

		if (pdn_men_of(position, side) <= variant->rules.morris.lose_with)
			return pdn_won(pdn_opponent(side), PDN_TOO_FEW_PIECES);
	}
	return pdn_going_on();
}

static void add_turns(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	const struct pdn_morris_settings *const rules = &variant->rules.morris;
	const struct pdn_bits vacant =
		pdn_bits_minus(variant->board.points, pdn_occupied(position));
	const bool flies = pdn_morris_flies(variant, position);

	if (position->removal_due) {
		add_removals(variant, position, PDN_NO_POINT, PDN_NO_POINT, moves);
		return;
	}
	if (position->hand[position->turn] > 0) {
		add_moves(variant, position, PDN_NO_POINT, vacant, moves);
		if (!rules->slide_while_placing)
			return;
	}
	if (rules->men_stay)
		return;
	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);
		const struct pdn_bits near = pdn_bits_and(vacant, rules->neighbours[from]);

		add_moves(variant, position, from, flies ? vacant : near, moves);
	}
}

/* The list is scratch space, and is left empty. */
static bool opponent_can_move(const struct pdn_variant *variant,
			      const struct pdn_position *position, struct pdn_moves *moves)
{
	struct pdn_position passed = *position;

	passed.turn = (uint8_t)pdn_opponent(position->turn);
	add_turns(variant, &passed, moves);

	const bool can = moves->count > 0;

	pdn_moves_clear(moves);
	return can;
}

void pdn_morris_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	pdn_moves_clear(moves);
	if (judge_men(variant, position).state != PDN_GOING_ON)
		return;
	add_turns(variant, position, moves);
	if (moves->count == 0 && variant->has_passes && opponent_can_move(variant, position, moves))
		pdn_moves_add(moves, pdn_pass_move());
}

static void move_men(struct pdn_position *position, const struct pdn_move *move)
{
	if (move->from != PDN_NO_POINT)
		pdn_position_clear(position, pdn_bit(move->from));
	else if (!position->removal_due)
		position->hand[position->turn]--;
	pdn_position_put(position, move->to, position->turn, PDN_MAN);
	pdn_position_clear(position, move->taken);
}

void pdn_morris_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move)
{
	(void)variant;
	if (!pdn_move_is_pass(move))
		move_men(position, move);
	position->removal_due = (move->flags & PDN_MOVE_OWES_REMOVAL) != 0;
	if (!position->removal_due)
		position->turn = (uint8_t)pdn_opponent(position->turn);
}

struct pdn_outcome pdn_morris_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = judge_men(variant, position);

	if (outcome.state != PDN_GOING_ON)
		return outcome;
	pdn_morris_moves(variant, position, moves);
	if (moves->count > 0)
		return outcome;
	return variant->has_passes ? pdn_drawn(PDN_BOTH_STUCK)
				   : pdn_outcome_stuck(variant, position);
}
