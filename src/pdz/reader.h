/* Walks through the blocks of .pdz archives, and finds the next whole one after damage. */
#ifndef PDN_PDZ_READER_H
#define PDN_PDZ_READER_H

#include "io/source.h"
#include "pdz/block.h"

/* Zero it and set source, which it borrows. */
struct pdz_reader {
	struct pdn_source *source;
	uint64_t at;	   /* the bytes used up */
	uint64_t block_at; /* where the latest block starts */
	uint64_t expected; /* the offset that the next header must state */
	uint64_t suspect;  /* the furthest that any payload has claimed to reach */
	bool may_end;	   /* no end marker is owed */
	bool lost;	   /* damage came last, so the next header may be anywhere */
};

/* How every description of damage ends. */
#define PDZ_DAMAGE_ADVICE "; see pdn-pack --mend and --salvage"

enum pdz_found { PDZ_BLOCK, PDZ_DAMAGE, PDZ_NOTHING };

/*
 * Reads the next block whose header and payload are sound, and that holds plain bytes; or describes
 * the damage that comes first, after which it may be called again. Nothing is found at the end of
 * the input, and once the source's error is set.
 */
enum pdz_found pdz_next(struct pdz_reader *reader, struct pdz_block *block,
			struct pdn_error *damage);

/* Sets the error "damaged at byte AT: WHY", and returns false. */
bool pdz_fail_at(struct pdn_error *error, uint64_t at, const char *why);

/* Fails for bytes that are no sound header. Why is the reason if they are a whole, damaged one. */
bool pdz_refuse_header(struct pdn_error *error, uint64_t at, struct pdn_text bytes, bool may_end,
		       const char *why);

#endif
