/*
 * What the words of a game's body look like. A length is in bytes, and is zero if the word at the
 * given point is of another kind.
 */
#ifndef PDN_READ_PDN_WORDS_H
#define PDN_READ_PDN_WORDS_H

#include "read/pdn/scan.h"

const char *pdn_word_end(const char *at, const char *end);

/* Whether what stands here may follow a move directly. */
bool pdn_ends_word(const char *at, const char *end);

size_t pdn_dots_length(const char *at, unsigned *dots);
size_t pdn_number_length(const char *at, uint32_t *number, unsigned *dots); /* 12. or 12... */
size_t pdn_mark_length(const char *at);					    /* !? or (!) */
size_t pdn_glyph_length(const char *at);				    /* $7 */
size_t pdn_time_length(const char *at);	  /* (0:01) or (1.59/1.45) */
size_t pdn_result_length(const char *at); /* 2-0, 1:0 or ½-½ */
size_t pdn_move_length(const char *at, const char *end, struct pdn_written *written);

/* The length of a move that is no result, date or year. A lone square counts only if placing. */
size_t pdn_sure_move_length(const char *at, const char *end, bool placing);

/* Whether "1." stands here, and not "1...". */
bool pdn_starts_first_move(const char *at);

/* Whether a move stands here with its number, or with more of the game behind it. */
bool pdn_starts_moves(const char *at, const char *end);

/* Whether a word is meant as a move wherever it stands, as 32-2B and 32/28 are. */
bool pdn_is_garbled_move(struct pdn_text word);

/* Whether the rest of a line is moves, and not a title that happens to have numbers. */
bool pdn_is_movetext(const char *at, const char *end);

/* The opening quote of the set-up that starts here, or null. */
const char *pdn_setup_quote(const char *at);

static inline bool pdn_starts_setup(const char *at)
{
	return *at == '/' && pdn_setup_quote(at) != NULL;
}

#endif
