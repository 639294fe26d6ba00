/* The formats in which games are read. A new one is declared here, and put in the table. */
#ifndef PDN_READ_READERS_H
#define PDN_READ_READERS_H

#include "read/stream.h"

extern const struct pdn_format_reader pdn_reader_of_json;
extern const struct pdn_format_reader pdn_reader_of_ludii;
extern const struct pdn_format_reader pdn_reader_of_pdn;
extern const struct pdn_format_reader pdn_reader_of_xml;
extern const struct pdn_format_reader pdn_reader_of_xml_aside;

/* All of them, and then null. */
extern const struct pdn_format_reader *const pdn_readers[];

/* The reader for a document that starts so, after any space and byte-order marks. Never null. */
const struct pdn_format_reader *pdn_reader_for(struct pdn_text text);

/* Like a reader's declares_encoding, for any format. */
bool pdn_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX]);

/* The caller sets up the stream, whose source the feeder then owns. The rest starts as zero. */
struct pdn_feeder {
	struct pdn_stream stream;
	const struct pdn_format_reader *reader; /* of the current document, or null */
	void *state;				/* the reader's */
	struct pdn_decoding told;		/* as it was at the latest notices */
	bool met_other_format;			/* than PDN */
};

/*
 * Fills the next batch, and must not be called after the last. A failure shows in the source's
 * error or the batch's arena, and makes the batch the last.
 */
void pdn_feed(struct pdn_feeder *feeder, struct pdn_batch *batch, struct pdn_builder *builder);

/* Where a batch of PDN starts, and all that a feeder needs to make the same batch again. */
struct pdn_bookmark {
	uint64_t offset;  /* in the text */
	uint32_t carried; /* how much had been read from there */
	uint32_t column;
	struct pdn_restart restart; /* the decoder's latest, which may lie beyond the offset */
};

/* For the next batch. */
struct pdn_bookmark pdn_feeder_bookmark(const struct pdn_feeder *feeder);

/* Skips ahead in a file that is all PDN. Here the restart should not lie beyond the offset. */
void pdn_feeder_resume(struct pdn_feeder *feeder, const struct pdn_bookmark *bookmark);

/* Closes the source too, and leaves the feeder zeroed. */
void pdn_feeder_close(struct pdn_feeder *feeder);

#endif
