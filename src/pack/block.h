/* Packing and unpacking one block. Blocks share nothing, so threads may work on one each. */
#ifndef PDN_PACK_BLOCK_H
#define PDN_PACK_BLOCK_H

#include "base/buffer.h"
#include "pack/container.h"

struct pdn_catalogue;
struct pdn_variant;

/* The variants that the packer tries. Either may be null. */
struct pdn_repertoire {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *named;
};

enum pdn_unpacked { PDN_UNPACKED, PDN_UNPACK_DAMAGED, PDN_UNPACK_NEWER, PDN_UNPACK_NO_MEMORY };

/* A zeroed block is ready, and may be used again and again. */
struct pdn_block {
	struct pdn_pdz_header header;
	struct pdn_buffer payload;
};

/*
 * Packs from 1 to PDN_PDZ_BLOCK_MAX bytes by the best method that is seen to give them back, and
 * fills in the header but for its offset. Fails only without memory.
 */
bool pdn_block_pack(struct pdn_block *block, struct pdn_text plain,
		    const struct pdn_repertoire *repertoire);

/* Replaces the contents of plain, which are worthless on failure. Uses the payload up. */
enum pdn_unpacked pdn_block_unpack(struct pdn_block *block, struct pdn_buffer *plain);

#endif
