/* Reading PDN, as the standard defines it and as people write it. */
#ifndef PDN_READ_PDN_READ_H
#define PDN_READ_PDN_READ_H

#include "read/pdn/scan.h"
#include "read/stream.h"

/* The caller sets text, open_ended, live, layout, strict and column; the rest starts as zero. */
struct pdn_parse {
	struct pdn_text text; /* UTF-8 that starts between two games */
	bool open_ended;      /* more follows, so only games that are surely whole are read */
	bool live;	 /* on a live pipe: a game is whole at its terminator, whatever follows */
	unsigned layout; /* a set of pdn_layout_part */
	bool strict;
	uint32_t column; /* characters before the text on its first line */

	/* What pdn_read finds. */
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
	PDN_LAYOUT_REPLIES = 1, /* 11-15 (23-19) */
	PDN_LAYOUT_COLUMNS = 2, /* the moves run down the page */
	PDN_LAYOUT_PAIRS = 4,	/* 11 15 23 19 */
	PDN_LAYOUT_LINES = 8,	/* each line is a game */
	PDN_LAYOUTS = 16
};

/* Reads names with commas between them. Zero after setting the error. */
unsigned pdn_layout_named(const char *names, struct pdn_error *error);

/* The names of a layout. Null for a set that has both columns and lines, which is no layout. */
const char *pdn_layout_name(unsigned layout);

/* Reads a move such as "11 15", with its mark and punctuation. False if none stands here. */
bool pdn_scan_pair(struct pdn_scanner *scanner);

/* Reports an error for each stray text that holds a pair, among the nodes from index first on. */
void pdn_report_stray_pairs(struct pdn_builder *builder, size_t first);

/* Puts the builder's nodes into the order of play. Only the parentheses round a reply are lost. */
void pdn_order_nodes(struct pdn_builder *builder, unsigned layout);

/* In shape.c and live.c: members of PDN's pdn_format_reader, whose contracts are in stream.h. */

bool pdn_shows_pdn(struct pdn_text text);
bool pdn_starts_pdn_line(struct pdn_text line, bool after_damage);

/* The state of pdn_find_end. */
struct pdn_end_search {
	size_t at;
	size_t line;   /* where the line in hand starts */
	size_t judged; /* bytes that the real reader has been given, in all */
	size_t depth;  /* of variations */
	char last;     /* the latest byte that is no space */
	bool begun;    /* the text is more than the start of Sanmill's board, such as O*@* */
	bool in_comment;
	bool in_tag;
	bool quoted;
	bool starred; /* the line has a star that may be no terminator */
};

size_t pdn_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text);

#endif
