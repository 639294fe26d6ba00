/* A trial's set-up as a position of ours, and which of our sides each of its players is. */
#ifndef PDN_READ_LUDII_SET_UP_H
#define PDN_READ_LUDII_SET_UP_H

#include "read/ludii/move.h"
#include "rules/variant.h"

/* Set the variant and zero the rest. */
struct pdn_ludii_set_up {
	const struct pdn_variant *variant;
	uint32_t lines;

	/* Ludii numbers kinds of piece, and the set-up does not say whose they are. */
	struct pdn_ludii_pieces {
		int32_t what; /* zero if there is no such kind */
		struct pdn_bits points;
		int32_t hand_site;
		uint8_t hand;
	} pieces[2];

	/* Set by pdn_ludii_start_play. Player 1 is to move. */
	struct pdn_position start;
	int32_t hand_site[2]; /* by side; PDN_LUDII_NONE for a side with no hand */
};

/* The point of a site, or PDN_NO_POINT for one that is not on the board. */
uint8_t pdn_ludii_point(const struct pdn_variant *variant, int32_t site);

/* Fails with the cause that a site is not on the board. */
bool pdn_ludii_fail_site(const struct pdn_variant *variant, int32_t site, struct pdn_error *error);

/* Takes a move of nobody's, or fails with the cause. */
bool pdn_ludii_set_up(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *move,
		      struct pdn_error *error);

/* Ends the set-up. The first move shows whose pieces are whose; it is null if there is none. */
void pdn_ludii_start_play(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *first);

/* Our side for player 1 or 2, once play has started. */
static inline unsigned pdn_ludii_side(const struct pdn_ludii_set_up *set_up, int32_t player)
{
	return player == 1 ? set_up->start.turn : pdn_opponent(set_up->start.turn);
}

#endif
