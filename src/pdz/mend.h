/* Walks through .pdz archives, and corrects one damaged byte in each header and each payload. */
#ifndef PDN_PDZ_MEND_H
#define PDN_PDZ_MEND_H

#include "base/text.h"
#include "io/source.h"
#include "pdz/block.h"

/* The most bytes that are put in a stored block, so that only one correction ever fits. */
enum { PDZ_MEND_STORED_MAX = 64 << 10 };

struct pdz_correction {
	uint64_t at; /* in the file */
	uint8_t found;
	uint8_t right;
	bool unproved;
};

/* Zero it and set source, which it borrows. */
struct pdz_mender {
	struct pdn_source *source;
	bool trusting; /* takes the only correction that fits, even if it cannot be proved */

	/* The latest block or end marker as it should be, and what was wrong with it. */
	char header[PDZ_HEADER_SIZE];
	struct pdn_buffer payload;
	struct pdz_correction corrections[2];
	unsigned correction_count;

	/* Private. */
	uint64_t at;	       /* where that block starts */
	uint64_t next;	       /* and where it ends */
	uint64_t expected;     /* the offset that the next header must state */
	bool may_end;	       /* no end marker is owed */
	struct pdz_block copy; /* for unpacking, which uses a payload up */
	struct pdn_buffer plain;
};

/*
 * Reads, corrects and unpacks the next block. A newer version's block passes only if it needs no
 * correction. False at the end of the input, and after setting the source's error.
 */
bool pdz_mend_next(struct pdz_mender *mender);
void pdz_mender_free(struct pdz_mender *mender);

/* In mend_search.c. */

/* The remainders of one pattern of bits repeat only after 2^32 - 1 bytes, so each fits once. */
enum { PDZ_FLIPS_MAX = 255 };

struct pdz_flip {
	uint32_t at;
	uint8_t bits; /* those of the byte there that are to be inverted */
};

/*
 * The remainder is the exclusive or of the CRC that length bytes have and the one that they should
 * have. Lists every flip that removes it, the last in the bytes first, and returns how many.
 */
unsigned pdz_find_flips(struct pdz_flip flips[PDZ_FLIPS_MAX], uint32_t remainder, uint32_t length);

#endif
