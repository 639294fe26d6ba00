/*
 * Lists, plays and matches draughts moves, and judges the end of the game. A board within 64 bits
 * goes to word_moves.c. A larger one, such as the Canadian, gets its captures from capture.c and
 * its plain moves here, in the same order. The limit on moves in a row by one king, which Frisian
 * has, is applied here for both.
 */
#include "rules/families/draughts/bitboard.h"
#include "rules/families/draughts/capture.h"

static bool has_man(const struct pdn_position *position, unsigned side)
{
	return !pdn_bits_within(position->side[side], position->kings);
}

bool pdn_draughts_barred(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from)
{
	const unsigned limit = variant->rules.draughts.king_move_limit;
	const unsigned side = position->turn;

	return limit != 0 && position->streak[side] >= limit &&
	       position->streak_point[side] == from && has_man(position, side);
}

static unsigned step_flags(const struct pdn_variant *variant, unsigned side, bool king,
			   unsigned from, unsigned to)
{
	if (king)
		return PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
	if (pdn_bits_has(variant->rules.draughts.far_row[side], to))
		return PDN_MOVE_CROWNS;
	return variant->board.y[from] == variant->board.y[to] ? PDN_MOVE_REVERSIBLE : 0;
}

static void add_steps(const struct pdn_variant *variant, const struct pdn_position *position,
		      unsigned from, struct pdn_moves *moves)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_bits occupied = pdn_occupied(position);
	const bool king = pdn_bits_has(position->kings, from);

	if (king && pdn_draughts_barred(variant, position, from))
		return;
	for (unsigned rest = rules->steps[king ? PDN_FOR_KINGS : position->turn]; rest != 0;
	     rest &= rest - 1) {
		const int direction = __builtin_ctz(rest);
		unsigned to = variant->board.next[from][direction];

		while (to != PDN_NO_POINT && !pdn_bits_has(occupied, to)) {
			const unsigned flags = step_flags(variant, position->turn, king, from, to);

			pdn_moves_add(moves, pdn_plain_move(from, to, flags));
			if (!king || !rules->kings_fly)
				break;
			to = variant->board.next[to][direction];
		}
	}
}

static bool is_won_by_crowning(const struct pdn_variant *variant,
			       const struct pdn_position *position)
{
	return variant->rules.draughts.crowning_wins && pdn_bits_any(position->kings);
}

static __attribute__((noinline)) void list_in_two_words(const struct pdn_variant *variant,
							const struct pdn_position *position,
							struct pdn_bits pieces,
							struct pdn_moves *moves)
{
	pdn_draughts_captures(variant, position, moves);
	if (moves->count > 0 || moves->overflow)
		return;
	pieces = pdn_bits_and(pieces, position->side[position->turn]);
	while (pdn_bits_any(pieces))
		add_steps(variant, position, pdn_bits_pop(&pieces), moves);
}

/* On a board within 64 bits: all points but that of a king that may make no plain move. */
static inline uint64_t unbarred(const struct pdn_variant *variant,
				const struct pdn_position *position)
{
	const unsigned point = position->streak_point[position->turn];

	if (position->streak[position->turn] == 0 || !pdn_draughts_barred(variant, position, point))
		return UINT64_MAX;
	return ~(position->kings.low & pdn_bit(point).low);
}

/* The legal captures; or if there is none, the plain moves of the given pieces. */
static inline void list_moves(const struct pdn_variant *variant,
			      const struct pdn_position *position, struct pdn_bits pieces,
			      struct pdn_moves *moves)
{
	if (is_won_by_crowning(variant, position))
		pdn_moves_clear(moves);
	else if (variant->rules.draughts.fits_64_bits)
		pdn_word_moves(variant, position, pieces.low & unbarred(variant, position), moves);
	else
		list_in_two_words(variant, position, pieces, moves);
}

size_t pdn_draughts_count_moves(const struct pdn_variant *variant,
				const struct pdn_position *position, struct pdn_moves *scratch)
{
	if (variant->rules.draughts.fits_64_bits && !is_won_by_crowning(variant, position))
		return pdn_word_count_moves(variant, position, unbarred(variant, position),
					    scratch);
	pdn_draughts_moves(variant, position, scratch);
	return scratch->count;
}

void pdn_draughts_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			struct pdn_moves *moves)
{
	list_moves(variant, position, variant->board.points, moves);
}

/* Hub names the two ends of a capture and then, in any order, the pieces that it takes. */
static void match_as_in_hub(const struct pdn_variant *variant, const struct pdn_position *position,
			    const struct pdn_path *path, struct pdn_moves *moves)
{
	struct pdn_move meant = pdn_plain_move(path->point[0], path->point[1], 0);

	for (size_t i = 2; i < path->count; i++)
		pdn_bits_add(&meant.taken, path->point[i]);
	if (pdn_bits_count(meant.taken) + 2 != path->count)
		return;
	pdn_draughts_moves(variant, position, moves);

	const size_t count = moves->count;

	moves->count = 0;
	for (size_t i = 0; i < count; i++)
		if (pdn_move_equal(&moves->move[i], &meant))
			moves->move[moves->count++] = moves->move[i];
}

void pdn_draughts_match(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_path *path, struct pdn_moves *moves)
{
	list_moves(variant, position, pdn_bit(path->point[0]), moves);
	pdn_moves_select(variant, position, path, moves, pdn_draughts_fit);
	if (moves->count == 0 && path->count > 2 && path->captures != 0 &&
	    path->notation == PDN_NUMERIC && variant->board.point_count == PDN_HUB_SQUARES)
		match_as_in_hub(variant, position, path, moves);
}

struct pdn_outcome pdn_draughts_outcome(const struct pdn_variant *variant,
					const struct pdn_position *position,
					struct pdn_moves *moves)
{
	const unsigned waiting = pdn_opponent(position->turn);

	if (is_won_by_crowning(variant, position))
		return pdn_won(pdn_bits_any(pdn_bits_and(position->kings, position->side[waiting]))
				       ? waiting
				       : position->turn,
			       PDN_CROWNED);
	if (pdn_draughts_count_moves(variant, position, moves) > 0 || moves->overflow)
		return pdn_going_on();
	return pdn_outcome_stuck(position, pdn_no_move_wins(variant));
}

static void set_streak(struct pdn_position *position, unsigned side, unsigned point, unsigned count)
{
	position->streak_point[side] = (uint8_t)point;
	position->streak[side] = (uint8_t)count;
}

static void count_streaks(struct pdn_position *position, const struct pdn_move *move)
{
	const unsigned side = position->turn;
	const unsigned other = pdn_opponent(side);
	const bool same_king = position->streak_point[side] == move->from;

	if ((move->flags & PDN_MOVE_QUIET) && has_man(position, side))
		set_streak(position, side, move->to, same_king ? position->streak[side] + 1U : 1);
	else
		set_streak(position, side, 0, 0);
	if (pdn_bits_has(move->taken, position->streak_point[other]) || !has_man(position, other))
		set_streak(position, other, 0, 0);
}

/* On a board of any size, and with the limit on moves by one king. */
static __attribute__((noinline)) void play_in_general(const struct pdn_variant *variant,
						      struct pdn_position *position,
						      const struct pdn_move *move)
{
	const bool king =
		pdn_bits_has(position->kings, move->from) || (move->flags & PDN_MOVE_CROWNS);

	pdn_position_clear(position, pdn_bits_or(move->taken, pdn_bit(move->from)));
	pdn_position_put(position, move->to, position->turn, king ? PDN_KING : PDN_MAN);
	if (variant->rules.draughts.king_move_limit != 0)
		count_streaks(position, move);
	position->turn = (uint8_t)pdn_opponent(position->turn);
}

void pdn_draughts_play(const struct pdn_variant *variant, struct pdn_position *position,
		       const struct pdn_move *move)
{
	if (variant->rules.draughts.fits_64_bits && variant->rules.draughts.king_move_limit == 0)
		pdn_word_play(position, move);
	else
		play_in_general(variant, position, move);
}
