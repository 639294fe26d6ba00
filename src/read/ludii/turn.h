/* Joins the lines that one player makes running into one move of ours. */
#ifndef PDN_READ_LUDII_TURN_H
#define PDN_READ_LUDII_TURN_H

#include "read/ludii/set_up.h"
#include "record/builder.h"

/* Set the first three members and zero the rest. */
struct pdn_ludii_turns {
	struct pdn_builder *builder;
	const struct pdn_ludii_set_up *set_up;
	uint32_t turn; /* twice the move number less one, plus one for the second player */

	bool begun;		    /* a move has been written */
	struct pdn_ludii_move last; /* its mover is zero before the first */
	/* The turn that is being put together. */
	bool open;
	struct pdn_place place;
	struct pdn_path path; /* has no points for a pass */
	struct pdn_bits taken;
};

/* Takes a player's line, and may write the turn before it. Fails with the cause. */
bool pdn_ludii_take_move(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			 struct pdn_place place, struct pdn_error *error);

/* Whether a turn is open, and its last line says that the player goes on. */
static inline bool pdn_ludii_turn_goes_on(const struct pdn_ludii_turns *turns)
{
	return turns->open && turns->last.next_player == turns->last.mover;
}

/* Writes the turn that is open, if any. */
void pdn_ludii_end_turn(struct pdn_ludii_turns *turns);

#endif
