/* The reader's hot path: moves in the commonest spellings, with nothing between them. */
#ifndef PDN_READ_PDN_PLAIN_MOVES_H
#define PDN_READ_PDN_PLAIN_MOVES_H

#include "read/pdn/scan.h"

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

/* The shapes of all turns, each in the slot for its stops. The table never changes. */
const struct pdn_turn_shape *pdn_turn_shapes(void);

/* Reads a run of plain moves. The scanner stays if there is none. */
void pdn_scan_plain_moves(struct pdn_scanner *scanner);

#endif
