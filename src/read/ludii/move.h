/* What one Move line of a trial says, in Ludii's own numbers. */
#ifndef PDN_READ_LUDII_MOVE_H
#define PDN_READ_LUDII_MOVE_H

#include "base/error.h"

enum pdn_ludii_deed {
	PDN_LUDII_ADDS,
	PDN_LUDII_MOVES,
	PDN_LUDII_JUMPS, /* moves, and removes the victim */
	PDN_LUDII_REMOVES,
	PDN_LUDII_PASSES,
	PDN_LUDII_FORFEITS,
};

enum { PDN_LUDII_NONE = -1 };

/* A number that is not given is PDN_LUDII_NONE. */
struct pdn_ludii_move {
	enum pdn_ludii_deed deed;
	int32_t mover; /* zero in the set-up */
	int32_t from;
	int32_t to;
	int32_t victim;
	int32_t what;  /* the kind of piece that is added */
	int32_t count; /* of those */
	bool to_cell;  /* they go to a cell, as a hand is */
	int32_t next_player;
};

/* Reads a trimmed line. Fails with the cause if it is damaged, or does what our games do not. */
bool pdn_ludii_read_move(struct pdn_text line, struct pdn_ludii_move *move,
			 struct pdn_error *error);

#endif
