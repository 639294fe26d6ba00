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
 * Packs from 1 to pdz_block_max(model) bytes, and fills in the header but for its offset. The model
 * is PDZ_MODEL or PDZ_FAST, and is used unless deflating or storing does better. Fails only without
 * memory.
 */
bool pdz_block_pack(struct pdz_block *block, enum pdz_method model, struct pdn_text plain,
		    const struct pdz_candidate_variants *candidates);

/* Replaces the contents of plain, which are worthless on failure. Uses the payload up. */
enum pdz_unpacked pdz_block_unpack(struct pdz_block *block, struct pdn_buffer *plain);

#endif
