/* Reading PDN, as the standard defines it and as people write it. */
#ifndef PDN_READ_PDN_READ_H
#define PDN_READ_PDN_READ_H

#include "record/builder.h"

/* The reader may look this far past its text, where the caller must put NULs. */
enum { PDN_READ_PADDING = 16 };

/* Set the first three members and zero the rest. The games borrow from the text. */
struct pdn_parse {
	struct pdn_text text; /* UTF-8 that starts between two games */
	bool open_ended;      /* more follows, so only games that are surely whole are read */
	bool strict;
	uint32_t column; /* characters before the text on its first line */

	struct pdn_game *games;
	size_t used;	     /* bytes read; column is then that of the rest */
	uint32_t lines;	     /* line ends among them */
	bool only_text;	     /* the one game has nothing but comments and stray text */
	bool needs_skipping; /* the last game was too large, and its end is yet to come */
	bool among_tags;     /* it has had no move so far */
};

void pdn_read(struct pdn_parse *parse, struct pdn_builder *builder);

/*
 * The last place in text at which a game can be seen to start without reading those before it,
 * or zero.
 */
size_t pdn_find_cut(struct pdn_text text);

/*
 * In the padded text of a comment, the line end before the first tag if a game seems to end right
 * there; or null. The reader takes such a comment for one that was never closed.
 */
const char *pdn_find_game_in_comment(struct pdn_text text);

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
