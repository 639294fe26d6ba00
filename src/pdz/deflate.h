/* Raw deflate streams, by zlib. */
#ifndef PDN_PDZ_DEFLATE_H
#define PDN_PDZ_DEFLATE_H

#include "pdz/model/decode.h"

enum pdz_level { PDZ_QUICKEST = 1, PDZ_USUAL = 6, PDZ_SMALLEST = 9 };

/* Replaces the contents of out; with nothing, if they would pass limit. Fails without memory. */
bool pdz_deflate(struct pdn_buffer *out, struct pdn_text plain, uint32_t limit,
		 enum pdz_level level);

/* Fills an empty buffer, which has room for them, with at most size bytes. */
enum pdz_unpacked pdz_inflate(struct pdn_buffer *out, struct pdn_text packed, size_t size);

#endif
