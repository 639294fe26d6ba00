/* What the words of a game's body look like. A length is zero for a word of another kind. */
#ifndef PDN_READ_PDN_WORDS_H
#define PDN_READ_PDN_WORDS_H

#include "read/pdn/scan.h"

const char *pdn_word_end(const char *at, const char *end);

/* Whether what stands here may follow a move directly. */
bool pdn_ends_word(const char *at, const char *end);
size_t pdn_dots_length(const char *at, unsigned *dots);
size_t pdn_number_length(const char *at, uint32_t *number, unsigned *dots);
size_t pdn_mark_length(const char *at);
size_t pdn_glyph_length(const char *at);
size_t pdn_time_length(const char *at);
size_t pdn_result_length(const char *at);
size_t pdn_move_length(const char *at, const char *end, struct pdn_written *written);

/* Of a move that is no result, date or year. A lone square counts only if placing is set. */
size_t pdn_sure_move_length(const char *at, const char *end, bool placing);
bool pdn_starts_first_move(const char *at);

/* Whether a move stands here with its number, or with more of the game behind it. */
bool pdn_starts_moves(const char *at, const char *end);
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
