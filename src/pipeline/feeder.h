/* Cuts a stream of PDN or XML into batches of whole games. */
#ifndef PDN_PIPELINE_FEEDER_H
#define PDN_PIPELINE_FEEDER_H

#include "io/source.h"
#include "read/pdn/read.h"

/* A zeroed batch is ready, and is reused from one call to the next. */
struct pdn_batch {
	struct pdn_buffer text;
	struct pdn_arena arena;

	/* PDN that is not parsed yet can be, on any thread, by pdn_batch_parse. */
	struct pdn_parse parse;
	bool parsed;
	uint64_t lines;	       /* line ends in it */
	uint64_t lines_before; /* those of them that come before its PDN */
	bool lines_counted;    /* its games have their line_base */

	struct pdn_diagnostics notices; /* about no game; a line, if not zero, is the file's */
	bool last;
	const char *intruder; /* the other kind of data that follows the last batch, or null */
};

/* Zero it and set the first three members. */
struct pdn_feeder {
	struct pdn_source *source; /* of UTF-8 */
	struct pdn_decoding *decoding;
	bool strict;

	struct pdn_buffer carry; /* read, but in no batch yet */
	bool drained;
	bool in_pdn;
	bool told_guess;
	bool told_bad_bytes;
	uint32_t column;
	uint64_t xml_lines;
	struct pdn_xml_reader *xml;
};

/* Fills the next batch. A failure shows in the source's fault, and makes the batch the last. */
void pdn_feed(struct pdn_feeder *feeder, struct pdn_batch *batch, struct pdn_builder *builder);

/* Closes the source too. */
void pdn_feeder_close(struct pdn_feeder *feeder);

/* Empties a batch, for a file that gives none. */
void pdn_batch_clear(struct pdn_batch *batch);
void pdn_batch_parse(struct pdn_batch *batch, struct pdn_builder *builder);
void pdn_batch_free(struct pdn_batch *batch);

#endif
