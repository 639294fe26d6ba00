/* Packing and unpacking one block. Blocks share nothing, so threads may work on one each. */
#ifndef PDN_PDZ_BLOCK_H
#define PDN_PDZ_BLOCK_H

#include "pdz/container.h"
#include "pdz/encode/encode.h"
#include "pdz/model/decode.h"

/* A zeroed block is ready, and may be used again and again. */
struct pdz_block {
	struct pdz_header header;
	struct pdn_buffer payload;
};

/*
 * Packs from 1 to PDZ_BLOCK_MAX bytes by the best method that is seen to give them back, and
 * fills in the header but for its offset. Fails only without memory.
 */
bool pdz_block_pack(struct pdz_block *block, struct pdn_text plain,
		    const struct pdz_candidate_variants *candidates);

/* The same with the fast method in place of method 3, for at most PDZ_FAST_BLOCK_MAX bytes. */
bool pdz_block_pack_fast(struct pdz_block *block, struct pdn_text plain,
			 const struct pdz_candidate_variants *candidates);

/* Replaces the contents of plain, which are worthless on failure. Uses the payload up. */
enum pdz_unpacked pdz_block_unpack(struct pdz_block *block, struct pdn_buffer *plain);

#endif
