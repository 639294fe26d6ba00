/* Short cuts for the commonest moves, on boards that fit 64 bits. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_QUICK_H
#define PDN_RULES_FAMILIES_DRAUGHTS_QUICK_H

#include "rules/families/draughts/bitboard.h"
#include "rules/family.h"

bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move);
bool pdn_draughts_play_route_quickly(const struct pdn_variant *variant,
				     struct pdn_position *position, const struct pdn_path *path,
				     struct pdn_move *move);
bool pdn_draughts_has_series(const struct pdn_variant *variant);

/*
 * Fills in a capture by short jumps from its two ends. False unless those, and at most the number
 * taken, decide the matter.
 */
bool pdn_draughts_complete_jump(const struct pdn_variant *variant, const struct pdn_view *view,
				unsigned side, struct pdn_move *move);

#endif
