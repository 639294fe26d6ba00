/* The legal moves on a board within 64 bits. */
#ifndef PDN_RULES_DRAUGHTS_WORD_MOVES_H
#define PDN_RULES_DRAUGHTS_WORD_MOVES_H

#include "rules/families/draughts/bitboard.h"
#include "rules/families/draughts/draughts.h"

/* Makes the list, given the pieces that pdn_jumpers found. */
void pdn_word_captures(const struct pdn_variant *variant, const struct pdn_position *position,
		       uint64_t jumpers, struct pdn_moves *moves);

/* The legal captures; or if there is none, the plain moves of the pieces on the given points. */
void pdn_word_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    uint64_t points, struct pdn_moves *moves);

/* How many those are. Of the scratch list, only overflow is of use. */
size_t pdn_word_count_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			    uint64_t points, struct pdn_moves *scratch);

#endif
