/* Some whole games of one file, with all the memory that they borrow. */
#ifndef PDN_READ_BATCH_H
#define PDN_READ_BATCH_H

#include "record/builder.h"

/* A zeroed batch is ready, and is reused from one call to the next. */
struct pdn_batch {
	struct pdn_buffer text;
	struct pdn_arena arena; /* a lack of memory shows here */

	/* A reader that can find the ends of games without parsing them leaves the rest for later.
	 */
	struct {
		void (*parse)(struct pdn_batch *batch, struct pdn_builder *builder); /* or null */
		size_t length;	 /* of the part of the text that is to be parsed */
		uint32_t column; /* characters before it on its first line */
		unsigned layout;
		bool strict;
	} pending;

	struct pdn_game *games;
	bool only_text;		/* the one game has nothing but comments and stray text */
	struct pdn_game **tail; /* where a streaming reader links its next game; null at first */
	size_t streamed;	/* bytes that were parsed as they came, and are not in text */
	uint64_t lines;		/* line ends in it */
	uint64_t lines_before;	/* those of them that come before its text */
	bool lines_counted;	/* its games have their line_base */

	struct pdn_diagnostics notices; /* about no game; a line, if not zero, is the file's */
	bool last;
	const char *intruder; /* the other kind of data that follows the last batch, or null */
};

/* Empties a batch, and keeps a modest amount of its memory. */
void pdn_batch_clear(struct pdn_batch *batch);

/* Does what is pending, on any thread. Only then are games, only_text and lines complete. */
void pdn_batch_parse(struct pdn_batch *batch, struct pdn_builder *builder);
void pdn_batch_free(struct pdn_batch *batch);

#endif
