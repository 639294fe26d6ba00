/* The frame round each block of a .pdz archive, as formats/pdz.txt defines it. */
#ifndef PDN_PDZ_CONTAINER_H
#define PDN_PDZ_CONTAINER_H

#include "base/text.h"

enum { PDN_PDZ_HEADER_SIZE = 32, PDN_PDZ_BLOCK_MAX = 16 << 20 };

/* A header may name a later method, which a newer version made. */
enum pdn_pdz_method {
	PDN_PDZ_END,
	PDN_PDZ_STORED,
	PDN_PDZ_DEFLATE,
	PDN_PDZ_MODEL,
	PDN_PDZ_METHODS
};

/* Offsets wrap round, so that an archive may be of any length. */
#define PDN_PDZ_OFFSET_MASK ((UINT64_C(1) << 48) - 1)

struct pdn_pdz_header {
	uint8_t method;
	uint64_t offset; /* the plain bytes in the archive's earlier blocks */
	uint32_t plain_size;
	uint32_t packed_size;
	uint32_t plain_check;
	uint32_t packed_check;
};

/*
 * Whether a file that starts with these bytes, at least eight unless it is shorter, carries the
 * magic number. One that is cut short or has a wrong byte counts, so that it is called damaged.
 */
bool pdn_is_pdz(struct pdn_text start);

/* Whether a block is an end marker, or a newer version's note that holds no plain bytes. */
static inline bool pdn_pdz_is_aside(const struct pdn_pdz_header *header)
{
	return header->method == PDN_PDZ_END ||
	       (header->method >= PDN_PDZ_METHODS && header->plain_size == 0);
}

/* The CRC-32 of at most a block's worth of bytes. */
uint32_t pdn_pdz_check(struct pdn_text bytes);

/* Both take PDN_PDZ_HEADER_SIZE bytes. Reading fails unless the header is sound. */
void pdn_pdz_header_write(const struct pdn_pdz_header *header, char *bytes);
bool pdn_pdz_header_read(struct pdn_pdz_header *header, const char *bytes);

/* The length of the first block of text, which ends between two games if it can. */
size_t pdn_pdz_cut(struct pdn_text text);

#endif
