/* Plays one written move after another, with the position kept in registers. */
#ifndef PDN_RULES_DRAUGHTS_SERIES_H
#define PDN_RULES_DRAUGHTS_SERIES_H

#include "rules/families/draughts/bitboard.h"
#include "rules/family.h"

bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move);
bool pdn_draughts_play_route_quickly(const struct pdn_variant *variant,
				     struct pdn_position *position, const struct pdn_path *path,
				     struct pdn_move *move);
bool pdn_draughts_has_series(const struct pdn_variant *variant);

uint32_t pdn_draughts_play_series(const struct pdn_variant *variant, struct pdn_position *position,
				  struct pdn_series *series);

#endif
