/* Hands each document of a file to the reader of its format, for batches of whole games. */
#ifndef PDN_PIPELINE_FEEDER_H
#define PDN_PIPELINE_FEEDER_H

#include "read/readers.h"

/* The caller sets up the stream, whose source the feeder then owns. The rest starts as zero. */
struct pdn_feeder {
	struct pdn_stream stream;
	const struct pdn_format_reader *reader; /* of the current document */
	void *state;				/* the reader's */
	bool between_documents;			/* on a live pipe: the reader has ended its own */
	struct pdn_decoding told;		/* as it was at the latest notices */
};

/*
 * Fills the next batch, and must not be called after the last. A failure shows in the source's
 * error or the batch's arena, and makes the batch the last.
 */
void pdn_feed(struct pdn_feeder *feeder, struct pdn_batch *batch, struct pdn_builder *builder);

/* Closes the source too, and leaves the feeder zeroed. */
void pdn_feeder_close(struct pdn_feeder *feeder);

#endif
