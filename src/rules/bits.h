/* A set of up to 128 points. */
#ifndef PDN_RULES_BITS_H
#define PDN_RULES_BITS_H

#include <stdbool.h>
#include <stdint.h>

enum { PDN_POINTS_MAX = 128, PDN_NO_POINT = 255 };

struct pdn_bits {
	uint64_t low;
	uint64_t high;
};

static inline struct pdn_bits pdn_bit(unsigned point)
{
	const uint64_t bit = UINT64_C(1) << (point & 63);

	return (struct pdn_bits){point < 64 ? bit : 0, point < 64 ? 0 : bit};
}

static inline bool pdn_bits_has(struct pdn_bits bits, unsigned point)
{
	return (point < 64 ? bits.low : bits.high) >> (point & 63) & 1;
}

static inline bool pdn_bits_any(struct pdn_bits bits)
{
	return (bits.low | bits.high) != 0;
}

static inline bool pdn_bits_equal(struct pdn_bits a, struct pdn_bits b)
{
	return a.low == b.low && a.high == b.high;
}

static inline struct pdn_bits pdn_bits_or(struct pdn_bits a, struct pdn_bits b)
{
	return (struct pdn_bits){a.low | b.low, a.high | b.high};
}

static inline struct pdn_bits pdn_bits_and(struct pdn_bits a, struct pdn_bits b)
{
	return (struct pdn_bits){a.low & b.low, a.high & b.high};
}

static inline struct pdn_bits pdn_bits_minus(struct pdn_bits a, struct pdn_bits b)
{
	return (struct pdn_bits){a.low & ~b.low, a.high & ~b.high};
}

/* Whether every point of part is in whole. */
static inline bool pdn_bits_within(struct pdn_bits part, struct pdn_bits whole)
{
	return !pdn_bits_any(pdn_bits_minus(part, whole));
}

static inline void pdn_bits_add(struct pdn_bits *bits, unsigned point)
{
	*bits = pdn_bits_or(*bits, pdn_bit(point));
}

static inline void pdn_bits_remove(struct pdn_bits *bits, unsigned point)
{
	*bits = pdn_bits_minus(*bits, pdn_bit(point));
}

/* Where the instruction may not be used, the builtin would be a call into a library. */
static inline unsigned pdn_word_count(uint64_t word)
{
	word -= word >> 1 & UINT64_C(0x5555555555555555);
	word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
	word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
	return (unsigned)(word * UINT64_C(0x0101010101010101) >> 56);
}

static inline unsigned pdn_bits_count(struct pdn_bits bits)
{
	return pdn_word_count(bits.low) + (bits.high != 0 ? pdn_word_count(bits.high) : 0);
}

/* The lowest point of a set that is not empty. */
static inline uint8_t pdn_bits_first(struct pdn_bits bits)
{
	return (uint8_t)(bits.low != 0 ? __builtin_ctzll(bits.low)
				       : 64 + __builtin_ctzll(bits.high));
}

/* Removes and returns the lowest point. */
static inline uint8_t pdn_bits_pop(struct pdn_bits *bits)
{
	const uint8_t point = pdn_bits_first(*bits);

	if (bits->low != 0)
		bits->low &= bits->low - 1;
	else
		bits->high &= bits->high - 1;
	return point;
}

#endif
