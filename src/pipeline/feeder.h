/* Hands each document of a file to the reader of its format, for batches of whole games. */
#ifndef PDN_PIPELINE_FEEDER_H
#define PDN_PIPELINE_FEEDER_H

#include "read/stream.h"

/* The caller sets the members up to variant, which the stream gets; the rest starts as zero. */
struct pdn_feeder {
	struct pdn_source *source; /* of UTF-8; the feeder owns it */
	struct pdn_decoding *decoding;
	unsigned layout;
	bool strict;
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant;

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
