/*
 * Where games of PDN end, in a text that is still growing. A quick search finds what looks like a
 * terminator, and the reader itself then judges whether it is one.
 */
#ifndef PDN_READ_PDN_END_H
#define PDN_READ_PDN_END_H

#include "record/builder.h"

/* Zero it for a text that starts between two games. */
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

/* Scratch space. Zero it and set the layout. */
struct pdn_end_judge {
	unsigned layout;
	struct pdn_buffer text;
	struct pdn_arena arena;
	struct pdn_builder builder;
};

/*
 * The length of the whole games with which a padded text starts; or zero, and then call again with
 * a longer text.
 */
size_t pdn_find_end(struct pdn_end_search *search, struct pdn_end_judge *judge,
		    struct pdn_text text);

void pdn_end_judge_free(struct pdn_end_judge *judge);

#endif
