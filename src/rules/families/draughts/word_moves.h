/* The legal moves on a board within 64 bits. */
#ifndef PDN_RULES_DRAUGHTS_WORD_MOVES_H
#define PDN_RULES_DRAUGHTS_WORD_MOVES_H

#include "rules/families/draughts/bitboard.h"

/*
 * Lists the best captures of the jumpers, which are all the legal ones if pdn_jumpers found those
 * pieces. The list overflows if that takes more jumps than budget.
 */
void pdn_word_captures(const struct pdn_draughts_settings *rules, const struct pdn_view *view,
		       unsigned side, uint64_t jumpers, int32_t budget, struct pdn_moves *moves);

/* The legal captures; or if there is none, the plain moves of the pieces on the given points. */
void pdn_word_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    uint64_t points, struct pdn_moves *moves);

/* Counts what pdn_word_moves would list. Of the scratch list, only overflow is of use. */
size_t pdn_word_count_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			    uint64_t points, struct pdn_moves *scratch);

#endif
