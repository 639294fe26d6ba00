/* The frame round each block of a .pdz archive, as formats/pdz.txt defines it. */
#ifndef PDN_PDZ_CONTAINER_H
#define PDN_PDZ_CONTAINER_H

#include "base/text.h"

enum { PDZ_HEADER_SIZE = 32, PDZ_BLOCK_MAX = 16 << 20, PDZ_FAST_BLOCK_MAX = 2 << 20 };

/* A header may name a later method, which a newer version made. */
enum pdz_method { PDZ_END, PDZ_STORED, PDZ_DEFLATE, PDZ_MODEL, PDZ_FAST, PDZ_METHODS };

/* Offsets wrap round, so that an archive may be of any length. */
#define PDZ_OFFSET_MASK ((UINT64_C(1) << 48) - 1)

struct pdz_header {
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
bool pdz_is_archive(struct pdn_text start);

/* Whether a block is an end marker, or a newer version's note that holds no plain bytes. */
static inline bool pdz_is_aside(const struct pdz_header *header)
{
	return header->method == PDZ_END ||
	       (header->method >= PDZ_METHODS && header->plain_size == 0);
}

/* The most plain bytes that a block of a known method may hold. */
static inline uint32_t pdz_block_max(enum pdz_method method)
{
	return method == PDZ_FAST ? PDZ_FAST_BLOCK_MAX : PDZ_BLOCK_MAX;
}

/* The CRC-32 of at most a block's worth of bytes. */
uint32_t pdz_check(struct pdn_text bytes);

/* Both take PDZ_HEADER_SIZE bytes. Reading fails unless the header is sound. */
void pdz_header_write(const struct pdz_header *header, char *bytes);
bool pdz_header_read(struct pdz_header *header, const char *bytes);

/* The length of text's first block, up to limit. It ends between two games if it can. */
size_t pdz_cut(struct pdn_text text, size_t limit);

#endif
