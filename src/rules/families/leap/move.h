/* The moves and endings of the leap family. */
#ifndef PDN_RULES_FAMILIES_LEAP_MOVE_H
#define PDN_RULES_FAMILIES_LEAP_MOVE_H

#include "rules/family.h"

void pdn_leap_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves);
void pdn_leap_play(const struct pdn_variant *variant, struct pdn_position *position,
		   const struct pdn_move *move);
void pdn_leap_match(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_path *path, struct pdn_moves *moves);
struct pdn_outcome pdn_leap_outcome(const struct pdn_variant *variant,
				    const struct pdn_position *position, struct pdn_moves *moves);

/* Whether a side's pieces may step between two neighbours, if the second is free. */
bool pdn_leap_may_step(const struct pdn_variant *variant, unsigned side, unsigned from,
		       unsigned to);

/* The first of a side's pieces that has a jump, or PDN_NO_POINT. */
unsigned pdn_leap_jumper(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned side);

#endif
