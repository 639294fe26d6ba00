/* Hashing for tables in memory. The values are never stored, and may change. */
#ifndef PDN_BASE_HASH_H
#define PDN_BASE_HASH_H

#include "base/text.h"

/* Folds a value into a hash, so that every bit of either affects every bit of the result. */
static inline uint64_t pdn_hash(uint64_t hash, uint64_t value)
{
	hash = (hash + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
	hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
	return hash ^ hash >> 29;
}

static inline uint64_t pdn_hash_text(uint64_t hash, struct pdn_text text)
{
	uint64_t word;

	for (; text.length >= sizeof word; text = pdn_text_after(text, sizeof word)) {
		memcpy(&word, text.at, sizeof word);
		hash = pdn_hash(hash, word);
	}
	word = text.length;
	for (size_t i = 0; i < text.length; i++)
		word = word << 8 | (unsigned char)text.at[i];
	return pdn_hash(hash, word);
}

#endif
