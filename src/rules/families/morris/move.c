#include "rules/families/morris/move.h"

#include "rules/explain.h"

static unsigned men_of(const struct pdn_position *position, unsigned side)
{
	return pdn_bits_count(position->side[side]) + position->hand[side];
}

static uint64_t men_in_mills(const struct pdn_variant *variant, uint64_t men)
{
	const uint32_t *const mills = variant->rules.morris.mill;
	uint64_t found = 0;

	for (size_t i = 0; i < variant->board.line_count; i++)
		if ((men & mills[i]) == mills[i])
			found |= mills[i];
	return found;
}

bool pdn_morris_flies(const struct pdn_variant *variant, const struct pdn_position *position)
{
	return position->hand[position->turn] == 0 &&
	       men_of(position, position->turn) <= variant->rules.morris.fly_with;
}

bool pdn_morris_closes_mill(const struct pdn_variant *variant, const struct pdn_position *position,
			    unsigned from, unsigned to)
{
	const uint64_t men = pdn_bits_minus(position->side[position->turn], pdn_bit(from)).low;

	return men_in_mills(variant, men | pdn_bit(to).low) >> to & 1;
}

struct pdn_bits pdn_morris_removable(const struct pdn_variant *variant,
				     const struct pdn_position *position)
{
	const unsigned rule = variant->rules.morris.take_from_mill;
	const uint64_t men = position->side[pdn_opponent(position->turn)].low;
	const uint64_t exposed = men & ~men_in_mills(variant, men);
	const bool any = rule == PDN_TAKE_ALWAYS || (rule == PDN_TAKE_WHEN_ALL && exposed == 0);

	return (struct pdn_bits){any ? men : exposed, 0};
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

		if (pdn_morris_closes_mill(variant, position, from, to))
			add_removals(variant, position, from, to, moves);
		if (moves->count == before)
			pdn_moves_add(
				moves,
				pdn_plain_move(from, to, from == PDN_NO_POINT ? 0 : slide_flags));
	}
}

static struct pdn_outcome judge_men(const struct pdn_variant *variant,
				    const struct pdn_position *position)
{
	for (unsigned i = 0; i < 2; i++) {
		const unsigned side = position->turn ^ i;

		if (men_of(position, side) <= variant->rules.morris.lose_with)
			return pdn_won(pdn_opponent(side), PDN_TOO_FEW_PIECES);
	}
	return pdn_going_on();
}

void pdn_morris_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	const struct pdn_morris_settings *const rules = &variant->rules.morris;
	const struct pdn_bits vacant =
		pdn_bits_minus(variant->board.points, pdn_occupied(position));
	const bool flies = pdn_morris_flies(variant, position);

	pdn_moves_clear(moves);
	if (judge_men(variant, position).state != PDN_GOING_ON)
		return;
	if (position->removal_due) {
		add_removals(variant, position, PDN_NO_POINT, PDN_NO_POINT, moves);
		return;
	}
	if (position->hand[position->turn] > 0) {
		add_moves(variant, position, PDN_NO_POINT, vacant, moves);
		if (!rules->slide_while_placing)
			return;
	}
	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);
		const struct pdn_bits near = {vacant.low & rules->neighbours[from], 0};

		add_moves(variant, position, from, flies ? vacant : near, moves);
	}
}

void pdn_morris_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move)
{
	(void)variant;
	if (move->from != PDN_NO_POINT)
		pdn_position_clear(position, pdn_bit(move->from));
	else if (!position->removal_due)
		position->hand[position->turn]--;
	pdn_position_put(position, move->to, position->turn, PDN_MAN);
	pdn_position_clear(position, move->taken);
	position->removal_due = false;
	position->turn = (uint8_t)pdn_opponent(position->turn);
}

struct pdn_outcome pdn_morris_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = judge_men(variant, position);

	return outcome.state != PDN_GOING_ON ? outcome
					     : pdn_outcome_by_listing(variant, position, moves);
}
