/* Boards within 64 bits, where a set of points is one word. word_moves.c lists their moves. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_BITBOARD_H
#define PDN_RULES_FAMILIES_DRAUGHTS_BITBOARD_H

#include "rules/families/draughts/draughts.h"

/* What the side to move sees. */
struct pdn_view {
	uint64_t men;
	uint64_t kings;
	uint64_t prey;	   /* the opposing pieces */
	uint64_t men_prey; /* the prey that men may take */
	uint64_t prey_kings;
	uint64_t empty;
};

static inline uint64_t pdn_word_bit(unsigned point)
{
	return UINT64_C(1) << point;
}

static inline struct pdn_view pdn_view_of(const struct pdn_variant *variant,
					  const struct pdn_position *position)
{
	const uint64_t own = position->side[position->turn].low;
	const uint64_t prey = position->side[position->turn ^ 1].low;
	const uint64_t kings = position->kings.low;

	return (struct pdn_view){
		own & ~kings, own & kings,
		prey,	      variant->rules.draughts.men_take_kings ? prey : prey & ~kings,
		prey & kings, ~(own | prey)};
}

/* The men that can jump along one pair of opposite directions. */
static inline uint64_t pdn_men_along(const struct pdn_draughts_settings *rules,
				     const struct pdn_view *view, unsigned side, size_t pair)
{
	const unsigned shift = rules->shift[pair];
	const uint64_t prey = view->men_prey & rules->between[pair];

	return ((prey & view->empty >> shift) >> shift & rules->man_jumps[side][2 * pair]) |
	       ((prey & view->empty << shift) << shift & rules->man_jumps[side][2 * pair + 1]);
}

static inline uint64_t pdn_kings_along(const struct pdn_draughts_settings *rules,
				       const struct pdn_view *view, size_t pair)
{
	const unsigned shift = rules->shift[pair];
	const uint64_t prey = view->prey & rules->between[pair];
	uint64_t below = (prey & view->empty >> shift) >> shift;
	uint64_t above = (prey & view->empty << shift) << shift;

	if (rules->kings_fly) {
		/* Slides back over empty points by one, two, four and eight steps at a time. */
		uint64_t open_down = view->empty & rules->between[pair];
		uint64_t open_up = open_down;

		for (unsigned far = shift; far < 64 && far <= 8 * shift; far *= 2) {
			below |= (below & open_down) >> far;
			above |= (above & open_up) << far;
			open_down &= open_down << far;
			open_up &= open_up >> far;
		}
	}
	return below | above;
}

/* The pieces that can capture. */
static inline __attribute__((always_inline)) uint64_t
pdn_jumpers(const struct pdn_draughts_settings *rules, const struct pdn_view *view, unsigned side)
{
	const size_t pair = rules->capture_lines == PDN_LINES_ORTHOGONAL ? 2 : 0;
	uint64_t men =
		pdn_men_along(rules, view, side, pair) | pdn_men_along(rules, view, side, pair + 1);
	uint64_t kings = 0;

	if (view->kings != 0)
		kings = pdn_kings_along(rules, view, pair) | pdn_kings_along(rules, view, pair + 1);
	if (rules->capture_lines == PDN_LINES_BOTH) {
		men |= pdn_men_along(rules, view, side, 2) | pdn_men_along(rules, view, side, 3);
		kings |= pdn_kings_along(rules, view, 2) | pdn_kings_along(rules, view, 3);
	}
	return (men & view->men) | (kings & view->kings);
}

/* Whether a king can move between the points without a capture. */
static inline bool pdn_king_reaches(const struct pdn_draughts_settings *rules, uint64_t empty,
				    unsigned from, unsigned to)
{
	const unsigned first = rules->moves_orthogonally ? PDN_NORTH : PDN_NORTH_EAST;
	uint64_t way = 0;

	/* Only the line through both points has squares that each of them sees from its side. */
	for (unsigned d = first; d < first + 4; d++)
		way |= rules->ray[from][d] & (rules->ray[to][d ^ 1] | pdn_word_bit(to));
	return (way & pdn_word_bit(to)) != 0 && (way & ~empty) == 0 &&
	       (rules->kings_fly || way == pdn_word_bit(to));
}

/* The points whose neighbour in a direction is in the set. */
static inline uint64_t pdn_before(const struct pdn_draughts_settings *rules, uint64_t set,
				  unsigned direction)
{
	const unsigned turn = (unsigned)rules->offset[direction];

	return (set >> (turn & 63) | set << (-turn & 63)) & rules->has_next[direction];
}

/* Plays a move and passes the turn. Does not count the moves of kings. */
static inline void pdn_word_play(struct pdn_position *position, const struct pdn_move *move)
{
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t to = pdn_word_bit(move->to);
	const uint64_t kept = ~(from | move->taken.low);
	const bool king = (position->kings.low & from) != 0 || (move->flags & PDN_MOVE_CROWNS);
	const unsigned side = position->turn;

	position->side[side].low = (position->side[side].low & kept) | to;
	position->side[side ^ 1].low &= kept;
	position->kings.low = (position->kings.low & kept) | (king ? to : 0);
	position->turn = (uint8_t)(side ^ 1);
}

/*
 * Lists the best captures of the jumpers, which are all the legal ones if pdn_jumpers found those
 * pieces. The list overflows if that takes more jumps than budget.
 */
void pdn_word_captures(const struct pdn_draughts_settings *rules, const struct pdn_view *view,
		       unsigned side, uint64_t jumpers, int32_t budget, struct pdn_moves *moves);

/* The legal captures; or if there is none, the plain moves of the pieces on the given points. */
void pdn_word_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    uint64_t points, struct pdn_moves *moves);

/* Counts what pdn_word_moves would list, and lists only captures. */
size_t pdn_word_count_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			    uint64_t points, struct pdn_moves *scratch);

#endif
