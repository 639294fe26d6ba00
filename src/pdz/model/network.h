/*
 * A network with one hidden layer that scores moves from the whole board, and learns as it goes.
 * Its arithmetic is that of 16-bit vector instructions, and wraps round as theirs does.
 */
#ifndef PDN_PDZ_MODEL_NETWORK_H
#define PDN_PDZ_MODEL_NETWORK_H

#include "pdz/model/view.h"

enum {
	PDZ_UNITS = 32,
	PDZ_OUTPUT_BITS = 12,
	/* The kinds of input are the pieces, and then these. */
	PDZ_INPUT_TURN = PDZ_CONTENTS - 1,
	PDZ_INPUT_TRACE,
	PDZ_INPUTS = (PDZ_INPUT_TRACE + 2) * (PDZ_NO_PLACE + 1),
	PDZ_ACTIVE_MAX = PDZ_POINTS_MAX + 3,
};

struct pdz_vector {
	_Alignas(16) int16_t unit[PDZ_UNITS];
};

struct pdz_network {
	struct pdz_vector input[PDZ_INPUTS];
	struct pdz_vector output[1 << PDZ_OUTPUT_BITS];
	struct pdz_vector level;
	struct pdz_vector coarse;
	struct pdz_vector blame;
	unsigned active_count;
	unsigned rounds;
	uint16_t active[PDZ_ACTIVE_MAX];
};

/* Sets up a zeroed network. */
void pdz_network_init(struct pdz_network *network);

static inline void pdz_network_feed(struct pdz_network *network, unsigned kind, unsigned place)
{
	network->active[network->active_count++] = (uint16_t)(kind * (PDZ_NO_PLACE + 1) + place);
}

/* Works out the hidden layer from the inputs that were fed. */
void pdz_network_run(struct pdz_network *network);

int32_t pdz_network_score(const struct pdz_network *network, unsigned output);

/* The error is in parts of PDZ_CERTAIN, and positive if the score was too low. */
void pdz_network_correct(struct pdz_network *network, unsigned output, int32_t error);

/* Passes the corrections on to the inputs, and forgets which were fed. */
void pdz_network_settle(struct pdz_network *network);

#endif
