/*
 * Holds more bytes than memory does: the first of them in memory, and the rest in a nameless file.
 * Use a spool either as a store, with add and fetch, or as a queue, with push and pop.
 */
#ifndef PDN_IO_SPOOL_H
#define PDN_IO_SPOOL_H

#include "io/sink.h"
#include "io/source.h"

/* The error is the caller's, and tells why a call has failed. */
struct pdn_spool {
	size_t budget;
	const char *directory;
	struct pdn_error *error;

	/* These start as zeros. */
	struct pdn_buffer held;
	struct pdn_sink *sink; /* writes the file; null until that is needed */
	int descriptor;
	uint64_t size;		  /* of all texts so far, and so the offset of the next */
	uint64_t popped;	  /* the offset of the next text to pop */
	struct pdn_buffer latest; /* the text that was popped last */
};

bool pdn_spool_add(struct pdn_spool *spool, struct pdn_text text);

/* Copies to out one text that was added; or, if the budget is zero, any range of the bytes. */
bool pdn_spool_fetch(struct pdn_spool *spool, uint64_t offset, size_t length, char *out);

bool pdn_spool_push(struct pdn_spool *spool, struct pdn_text text);

/* The texts in the order of pushing, each valid until the next. False at the end or on failure. */
bool pdn_spool_pop(struct pdn_spool *spool, struct pdn_text *text);

/* Reads all of a store whose budget is zero. The error becomes the spool's. Null on failure. */
struct pdn_source *pdn_spool_source(struct pdn_spool *spool, struct pdn_error *error);

void pdn_spool_free(struct pdn_spool *spool);

#endif
