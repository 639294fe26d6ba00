/* Looking at eight bytes of text at once, which spares a branch for each of them. */
#ifndef PDN_BASE_WORD_H
#define PDN_BASE_WORD_H

#include <stddef.h>
#include <stdint.h>

#define PDN_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The first byte is the lowest on any machine. Compilers make one load of it. */
static inline uint64_t pdn_word_at(const char *at)
{
	const unsigned char *const bytes = (const unsigned char *)at;

	return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
	       (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
	       (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Sets the top bit of the bytes outside a range of ASCII. Only the first such mark is sure. */
static inline uint64_t pdn_mark_outside(uint64_t word, unsigned low, unsigned high)
{
	return (word | (word - PDN_EACH_BYTE(low)) | (word + PDN_EACH_BYTE(0x7F - high))) &
	       PDN_EACH_BYTE(0x80);
}

/* Sets the top bit of the bytes that equal character. Only the first such mark is sure. */
static inline uint64_t pdn_mark_equal(uint64_t word, unsigned character)
{
	word ^= PDN_EACH_BYTE(character);
	return (word - PDN_EACH_BYTE(1)) & ~word & PDN_EACH_BYTE(0x80);
}

/* How many bytes stand before the first mark. There must be one. */
static inline size_t pdn_first_mark(uint64_t marks)
{
	return (unsigned)__builtin_ctzll(marks) / 8;
}

#endif
