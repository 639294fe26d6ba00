/* Finds, from the remainder of a CRC-32, the changes of one byte that would make it right. */
#ifndef PDN_PDZ_MEND_SEARCH_H
#define PDN_PDZ_MEND_SEARCH_H

#include "base/text.h"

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
