/* The members of PDN's reader that recognise the format. read/stream.h has their contracts. */
#ifndef PDN_READ_PDN_SHAPE_H
#define PDN_READ_PDN_SHAPE_H

#include "read/stream.h"

/* In shape.c. */
bool pdn_shows_pdn(struct pdn_text text);
bool pdn_starts_pdn_line(struct pdn_text line, bool after_damage);

/* The state of pdn_find_end, which is in live.c. */
struct pdn_end_search {
	size_t at;
	size_t line;   /* where the line in hand starts */
	size_t judged; /* bytes that were read in vain */
	size_t depth;  /* of variations */
	char last;     /* the latest byte that is no space */
	bool begun;    /* there is more than the start of a position in rings */
	bool in_comment;
	bool in_tag;
	bool quoted;
	bool starred; /* the line has a star that may be no terminator */
};

size_t pdn_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text);

#endif
