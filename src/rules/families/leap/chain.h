/* The jumps of the leap family, single or in chains. */
#ifndef PDN_RULES_FAMILIES_LEAP_CHAIN_H
#define PDN_RULES_FAMILIES_LEAP_CHAIN_H

#include "rules/path.h"

/* Whether a link leads over one of the victims to a point that is free. */
static inline bool pdn_leap_is_jump(struct pdn_link link, struct pdn_bits victims,
				    struct pdn_bits obstacles)
{
	return link.beyond != PDN_NO_POINT && pdn_bits_has(victims, link.next) &&
	       !pdn_bits_has(obstacles, link.beyond);
}

/* Makes a list of the captures of the side to move, equal ones merged. */
void pdn_leap_captures(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_moves *moves);

/* Makes a list of the captures that land on all of a path's points in order, and perhaps more. */
void pdn_leap_captures_through(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_moves *moves);

/* The first route of a legal capture. */
void pdn_leap_route(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_move *move, struct pdn_path *path);

#endif
