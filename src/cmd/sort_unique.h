/* Finds the duplicates among more games than memory holds. */
#ifndef PDN_CMD_SORT_UNIQUE_H
#define PDN_CMD_SORT_UNIQUE_H

#include "analysis/fingerprint.h"
#include "io/sorter.h"
#include "pipeline/pipeline.h"

/* What is remembered of a game. It is stored as it is, for this process to read back. */
struct pdn_copy_record {
	uint64_t serial; /* its place among all the games read */
	const char *file;
	uint64_t number;
	uint64_t line;
	uint64_t annotation; /* how much it has */
	uint64_t place;	     /* of its PDN in the stash */
	size_t length;
	const struct pdn_variant *variant;
	enum pdn_origin origin;
	bool valid;
};

/*
 * Append a key and a value for a sorter, given the game as PDN. The value starts with a card, in
 * which the serial number and the place are yet to be set. Copies of a game sort together, in an
 * order that does not depend on the order in which they were read.
 */
void pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay, struct pdn_text pdn);
void pdn_put_copy_record(struct pdn_buffer *out, const struct pdn_entry *entry,
			 struct pdn_text pdn);

static inline struct pdn_copy_record pdn_copy_record_in(struct pdn_text value)
{
	struct pdn_copy_record record;

	memcpy(&record, value.at, sizeof record);
	return record;
}

/*
 * Goes through the sorted cards, and adds to copies those of each game that has several. They
 * sort together there, the one to keep first, under keys that start with the same ordinal.
 * False on failure.
 */
bool pdn_find_copies(struct pdn_sorter *records, struct pdn_sorter *copies);

#endif
