/*
 * Plain moves are listed by piece, then by direction, near points first. A step is written before
 * it is known to be possible, and kept by counting it: a branch there would often be mispredicted.
 */
#include "rules/families/draughts/word_moves.h"

#include "rules/families/draughts/word_captures.h"

_Static_assert(PDN_MOVES_MAX > 32 * 32, "a step from any piece to any empty point fits a list");

/* One direction in which men step. */
struct way {
	uint64_t men;	   /* those that can */
	uint64_t crowning; /* from where that crowns them */
	unsigned offset;
};

static inline struct way way_of(const struct pdn_draughts_settings *rules,
				const struct pdn_view *view, unsigned side, unsigned direction)
{
	return (struct way){view->men & pdn_before(rules, view->empty, direction),
			    pdn_before(rules, rules->far_row[side].low, direction),
			    (unsigned)rules->offset[direction]};
}

static inline struct pdn_move *add_man_step(struct pdn_move *out, const struct way *way,
					    unsigned from, unsigned flags)
{
	*out = pdn_plain_move(from, from + way->offset,
			      way->crowning >> from & 1 ? PDN_MOVE_CROWNS : flags);
	return out + (way->men >> from & 1);
}

static inline unsigned first_direction(const struct pdn_draughts_settings *rules)
{
	return rules->moves_orthogonally ? PDN_NORTH : PDN_NORTH_EAST;
}

static struct pdn_move *add_king_steps(struct pdn_move *out,
				       const struct pdn_draughts_settings *rules, uint64_t empty,
				       unsigned from)
{
	const unsigned first = first_direction(rules);
	const bool flies = rules->kings_fly;

	for (unsigned direction = first; direction < first + 4; direction++) {
		const uint64_t open = pdn_before(rules, empty, direction);
		unsigned to = from;
		bool possible;

		do {
			possible = open >> to & 1;
			to += (unsigned)rules->offset[direction];
			*out = pdn_plain_move(from, to, PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET);
			out += possible;
		} while (flies && possible);
	}
	return out;
}

/* Black's directions forward follow White's. Men that move orthogonally also go sideways. */
static inline __attribute__((always_inline)) struct pdn_move *
add_steps(struct pdn_move *out, const struct pdn_draughts_settings *rules,
	  const struct pdn_view *view, unsigned side, bool orthogonal)
{
	const struct way first =
		way_of(rules, view, side, (orthogonal ? PDN_NORTH : PDN_NORTH_EAST) + side);
	const struct way second =
		way_of(rules, view, side, orthogonal ? PDN_EAST : PDN_NORTH_WEST + side);
	const struct way third =
		orthogonal ? way_of(rules, view, side, PDN_WEST) : (struct way){0, 0, 0};

	for (uint64_t rest = first.men | second.men | third.men | view->kings; rest != 0;
	     rest &= rest - 1) {
		const unsigned from = (unsigned)__builtin_ctzll(rest);

		if (view->kings >> from & 1) {
			out = add_king_steps(out, rules, view->empty, from);
			continue;
		}
		out = add_man_step(out, &first, from, 0);
		out = add_man_step(out, &second, from, orthogonal ? PDN_MOVE_REVERSIBLE : 0);
		if (orthogonal)
			out = add_man_step(out, &third, from, PDN_MOVE_REVERSIBLE);
	}
	return out;
}

void pdn_word_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    uint64_t points, struct pdn_moves *moves)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned side = position->turn;
	struct pdn_view view = pdn_view_of(variant, position);
	const uint64_t jumpers = pdn_jumpers(rules, &view, side);

	if (jumpers != 0) {
		pdn_word_captures(variant, position, jumpers, moves);
		return;
	}
	view.men &= points;
	view.kings &= points;

	const struct pdn_move *const end =
		rules->moves_orthogonally ? add_steps(moves->move, rules, &view, side, true)
					  : add_steps(moves->move, rules, &view, side, false);

	pdn_moves_clear(moves);
	moves->count = (size_t)(end - moves->move);
}

/* The number of points in each group of four bits. */
static inline uint64_t count_by_fours(uint64_t set)
{
	set -= set >> 1 & UINT64_C(0x5555555555555555);
	return (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
}

/* Adds up sixteen such numbers, whose sum is below 256. */
static inline size_t sum_of_fours(uint64_t counts)
{
	const uint64_t low = UINT64_C(0x0F0F0F0F0F0F0F0F);

	return (size_t)(((counts & low) + (counts >> 4 & low)) * UINT64_C(0x0101010101010101) >>
			56);
}

static inline size_t count_man_steps(const struct pdn_draughts_settings *rules, uint64_t men,
				     uint64_t empty, unsigned side)
{
	const uint64_t counts =
		count_by_fours(men & pdn_before(rules, empty, first_direction(rules) + side));

	if (!rules->moves_orthogonally)
		return sum_of_fours(
			counts +
			count_by_fours(men & pdn_before(rules, empty, PDN_NORTH_WEST + side)));
	return sum_of_fours(counts + count_by_fours(men & pdn_before(rules, empty, PDN_EAST)) +
			    count_by_fours(men & pdn_before(rules, empty, PDN_WEST)));
}

size_t pdn_word_count_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			    uint64_t points, struct pdn_moves *scratch)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_view view = pdn_view_of(variant, position);
	const uint64_t jumpers = pdn_jumpers(rules, &view, position->turn);
	struct pdn_move *end = scratch->move;

	if (jumpers != 0) {
		pdn_word_captures(variant, position, jumpers, scratch);
		return scratch->count;
	}

	const size_t by_men = count_man_steps(rules, view.men & points, view.empty, position->turn);

	pdn_moves_clear(scratch);
	for (uint64_t rest = view.kings & points; rest != 0; rest &= rest - 1)
		end = add_king_steps(end, rules, view.empty, (unsigned)__builtin_ctzll(rest));
	return by_men + (size_t)(end - scratch->move);
}
