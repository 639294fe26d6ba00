/* The board, the start and the tables that a draughts variant's settings imply. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_LAYOUT_H
#define PDN_RULES_FAMILIES_DRAUGHTS_LAYOUT_H

#include "rules/families/draughts/draughts.h"

/*
 * The corner of a1 as the first mover sees it. The setting letters-from may differ: it is given
 * from the seat of the side that begins when the game is written in letters.
 */
unsigned pdn_draughts_letters_from(const struct pdn_variant *variant);

void pdn_draughts_settle(struct pdn_variant *variant);
bool pdn_draughts_prepare(struct pdn_variant *variant, struct pdn_error *error);

#endif
