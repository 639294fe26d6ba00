/*
 * A network with one hidden layer that scores moves from the whole board, and learns as it goes.
 * Its arithmetic is that of 16-bit vector instructions, and wraps round as theirs does.
 */
#ifndef PDN_PACK_NETWORK_H
#define PDN_PACK_NETWORK_H

#include "pack/view.h"

#ifndef UNITS
#define UNITS 64
#endif
enum {
	PDN_UNITS = UNITS,
	PDN_OUTPUT_BITS = 12,
	PDN_EXTRA_INPUTS = 4 * PDN_POINTS_MAX,
	PDN_INPUTS = PDN_POINTS_MAX * PDN_CONTENTS + PDN_EXTRA_INPUTS,
	PDN_ACTIVE_MAX = PDN_POINTS_MAX + 8,
};

struct pdn_vector {
	_Alignas(16) int16_t unit[PDN_UNITS];
};

/* Zeroed, it is ready. */
struct pdn_network {
	struct pdn_vector input[PDN_INPUTS];
	struct pdn_vector output[1 << PDN_OUTPUT_BITS];
	bool seeded[PDN_INPUTS];
	struct pdn_vector level;
	struct pdn_vector coarse;
	struct pdn_vector blame;
	unsigned active_count;
	unsigned rounds;
	uint16_t active[PDN_ACTIVE_MAX];
};

static inline void pdn_network_feed(struct pdn_network *network, unsigned input)
{
	network->active[network->active_count++] = (uint16_t)input;
}

/* Works out the hidden layer from the inputs that were fed. */
void pdn_network_run(struct pdn_network *network);

int32_t pdn_network_score(const struct pdn_network *network, unsigned output);

/* The error is in parts of PDN_CERTAIN, and positive if the score was too low. */
void pdn_network_correct(struct pdn_network *network, unsigned output, int32_t error);

/* Passes the corrections on to the inputs, and forgets which were fed. */
void pdn_network_settle(struct pdn_network *network);

#endif
