/* Moves and endings in Vucuna and Buxuna. A leader is a king. */
#ifndef PDN_RULES_FAMILIES_VUCUNA_MOVE_H
#define PDN_RULES_FAMILIES_VUCUNA_MOVE_H

#include "rules/family.h"

/* How many squares a piece may go along a free diagonal, or look along one for a victim. */
unsigned pdn_vucuna_reach(const struct pdn_variant *variant, const struct pdn_position *position,
			  unsigned from);

/* Whether a piece of the side to move may stand on a square, as far as the rim goes. */
bool pdn_vucuna_may_enter(const struct pdn_variant *variant, unsigned side, enum pdn_piece piece,
			  unsigned point);

/* The moves of one leg by one piece. */
void pdn_vucuna_add_legs(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from, struct pdn_moves *moves);

/* Plays a move of one leg, and leaves the turn where it is. */
void pdn_vucuna_play_leg(const struct pdn_variant *variant, struct pdn_position *position,
			 const struct pdn_move *leg);

void pdn_vucuna_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves);
void pdn_vucuna_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move);
struct pdn_outcome pdn_vucuna_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves);
struct pdn_outcome pdn_vucuna_claim(const struct pdn_variant *variant,
				    const struct pdn_position *position, struct pdn_moves *moves);

#endif
