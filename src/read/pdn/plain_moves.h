/* The reader's hot path: moves in the commonest spellings, with nothing between them. */
#ifndef PDN_READ_PDN_PLAIN_MOVES_H
#define PDN_READ_PDN_PLAIN_MOVES_H

#include "read/pdn/scan.h"

#include <stdbool.h>
#include <stdint.h>

enum { PDN_TURN_SIZE = 16, PDN_TURN_SLOTS = 128 };

/* Places in a turn. A space or a line feed stands at the end. */
struct pdn_move_shape {
	uint8_t start;
	uint8_t sign;
	uint8_t end;
	uint8_t length;
};

struct pdn_turn_shape {
	/* Each stop must be one of two characters, and the first digit of a number must not. */
	_Alignas(PDN_TURN_SIZE) char either[2][PDN_TURN_SIZE];
	uint32_t stops; /* a bit for each byte that is no digit */
	uint32_t tested;
	uint8_t dot;
	struct pdn_move_shape move[2];
};

struct pdn_turn {
	const struct pdn_turn_shape *shape;
	uint8_t value[PDN_TURN_SIZE]; /* at the last digit of each number */
	unsigned size;		      /* with its last gap */
	bool wraps;		      /* false only if none of its gaps is a line feed */
};

/* The shapes of all turns, each in the slot for its stops. The table never changes. */
const struct pdn_turn_shape *pdn_turn_shapes(void);

/* The factor gives each shape a slot of its own. */
static inline unsigned pdn_turn_slot(uint32_t stops)
{
	return stops * UINT32_C(0x6447B60F) >> 25;
}

#ifdef __SSE2__
#include <emmintrin.h>

static inline __m128i pdn_bytes_at(const char *at)
{
	return _mm_loadu_si128((const void *)at);
}

static inline uint32_t pdn_bit_each(__m128i marks)
{
	return (uint32_t)_mm_movemask_epi8(marks);
}

/* Looks at PDN_TURN_SIZE bytes. */
static inline bool pdn_scan_turn(const struct pdn_turn_shape *shapes, const char *at,
				 struct pdn_turn *turn)
{
	const __m128i bytes = pdn_bytes_at(at);
	const __m128i values = _mm_sub_epi8(bytes, _mm_set1_epi8('0'));
	const __m128i digits = _mm_cmpeq_epi8(_mm_min_epu8(values, _mm_set1_epi8(9)), values);
	/* The turn ends with the second gap, not counting one just behind its number. */
	const uint32_t gaps = pdn_bit_each(_mm_cmplt_epi8(bytes, _mm_set1_epi8('!'))) & ~0xFU;
	const uint32_t later = gaps & (gaps - 1);
	const uint32_t stops = ~pdn_bit_each(digits) & (later ^ (later - 1));
	const struct pdn_turn_shape *const shape = &shapes[pdn_turn_slot(stops)];
	const __m128i found = _mm_or_si128(_mm_cmpeq_epi8(bytes, pdn_bytes_at(shape->either[0])),
					   _mm_cmpeq_epi8(bytes, pdn_bytes_at(shape->either[1])));
	const __m128i units = _mm_and_si128(values, digits);
	/* Ten times a digit stays within its byte. */
	const __m128i tens = _mm_mullo_epi16(_mm_slli_si128(units, 1), _mm_set1_epi16(10));

	_mm_storeu_si128((void *)turn->value, _mm_add_epi8(units, tens));
	turn->shape = shape;
	turn->size = (unsigned)__builtin_ctz(later | 1U << PDN_TURN_SIZE) + 1;
	turn->wraps = pdn_bit_each(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n'))) != 0;
	return stops == shape->stops && (pdn_bit_each(found) & shape->tested) == stops;
}
#else
static inline bool pdn_scan_turn(const struct pdn_turn_shape *shapes, const char *at,
				 struct pdn_turn *turn)
{
	(void)shapes;
	(void)at;
	(void)turn;
	return false;
}
#endif

/* Reads a run of them. The scanner stays if there is none. */
void pdn_scan_plain_moves(struct pdn_scanner *scanner);

#endif
