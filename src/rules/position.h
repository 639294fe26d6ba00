/* Positions and moves, in the one form that every family of games uses. */
#ifndef PDN_RULES_POSITION_H
#define PDN_RULES_POSITION_H

#include "base/hash.h"
#include "base/written.h"
#include "rules/bits.h"

enum pdn_side { PDN_WHITE, PDN_BLACK };

/* Bit 0 says that the piece is in a position's kings, bit 1 that it is in its special. */
enum pdn_piece { PDN_MAN, PDN_KING, PDN_LOOSE_CROWN_PIECE, PDN_RIDDEN_KING, PDN_PIECES };

/* Has no padding, so that memcmp compares positions. */
struct pdn_position {
	struct pdn_bits side[2];
	struct pdn_bits kings;
	struct pdn_bits special;
	uint8_t turn;
	uint8_t hand[2];
	/* The king that each side moved last, and how many times running, where that is limited. */
	uint8_t streak_point[2];
	uint8_t streak[2];
	uint8_t removal_due; /* the whole of this turn is to remove a piece */
};

enum pdn_move_flag {
	PDN_MOVE_CROWNS = 1,
	PDN_MOVE_REMOVES = 2,	    /* what it takes is chosen after the move, as for a mill */
	PDN_MOVE_REVERSIBLE = 4,    /* an earlier position may yet come back */
	PDN_MOVE_QUIET = 8,	    /* counts towards a draw for want of progress */
	PDN_MOVE_OWES_REMOVAL = 16, /* a mill whose removal the record stops before */
};

struct pdn_move {
	struct pdn_bits taken; /* the pieces attacked */
	uint8_t from;	       /* PDN_NO_POINT for a placement or a pass */
	uint8_t via;	       /* the stop between two legs, or PDN_NO_POINT */
	uint8_t to;	       /* for a removal that is a turn of its own, the point emptied */
	uint8_t flags;
};

/*
 * Play from the usual starts stays far below this: the most are Buxuna's double moves, under
 * 256 for each of seven leaders. A composed position that exceeds it sets overflow.
 */
enum { PDN_MOVES_MAX = 4096 };

/*
 * Jumps tried in the search for one position's captures. The hardest of dctl's Frisian tests needs
 * a million. Archives hold any position that fitted, so never lower this or charge more for the
 * same search.
 */
enum { PDN_JUMPS_MAX = 4000000 };

struct pdn_moves {
	size_t count;
	uint32_t jumps; /* tried in making the list; above PDN_JUMPS_MAX if the search gave up */
	bool overflow;	/* the list is incomplete, for any limit */
	bool too_long;	/* the limit is that of a path */
	struct pdn_move move[PDN_MOVES_MAX];
};

/* The points that a move is written with. A pass has one, which is PDN_NO_POINT. */
struct pdn_path {
	uint64_t captures; /* bit i: a capture sign stands before point i */
	uint8_t notation;
	uint8_t count;
	uint8_t point[PDN_PATH_MAX];
};

static inline enum pdn_side pdn_opponent(unsigned side)
{
	return side == PDN_WHITE ? PDN_BLACK : PDN_WHITE;
}

static inline struct pdn_bits pdn_occupied(const struct pdn_position *position)
{
	return pdn_bits_or(position->side[PDN_WHITE], position->side[PDN_BLACK]);
}

/* How many pieces a side has, on the board and in hand together. */
static inline unsigned pdn_men_of(const struct pdn_position *position, unsigned side)
{
	return pdn_bits_count(position->side[side]) + position->hand[side];
}

/* The same for both sides together. */
static inline unsigned pdn_pieces_in(const struct pdn_position *position)
{
	return pdn_bits_count(pdn_occupied(position)) + position->hand[0] + position->hand[1];
}

/* No piece on the board or in hand, which is how some programs write a game with no position. */
static inline bool pdn_position_is_blank(const struct pdn_position *position)
{
	return pdn_pieces_in(position) == 0;
}

static inline enum pdn_piece pdn_piece_at(const struct pdn_position *position, unsigned point)
{
	return (enum pdn_piece)(pdn_bits_has(position->kings, point) +
				2 * pdn_bits_has(position->special, point));
}

static inline struct pdn_bits pdn_pieces_of_kind(const struct pdn_position *position, unsigned side,
						 enum pdn_piece piece)
{
	const struct pdn_bits own = position->side[side];
	const struct pdn_bits ranked = piece & PDN_KING ? pdn_bits_and(own, position->kings)
							: pdn_bits_minus(own, position->kings);

	return piece & PDN_LOOSE_CROWN_PIECE ? pdn_bits_and(ranked, position->special)
					     : pdn_bits_minus(ranked, position->special);
}

static inline void pdn_position_put_all(struct pdn_position *position, struct pdn_bits points,
					unsigned side, enum pdn_piece piece)
{
	position->side[side] = pdn_bits_or(position->side[side], points);
	if (piece & PDN_KING)
		position->kings = pdn_bits_or(position->kings, points);
	if (piece & PDN_LOOSE_CROWN_PIECE)
		position->special = pdn_bits_or(position->special, points);
}

static inline void pdn_position_put(struct pdn_position *position, unsigned point, unsigned side,
				    enum pdn_piece piece)
{
	pdn_position_put_all(position, pdn_bit(point), side, piece);
}

static inline void pdn_position_clear(struct pdn_position *position, struct pdn_bits points)
{
	position->side[PDN_WHITE] = pdn_bits_minus(position->side[PDN_WHITE], points);
	position->side[PDN_BLACK] = pdn_bits_minus(position->side[PDN_BLACK], points);
	position->kings = pdn_bits_minus(position->kings, points);
	position->special = pdn_bits_minus(position->special, points);
}

/* Gives each side the other's pieces, hand, streak and turn. No piece moves. */
static inline void pdn_swap_colours(struct pdn_position *position)
{
	const struct pdn_position old = *position;

	position->turn = (uint8_t)pdn_opponent(old.turn);
	for (unsigned side = 0; side < 2; side++) {
		position->side[side] = old.side[!side];
		position->hand[side] = old.hand[!side];
		position->streak[side] = old.streak[!side];
		position->streak_point[side] = old.streak_point[!side];
	}
}

static inline bool pdn_has_streak(const struct pdn_position *position)
{
	return position->streak[PDN_WHITE] > 0 || position->streak[PDN_BLACK] > 0;
}

/* For repetition, and wherever else it does not matter how long a king has been moving. */
static inline void pdn_forget_streaks(struct pdn_position *position)
{
	memset(position->streak, 0, sizeof position->streak);
	memset(position->streak_point, 0, sizeof position->streak_point);
}

/*
 * Two positions of one form are the same if they agree in all that decides which moves are legal:
 * pieces, turn, men in hand, a removal that is due, and the kings' streaks. Move numbers and the
 * counts towards a draw are no part of a position.
 */
static inline bool pdn_position_equal(const struct pdn_position *a, const struct pdn_position *b)
{
	return memcmp(a, b, sizeof *a) == 0;
}

/*
 * A hash of just what pdn_position_equal compares. It may differ between releases, but not between
 * machines, since what a search finds depends on it.
 */
static inline uint64_t pdn_position_key(const struct pdn_position *position)
{
	const struct pdn_bits sets[] = {position->side[PDN_WHITE], position->side[PDN_BLACK],
					position->kings, position->special};
	const uint64_t rest =
		position->turn | (uint64_t)position->hand[0] << 8 |
		(uint64_t)position->hand[1] << 16 | (uint64_t)position->streak_point[0] << 24 |
		(uint64_t)position->streak_point[1] << 32 | (uint64_t)position->streak[0] << 40 |
		(uint64_t)position->streak[1] << 48 | (uint64_t)position->removal_due << 56;
	const uint64_t odd = UINT64_C(0xD6E8FEB86659FD93);
	uint64_t key = pdn_hash(0, rest);

	_Static_assert(sizeof sets + sizeof rest == sizeof *position, "a member is left out");
	/* Each set has a seed of its own, so that the processor can hash them side by side. */
	for (size_t i = 0; i < PDN_COUNT(sets); i++)
		key ^= pdn_hash((i + 1) * odd, sets[i].low ^ sets[i].high * odd);
	return key;
}

static inline struct pdn_move pdn_plain_move(unsigned from, unsigned to, unsigned flags)
{
	return (struct pdn_move){{0, 0}, (uint8_t)from, PDN_NO_POINT, (uint8_t)to, (uint8_t)flags};
}

/* A pass only hands over the turn. It is the one move with no point to go to. */
static inline struct pdn_move pdn_pass_move(void)
{
	return pdn_plain_move(PDN_NO_POINT, PDN_NO_POINT, PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET);
}

static inline bool pdn_move_is_pass(const struct pdn_move *move)
{
	return move->to == PDN_NO_POINT;
}

static inline bool pdn_move_equal(const struct pdn_move *a, const struct pdn_move *b)
{
	return a->from == b->from && a->to == b->to && a->via == b->via &&
	       pdn_bits_equal(a->taken, b->taken);
}

static inline bool pdn_move_only_removes(const struct pdn_move *move)
{
	return (move->flags & PDN_MOVE_REMOVES) && pdn_bits_has(move->taken, move->to);
}

static inline void pdn_moves_clear(struct pdn_moves *moves)
{
	moves->count = 0;
	moves->jumps = 0;
	moves->overflow = false;
	moves->too_long = false;
}

static inline void pdn_moves_add(struct pdn_moves *moves, struct pdn_move move)
{
	if (moves->count < PDN_MOVES_MAX)
		moves->move[moves->count++] = move;
	else
		moves->overflow = true;
}

/* Adds a move that another route may have added already. */
static inline void pdn_moves_merge(struct pdn_moves *moves, struct pdn_move move)
{
	for (size_t i = 0; i < moves->count; i++) {
		if (pdn_move_equal(&moves->move[i], &move)) {
			moves->move[i].flags |= move.flags;
			return;
		}
	}
	pdn_moves_add(moves, move);
}

/* Keeps the moves with these two ends, in their order. */
static inline void pdn_moves_keep_between(struct pdn_moves *moves, unsigned from, unsigned to)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++)
		if (moves->move[i].from == from && moves->move[i].to == to)
			moves->move[count++] = moves->move[i];
	moves->count = count;
}

static inline uint8_t pdn_path_end(const struct pdn_path *path)
{
	return path->point[path->count - 1];
}

static inline void pdn_path_add(struct pdn_path *path, unsigned point, bool captures)
{
	path->captures |= (uint64_t)captures << path->count;
	path->point[path->count++] = (uint8_t)point;
}

#endif
