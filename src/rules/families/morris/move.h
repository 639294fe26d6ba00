/* Placing, sliding, flying and removing. */
#ifndef PDN_RULES_FAMILIES_MORRIS_MOVE_H
#define PDN_RULES_FAMILIES_MORRIS_MOVE_H

#include "rules/families/morris/morris.h"

/* Whether the side to move may go to any free point. */
bool pdn_morris_flies(const struct pdn_variant *variant, const struct pdn_position *position);

/* Whether a move, or a placement if from is PDN_NO_POINT, makes three in a row. */
bool pdn_morris_closes_mill(const struct pdn_variant *variant, const struct pdn_position *position,
			    unsigned from, unsigned to);

bool pdn_morris_has_three(const struct pdn_variant *variant, const struct pdn_position *position,
			  unsigned side);

/* The men that the side to move may remove after a mill. */
struct pdn_bits pdn_morris_removable(const struct pdn_variant *variant,
				     const struct pdn_position *position);

void pdn_morris_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves);
void pdn_morris_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move);
struct pdn_outcome pdn_morris_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves);

#endif
