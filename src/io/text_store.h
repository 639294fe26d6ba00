/* Holds texts to be fetched again in any order: in memory, or past a budget on disk. */
#ifndef PDN_IO_TEXT_STORE_H
#define PDN_IO_TEXT_STORE_H

#include "io/run_file.h"

/* The error is the caller's, and tells why a call has failed. */
struct pdn_text_store {
	size_t budget;
	const char *directory;
	struct pdn_error *error;

	/* These start as zeros. */
	struct pdn_buffer held;
	struct pdn_run_file file;
	uint64_t size; /* of all texts so far, and so the offset of the next */
};

bool pdn_text_store_add(struct pdn_text_store *store, struct pdn_text text);

/* Copies to out one whole text that was added. */
bool pdn_text_store_fetch(struct pdn_text_store *store, uint64_t offset, size_t length, char *out);
void pdn_text_store_free(struct pdn_text_store *store);

#endif
