/* What is remembered of each game while its copies are looked for, as a record for a sorter. */
#ifndef PDN_ANALYSIS_COPY_RECORD_H
#define PDN_ANALYSIS_COPY_RECORD_H

#include "analysis/fingerprint.h"
#include "analysis/game_header.h"
#include "analysis/likeness.h"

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

/* What all copies of a game have in common. A key starts with it. */
struct pdn_copy_class {
	struct pdn_fingerprint fingerprint;
	uint64_t status; /* enum pdn_status */
	/* A hash of the whole record, if it has no moves or names to go by, or stays as typed. */
	uint64_t text;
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

/* How many bytes of such a key tell the start and so many plies. */
static inline size_t pdn_line_key_length(uint32_t plies)
{
	return sizeof(uint64_t) + sizeof(uint32_t) * plies;
}

/* Sets all but the serial number and the offset, which are known only as games arrive in order. */
void pdn_copy_record_init(struct pdn_copy_record *record, const char *file,
			  const struct pdn_replay *replay, size_t pdn_length);

/* A sorter's value is the bytes of the record, and then the header as this appends it. */
void pdn_put_copy_header(struct pdn_buffer *out, const struct pdn_replay *replay,
			 enum pdn_likeness likeness);

/* The header borrows from the value. */
struct pdn_game_header pdn_copy_header_in(struct pdn_text value);

static inline struct pdn_copy_record pdn_copy_record_in(struct pdn_text value)
{
	struct pdn_copy_record record;

	memcpy(&record, value.at, sizeof record);
	return record;
}

#endif
