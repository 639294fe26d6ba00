/* The text of one file on its way to the readers, and what a reader must do with it. */
#ifndef PDN_READ_STREAM_H
#define PDN_READ_STREAM_H

#include "io/source.h"
#include "read/batch.h"
#include "read/live.h"
#include "rules/catalogue.h"

enum {
	PDN_BATCH_SIZE = 64 << 10, /* about as much PDN as makes a batch */
	PDN_STREAM_PADDING = 16,
};

/* The caller sets the members up to live; the rest starts as zero. */
struct pdn_stream {
	struct pdn_source *source; /* of UTF-8; every failure goes to its error */
	struct pdn_decoding *decoding;
	unsigned layout;
	bool strict;
	/* For a format that numbers the points its own way. The variant is the user's, or null. */
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant;
	struct pdn_live *live; /* through which the source is read, or null */

	struct pdn_buffer carry; /* read, but in no batch yet */
	bool drained;		 /* nothing follows the carry */
	bool resting;	 /* it is drained only for now, at the end of a game on a live pipe */
	uint32_t column; /* characters before the carry on its line, for a reader to keep */
	uint64_t lines;	 /* line ends that pdn_stream_consume has passed */
};

/* Reads until the buffer holds size bytes or all, and pads them with NULs. False without memory. */
bool pdn_stream_fill(struct pdn_stream *stream, struct pdn_buffer *buffer, size_t size);

/* Drops the first count bytes of the carry, and counts their lines for the batch. */
void pdn_stream_consume(struct pdn_stream *stream, struct pdn_batch *batch, size_t count);

/* The reader of one format. A file is one or more documents, each in any format. */
struct pdn_format_reader {
	/* Whether a document starts so, leading space aside. The last of the readers is not asked.
	 */
	bool (*starts)(struct pdn_text text);
	bool keeps_indentation; /* it is given the space before the document, to count columns */

	/* Optional, as a pair: the state of one document. Null without memory. */
	void *(*open)(const struct pdn_stream *stream);
	void (*close)(void *state);

	/*
	 * Adds whole games to the batch, and sets its last if no more can be read. Returns true if
	 * instead the document has ended; if the next has the same format, it gets the same batch.
	 */
	bool (*feed)(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		     struct pdn_builder *builder);
};

#endif
