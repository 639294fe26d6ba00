/*
 * Squares and moves as they are written, before any board gives them meaning. This is the
 * vocabulary that records and rules share.
 */
#ifndef PDN_BASE_WRITTEN_H
#define PDN_BASE_WRITTEN_H

#include "base/buffer.h"

enum pdn_notation { PDN_NUMERIC, PDN_ALGEBRAIC, PDN_NOTATIONS };

/*
 * A square's name fits in a byte: 1 to 99 are those numbers, and a1 to l12 follow by rank and
 * then by file, which is the order of a FEN. After those come the files a to j alone, with which
 * a move in the short form starts.
 */
enum {
	PDN_SIZE_MAX = 12,
	PDN_SQUARE_A1 = 100,
	PDN_SQUARE_FILE_A = PDN_SQUARE_A1 + PDN_SIZE_MAX * PDN_SIZE_MAX,
	PDN_SHORT_FILES = 10,
	PDN_SQUARE_UNHEARD_OF = 255, /* well formed, but on no board */
	PDN_PATH_MAX = 48,
};

/* Hub, the protocol of engines, knows only a board of this size. */
enum { PDN_HUB_SQUARES = 50 };

/* The move of a side that has no other, in games that allow it. It is read in any case. */
#define PDN_PASS_WORD "pass"

static inline bool pdn_is_pass_word(struct pdn_text word)
{
	return pdn_text_is_like(word, PDN_PASS_WORD);
}

struct pdn_written {
	uint8_t count;
	uint8_t square[PDN_PATH_MAX];
	uint64_t captures; /* bit i: a capture sign stands before square i */
	bool signless;	   /* a3b4, ab4 or 3228 */
	bool loose;	   /* spelled in a way that the standard's grammar rejects */
};

static inline uint8_t pdn_square_algebraic(unsigned file, unsigned rank)
{
	return (uint8_t)(PDN_SQUARE_A1 + rank * PDN_SIZE_MAX + file);
}

static inline enum pdn_notation pdn_square_notation(uint8_t square)
{
	return square < PDN_SQUARE_A1 ? PDN_NUMERIC : PDN_ALGEBRAIC;
}

static inline bool pdn_square_is_file(uint8_t square)
{
	return square >= PDN_SQUARE_FILE_A && square < PDN_SQUARE_FILE_A + PDN_SHORT_FILES;
}

/* Needs room for three bytes. Not for a file alone. */
static inline char *pdn_spell_square(char *out, uint8_t square)
{
	if (square < PDN_SQUARE_A1)
		return pdn_spell_number(out, square);
	*out = (char)('a' + (square - PDN_SQUARE_A1) % PDN_SIZE_MAX);
	return pdn_spell_number(out + 1, (unsigned)(square - PDN_SQUARE_A1) / PDN_SIZE_MAX + 1);
}

/* Each of these reads from the start of text and returns the length read, zero if none. */
size_t pdn_scan_square(struct pdn_text text, uint8_t *square);
size_t pdn_scan_dash(struct pdn_text text);
size_t pdn_scan_move(struct pdn_text text, struct pdn_written *move);

#endif
