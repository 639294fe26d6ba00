/* Finding the start of a game without reading the games before it. */
#ifndef PDN_READ_PDN_CUT_H
#define PDN_READ_PDN_CUT_H

#include "base/text.h"

/*
 * The last place in text at which a game can be seen to start without reading those before it,
 * or zero.
 */
size_t pdn_find_cut(struct pdn_text text);

/* The search for the game after one that is too large. Zero it to start in mid-line. */
struct pdn_skip {
	bool past_tags;
	bool line_start;
	bool after_blank;
	bool found;
	uint64_t lines;
};

/* Returns how much of the padded text to drop. Until found, call again with what follows. */
size_t pdn_skip_game(struct pdn_skip *skip, struct pdn_text text, bool open_ended);

#endif
