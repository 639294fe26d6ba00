/* The passes that sorter.c runs to find copies and to merge them. */
#ifndef PDN_COPIES_PASSES_H
#define PDN_COPIES_PASSES_H

#include "copies/compare.h"
#include "io/sorter.h"
#include "io/spool.h"
#include "replay/referee.h"

/* In find.c. */

/*
 * What stands for a game in the sorters, while its PDN lies in the store, a spool. It is kept as
 * bytes, for this process to read back.
 */
struct pdn_copy_record {
	uint64_t serial; /* how many games were added before it */
	struct pdn_game_location location;
	uint64_t annotation; /* roughly how many bytes of comments and variations it has */
	uint64_t offset;     /* of its PDN in the store */
	size_t length;
	enum pdn_status status;
};

/* Sets all but the serial number and the offset, which are known only as games arrive in order. */
void pdn_copy_record_init(struct pdn_copy_record *record, const char *file,
			  const struct pdn_replay *replay, size_t pdn_length);

static inline struct pdn_copy_record pdn_copy_record_in(struct pdn_text value)
{
	struct pdn_copy_record record;

	memcpy(&record, value.at, sizeof record);
	return record;
}

/*
 * Appends the game's key for one kind of search, and then its header. Returns the length of the
 * key, or appends nothing if the game can have no copies of that kind. The text is the game as PDN.
 * Similar has a bit for each kind that the user has asked for.
 */
size_t pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay,
			enum pdn_likeness likeness, unsigned similar, struct pdn_text text);

/*
 * Reads all the candidates: each is a record and a header, under a key from pdn_put_copy_key. The
 * records of one game are a set. Each set of two or more goes to copies, under keys that start with
 * the same ordinal, with the record to keep first. False if a sorter fails, or without memory.
 */
bool pdn_find_copies(struct pdn_sorter *candidates, enum pdn_likeness likeness,
		     struct pdn_sorter *copies, struct pdn_copy_doubts *doubts);

/* In merge.c. */

struct pdn_merging {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* that the user names, or null */
	struct pdn_spool *store;
	enum pdn_likeness likeness;
	void *context;

	/* The copy may go, since the record that is kept has all that it says. */
	void (*drop)(void *context, const struct pdn_copy_record *copy,
		     const struct pdn_copy_record *kept);

	/* The merged game, which lasts for the call, takes the place of the kept record. */
	void (*replace)(void *context, const struct pdn_copy_record *kept,
			struct pdn_replay *merged, struct pdn_referee *referee);
};

/*
 * Goes through what pdn_find_copies has found. A copy is not dropped if what it adds would change
 * the moves or the verdict, or make the game too large. False if the sorter or the store fails, or
 * else without memory.
 */
bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging);

#endif
