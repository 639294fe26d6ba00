/*
 * The range coder of the fast method, and its counters. As in method 3, a coding function serves
 * both directions: it takes the value to encode, which a decoder ignores, and returns the value.
 *
 * All of this folder is frozen: stored archives are decoded by it, as section 11 of
 * formats/pdz.txt defines.
 */
#ifndef PDN_PDZ_FAST_RANGE_H
#define PDN_PDZ_FAST_RANGE_H

#include "pdz/model/coder.h"

/* For the few steps that every token takes, where a call costs as much as the work. */
#define PDZ_INLINE static inline __attribute__((always_inline))

enum { PDZ_COUNTER_BITS = 16, PDZ_SEEN_MAX = 128 };

struct pdz_range_coder {
	uint64_t range;
	uint64_t value; /* an encoder's lower bound; how far above that a decoder's code lies */
	struct pdn_buffer *out; /* null in a decoder */
	struct pdn_text in;
	unsigned overrun; /* the zeros read behind the end of in */
	bool broken;	  /* what was decoded cannot have been encoded */
};

/* Zeroed, it is ready. */
struct pdz_odds {
	int16_t lean; /* the chance of a one, less a half, in parts of PDZ_CERTAIN */
	uint8_t seen;
	uint8_t rate; /* the binary digits of seen */
};

struct pdz_odds_table {
	struct pdz_odds at[1 << PDZ_COUNTER_BITS];
};

struct pdz_range_coder pdz_range_encoder(struct pdn_buffer *out);
struct pdz_range_coder pdz_range_decoder(struct pdn_text in);

/* Writes an encoder's last bytes. */
void pdz_range_finish(struct pdz_range_coder *coder);

/* The slow halves of pdz_range_narrow. */
void pdz_range_carry(struct pdz_range_coder *coder);
void pdz_range_shift(struct pdz_range_coder *coder);

/* Codes a number of so many binary digits, each by the odds of those before it. */
uint32_t pdz_range_number(struct pdz_range_coder *coder, struct pdz_odds_table *table,
			  uint32_t context, unsigned digits, uint32_t number);

PDZ_INLINE bool pdz_range_encoding(const struct pdz_range_coder *coder)
{
	return coder->out != NULL;
}

/* Keeps a part of the range. */
PDZ_INLINE void pdz_range_narrow(struct pdz_range_coder *coder, uint64_t start, uint64_t width)
{
	if (!pdz_range_encoding(coder)) {
		coder->value -= start;
	} else {
		coder->value += start;
		if (coder->value < start)
			pdz_range_carry(coder);
	}
	coder->range = width;
	if (width >> 32 == 0)
		pdz_range_shift(coder);
}

PDZ_INLINE bool pdz_range_bit(struct pdz_range_coder *coder, struct pdz_odds_table *table,
			      uint32_t context, bool bit)
{
	struct pdz_odds *const odds = &table->at[context * 0x9E3779B1U >> (32 - PDZ_COUNTER_BITS)];
	const int32_t lean = odds->lean;
	const uint64_t ones = (coder->range >> 16) * (uint32_t)(lean + PDZ_CERTAIN / 2);

	if (odds->seen < PDZ_SEEN_MAX) {
		odds->seen++;
		odds->rate = (uint8_t)(odds->rate + (odds->seen >> odds->rate));
	}

	const unsigned rate = odds->rate;

	if (pdz_range_encoding(coder) ? bit : coder->value < ones) {
		odds->lean = (int16_t)(lean - ((lean - INT16_MAX) >> rate));
		pdz_range_narrow(coder, 0, ones);
		return true;
	}
	odds->lean = (int16_t)(lean + ((-INT16_MAX - lean) >> rate));
	pdz_range_narrow(coder, ones, coder->range - ones);
	return false;
}

#endif
