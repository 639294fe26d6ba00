/* Codes the rules and the position from which play goes on. */
#ifndef PDN_PDZ_FAST_SETUP_H
#define PDN_PDZ_FAST_SETUP_H

#include "pdz/fast/words.h"
#include "pdz/model/setup.h"

/* As pdz_code_setup. Now is the position so far, and fen the word of a FEN tag or none. */
bool pdz_fast_code_setup(struct pdz_rule_book *book, struct pdz_words *words,
			 const struct pdn_position *now, uint32_t fen, struct pdz_setup *setup);

#endif
