/* Finds the duplicates among more games than memory holds. */
#ifndef PDN_COPIES_FIND_H
#define PDN_COPIES_FIND_H

#include "copies/fingerprint.h"
#include "copies/header.h"
#include "io/sorter.h"

struct pdn_game_location {
	const char *file; /* borrowed */
	uint64_t number;
	uint64_t line;
};

/* It is stored as it is, pointers included, for this process to read back. */
struct pdn_copy_record {
	uint64_t serial; /* how many games were added before it */
	struct pdn_game_location location;
	uint64_t annotation; /* roughly how many bytes of it there are */
	uint64_t offset;     /* of its PDN in the text store */
	size_t length;
	enum pdn_status status;
};

/*
 * Appends the key, given the game as PDN. Copies of a game sort together, in an order that does
 * not depend on the order in which they were read.
 */
void pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay, struct pdn_text pdn);

/*
 * Likewise for near copies. It appends nothing if the game can have none of that kind. The key for
 * PDN_TRUNCATED has no class: it starts with the line, and sorts after all that go on from it.
 */
void pdn_put_near_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      enum pdn_likeness likeness);

/* Sets all but the serial number and the offset, which are known only as games arrive in order. */
void pdn_copy_record_init(struct pdn_copy_record *record, const char *file,
			  const struct pdn_replay *replay, size_t pdn_length);

/* A sorter's value is the bytes of the record, and then the header as this appends it. */
void pdn_put_copy_header(struct pdn_buffer *out, const struct pdn_replay *replay,
			 enum pdn_likeness likeness);

static inline struct pdn_copy_record pdn_copy_record_in(struct pdn_text value)
{
	struct pdn_copy_record record;

	memcpy(&record, value.at, sizeof record);
	return record;
}

/*
 * Reads all the records, which are as copy_record.h makes them, and adds to copies those of each
 * game that has several. There they sort together under keys that start with the same ordinal, the
 * one to keep first. False if a sorter fails, or else without memory.
 */
bool pdn_find_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
		     struct pdn_copy_doubts *doubts);

/*
 * As pdn_find_copies, for records under the keys of PDN_TRUNCATED. A record is a copy only if it
 * is known to fit just one longer game, and that one comes first.
 */
bool pdn_find_cut_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
			 struct pdn_copy_doubts *doubts);

#endif
