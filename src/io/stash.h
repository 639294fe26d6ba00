/* Holds texts to be fetched again in any order: in memory, or past a budget on disk. */
#ifndef PDN_IO_STASH_H
#define PDN_IO_STASH_H

#include "io/run_file.h"

/* Set the first three members and zero the rest. The fault tells why a call has failed. */
struct pdn_stash {
	size_t budget;
	const char *directory;
	struct pdn_error *error;
	struct pdn_buffer held;
	struct pdn_run_file file;
	uint64_t size; /* of all so far, and so the place of the next */
};

bool pdn_stash_add(struct pdn_stash *stash, struct pdn_text text);
bool pdn_stash_fetch(struct pdn_stash *stash, uint64_t place, size_t length, char *out);
void pdn_stash_free(struct pdn_stash *stash);

#endif
