/*
 * The PDN reader's place in its text, and moving on from it. All text in read/pdn is padded. No
 * part of the reader fails: damage is reported on the game, and a lack of memory shows in the
 * builder's arena.
 */
#ifndef PDN_READ_PDN_SCAN_H
#define PDN_READ_PDN_SCAN_H

#include "record/builder.h"

/* The reader may look this far past its text, where the caller must put NULs. */
enum { PDN_READ_PADDING = 16 };

struct pdn_scanner {
	struct pdn_builder *builder;
	const char *at;
	const char *end;
	uint32_t line;
	ptrdiff_t to_column; /* what is added to an offset from end to give a column on this line */
	unsigned layout;     /* a set of pdn_layout_part */
	bool strict;
	bool live;	 /* what follows the end of a game is not waited for */
	bool needs_more; /* a search met the end of the text, so more text may change the game */

	/* The line ends in the space before this token. */
	uint32_t breaks;
	/* No comment before this point has braces that pair up. */
	const char *unpaired_until;

	/* The state of the game that is being read. */
	bool has_tags;
	bool has_values; /* some tag is more than a bare name, as [Empty] is */
	bool has_play;	 /* a move, a gap or a set-up */
	bool ended;
	bool terminated; /* by a terminator */
	bool listed;	 /* it is a line in a list of positions */
	bool told_punctuation;
	/* A move number that waits for its move. */
	bool numbered;
	bool ellipsis;
	uint32_t number;
	struct pdn_place number_place;
};

static inline struct pdn_place pdn_scan_place(const struct pdn_scanner *scanner)
{
	return (struct pdn_place){scanner->line,
				  (uint32_t)(scanner->at - scanner->end + scanner->to_column)};
}

/* Notes that a new line starts at the given point. */
static inline void pdn_scan_new_line(struct pdn_scanner *scanner, const char *start)
{
	scanner->line++;
	scanner->to_column = 1 - (start - scanner->end);
}

static inline bool pdn_ends_line(const char *at)
{
	return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* Notes that the body has not begun before this point: all so far was tags or a title. */
static inline void pdn_scan_start_body(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;

	builder->game.body = (struct pdn_body){.text.at = scanner->at,
					       .first_node = (uint32_t)builder->nodes.count};
}

/* A copy of text with the padding behind it. Empty without memory. */
struct pdn_text pdn_padded_copy(struct pdn_arena *arena, struct pdn_text text);

/* Moves the scanner forward, counting lines and columns. */
void pdn_scan_to(struct pdn_scanner *scanner, const char *to);

/* The length of the white-space character here, or zero. */
size_t pdn_space_length(const char *at);

/* Passes white space within the line. */
const char *pdn_skip_blanks(const char *at);

/* Both pass any white space, and the first counts the line ends in it. */
const char *pdn_skip_space(const char *at, uint32_t *breaks);
const char *pdn_after_space(const char *at);

const char *pdn_line_end(const char *at, const char *end);

/* Adds a node of the next length bytes, and passes them. A move takes the number that waits. */
struct pdn_node *pdn_scan_node(struct pdn_scanner *scanner, enum pdn_node_kind kind, size_t length);

/* Reports what the standard's grammar rejects: an error if strict, else a warning. */
void pdn_scan_tolerate(struct pdn_scanner *scanner, enum pdn_code code, struct pdn_place place,
		       const char *format, ...) PDN_PRINTF(4, 5);

/* Reports an error if strict, and else nothing. */
void pdn_scan_forbid(struct pdn_scanner *scanner, struct pdn_place place, const char *what);

/* Reports a move number that has waited for its move in vain, if there is one. */
void pdn_scan_drop_number(struct pdn_scanner *scanner);

#endif
