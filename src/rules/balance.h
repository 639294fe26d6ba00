/* A balance: all that a position holds, apart from where its pieces stand. */
#ifndef PDN_RULES_BALANCE_H
#define PDN_RULES_BALANCE_H

#include "rules/variant.h"

/* Has no padding, so that its bytes can be a key. */
struct pdn_balance {
	uint8_t count[2][PDN_PIECES]; /* on the board, by side and kind */
	uint8_t hand[2];
	uint8_t turn;
};

/* A shift or a placement, each with any number of pieces taken, and a few changes of kind. */
enum { PDN_NEXT_BALANCES_MAX = 2 * PDN_POINTS_MAX + 16 };

struct pdn_balances {
	size_t count;
	struct pdn_balance at[PDN_NEXT_BALANCES_MAX];
};

struct pdn_balance pdn_balance_of(const struct pdn_position *position);

/* Gives each side the other's pieces, hand and turn. */
struct pdn_balance pdn_balance_swapped(const struct pdn_balance *balance);

/* The points on which a kind of piece of a side can stand. */
static inline struct pdn_bits pdn_points_for(const struct pdn_variant *variant, unsigned side,
					     enum pdn_piece piece)
{
	return piece & PDN_KING ? variant->board.points
				: pdn_bits_minus(variant->board.points, variant->kings_only[side]);
}

/* Whether a move is a shift: it changes nothing in the balance but the turn. A pass is one too. */
static inline bool pdn_move_is_shift(const struct pdn_move *move)
{
	return !pdn_bits_any(move->taken) && !(move->flags & PDN_MOVE_CROWNS) &&
	       (move->from != PDN_NO_POINT || pdn_move_is_pass(move));
}

/* False if the side has to place a piece, and so has no shift in any position of the balance. */
static inline bool pdn_may_shift(const struct pdn_variant *variant,
				 const struct pdn_balance *balance, unsigned side)
{
	return balance->hand[side] == 0 || variant->shifts_while_placing;
}

/* Whether the legal moves may depend on how long a king has been moving. */
bool pdn_balance_has_streaks(const struct pdn_variant *variant, const struct pdn_balance *balance);

/* True only if no game goes on with this balance. The list is scratch space. */
bool pdn_balance_is_over(const struct pdn_variant *variant, const struct pdn_balance *balance,
			 struct pdn_moves *scratch);

/*
 * Lists balances that may come next. Whatever a legal move leads to is in the list, or follows from
 * the list by further calls, or is over. Only shifts ever lead back to a balance.
 */
void pdn_next_balances(const struct pdn_variant *variant, const struct pdn_balance *balance,
		       struct pdn_balances *next);

/* Whether a man stands on its crowning row, as only a composed position can have it. */
bool pdn_has_uncrowned_man(const struct pdn_variant *variant, const struct pdn_position *position);

#endif
