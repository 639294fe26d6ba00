/* Reading PDN, as the standard defines it and as people write it. */
#ifndef PDN_READ_PDN_READ_H
#define PDN_READ_PDN_READ_H

#include "read/pdn/scan.h"

/* The caller sets text, open_ended, live, layout, strict and column; the rest starts as zero. */
struct pdn_parse {
	struct pdn_text text; /* UTF-8 that starts between two games */
	bool open_ended;      /* more follows, so only games that are surely whole are read */
	bool live;	 /* if open-ended, a game is whole at its terminator, whatever follows */
	unsigned layout; /* a set of pdn_layout_part */
	bool strict;
	uint32_t column; /* characters before the text on its first line */

	struct pdn_game *games;
	size_t used;	     /* bytes read; column is then that of the rest */
	uint32_t lines;	     /* line ends among them */
	bool only_text;	     /* the one game has nothing but comments and stray text */
	bool needs_skipping; /* the last game was too large, and its end is yet to come */
	bool among_tags;     /* that game has had no move so far */
};

/* The games borrow from the padded text and the builder's arena, where a lack of memory shows. */
void pdn_read(struct pdn_parse *parse, struct pdn_builder *builder);

#endif
