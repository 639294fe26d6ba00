/* Plays one written move after another, with the position kept in registers. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_SERIES_H
#define PDN_RULES_FAMILIES_DRAUGHTS_SERIES_H

#include "rules/families/draughts/quick.h"

uint32_t pdn_draughts_play_series(const struct pdn_variant *variant, struct pdn_position *position,
				  struct pdn_series *series);

#endif
