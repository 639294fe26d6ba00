/* The legal captures on a board within 64 bits. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_WORD_CAPTURES_H
#define PDN_RULES_FAMILIES_DRAUGHTS_WORD_CAPTURES_H

#include "rules/families/draughts/bitboard.h"

/* Makes the list, given the pieces that pdn_jumpers found. */
void pdn_word_captures(const struct pdn_variant *variant, const struct pdn_position *position,
		       uint64_t jumpers, struct pdn_moves *moves);

#endif
