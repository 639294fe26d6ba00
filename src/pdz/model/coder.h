/*
 * The binary arithmetic coder. Every model above it is written once for both directions: a
 * coding function takes the value to encode, which a decoder ignores, and returns the value.
 */
#ifndef PDN_PDZ_MODEL_CODER_H
#define PDN_PDZ_MODEL_CODER_H

#include "base/buffer.h"

_Static_assert(-3 >> 1 == -2 && (int16_t)0x8000 < 0, "the models need two's complement shifts");

/* A chance is that of a one, in parts of PDZ_CERTAIN. It is never none or all of them. */
enum { PDZ_CERTAIN = 1 << 16 };

struct pdz_coder {
	uint32_t low;
	uint32_t high;
	uint32_t code;
	struct pdn_buffer *out; /* null in a decoder */
	struct pdn_text in;
	unsigned overrun; /* the zeros read behind the end of in */
	bool broken;	  /* what was decoded cannot have been encoded */
};

struct pdz_coder pdz_encoder(struct pdn_buffer *out);
struct pdz_coder pdz_decoder(struct pdn_text in);

/* Writes an encoder's last byte. */
void pdz_coder_finish(struct pdz_coder *coder);

/* Passes the leading bytes on which low and high agree. */
void pdz_coder_shift(struct pdz_coder *coder);

static inline bool pdz_encoding(const struct pdz_coder *coder)
{
	return coder->out != NULL;
}

static inline bool pdz_code_bit(struct pdz_coder *coder, uint32_t chance, bool bit)
{
	const uint32_t middle =
		coder->low + (uint32_t)((uint64_t)(coder->high - coder->low) * chance >> 16);

	if (!pdz_encoding(coder))
		bit = coder->code <= middle;
	if (bit)
		coder->high = middle;
	else
		coder->low = middle + 1;
	if ((coder->low ^ coder->high) >> 24 == 0)
		pdz_coder_shift(coder);
	return bit;
}

/* The hash of the format, which unlike pdn_hash can never change. */
static inline uint32_t pdz_hash(uint32_t hash, uint32_t value)
{
	hash = (hash * 0x2F0B4C47U + value + 1) * 0x9E3779B1U;
	return hash ^ hash >> 15;
}

static inline uint32_t pdz_hash2(uint32_t hash, uint32_t first, uint32_t second)
{
	return pdz_hash(pdz_hash(hash, first), second);
}

static inline int32_t pdz_clamp(int32_t value, int32_t least, int32_t most)
{
	value = value < least ? least : value;
	return value > most ? most : value;
}

static inline uint32_t pdz_least(uint32_t a, uint32_t b)
{
	return a < b ? a : b;
}

/* The number of binary digits in a value. */
static inline unsigned pdz_digits(uint32_t value)
{
	return value == 0 ? 0 : 32 - (unsigned)__builtin_clz(value);
}

#endif
