/*
 * A network with one hidden layer that scores moves from the whole board, and learns as it goes.
 * Its arithmetic is that of 16-bit vector instructions, and wraps round as theirs does.
 */
#ifndef PDN_PDZ_MODEL_NETWORK_H
#define PDN_PDZ_MODEL_NETWORK_H

#include "pdz/model/view.h"

enum {
	PDN_UNITS = 32,
	PDN_OUTPUT_BITS = 12,
	/* The kinds of input are the pieces, and then these. */
	PDN_INPUT_TURN = PDN_CONTENTS - 1,
	PDN_INPUT_TRACE,
	PDN_INPUTS = (PDN_INPUT_TRACE + 2) * (PDN_NO_PLACE + 1),
	PDN_ACTIVE_MAX = PDN_MODEL_POINTS + 3,
};

struct pdn_vector {
	_Alignas(16) int16_t unit[PDN_UNITS];
};

struct pdn_network {
	struct pdn_vector input[PDN_INPUTS];
	struct pdn_vector output[1 << PDN_OUTPUT_BITS];
	struct pdn_vector level;
	struct pdn_vector coarse;
	struct pdn_vector blame;
	unsigned active_count;
	unsigned rounds;
	uint16_t active[PDN_ACTIVE_MAX];
};

/* Sets up a zeroed network. */
void pdn_network_init(struct pdn_network *network);

static inline void pdn_network_feed(struct pdn_network *network, unsigned kind, unsigned place)
{
	network->active[network->active_count++] = (uint16_t)(kind * (PDN_NO_PLACE + 1) + place);
}

/* Works out the hidden layer from the inputs that were fed. */
void pdn_network_run(struct pdn_network *network);

int32_t pdn_network_score(const struct pdn_network *network, unsigned output);

/* The error is in parts of PDN_CERTAIN, and positive if the score was too low. */
void pdn_network_correct(struct pdn_network *network, unsigned output, int32_t error);

/* Passes the corrections on to the inputs, and forgets which were fed. */
void pdn_network_settle(struct pdn_network *network);

#endif
