/* Reading PDN, as the standard defines it and as people write it. */
#ifndef PDN_READ_PDN_READ_H
#define PDN_READ_PDN_READ_H

#include "base/error.h"
#include "read/pdn/scan.h"
#include "record/builder.h"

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

/* In layout.c. */

/* A layout is a set of these. The empty set is plain PDN. */
enum pdn_layout_part {
	PDN_LAYOUT_REPLIES = 1,
	PDN_LAYOUT_COLUMNS = 2,
	PDN_LAYOUT_PAIRS = 4,
	PDN_LAYOUT_LINES = 8,
	PDN_LAYOUTS = 16
};

/* Reads names with commas between them. Zero after setting the error. */
unsigned pdn_layout_named(const char *names, struct pdn_error *error);

/* The names of a layout. Null for a set that has both columns and lines, which is no layout. */
const char *pdn_layout_name(unsigned layout);

/* Reads a move such as "11 15", with its mark and punctuation. False if none stands here. */
bool pdn_scan_pair(struct pdn_scanner *scanner);

/* Makes an error of stray text that has swallowed a pair, from the node first on. */
void pdn_report_stray_pairs(struct pdn_builder *builder, size_t first);

/* Puts the builder's nodes into the order of play. Only the parentheses round a reply are lost. */
void pdn_order_nodes(struct pdn_builder *builder, unsigned layout);

#endif
