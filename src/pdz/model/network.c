#include "pdz/model/network.h"

enum { LEVEL_MAX = 16383 };

static inline int16_t high_product(int16_t a, int16_t b)
{
	return (int16_t)(a * b >> 16);
}

static inline void add(struct pdz_vector *restrict sum, const struct pdz_vector *restrict term)
{
#pragma GCC unroll 4
	for (size_t i = 0; i < PDZ_UNITS; i++)
		sum->unit[i] = (int16_t)(sum->unit[i] + term->unit[i]);
}

/* Adds term times factor, in parts of 2 to the power of 17, rounded. */
static inline void add_scaled(struct pdz_vector *restrict sum,
			      const struct pdz_vector *restrict term, int16_t factor)
{
#pragma GCC unroll 4
	for (size_t i = 0; i < PDZ_UNITS; i++)
		sum->unit[i] = (int16_t)(sum->unit[i] +
					 ((int16_t)(high_product(term->unit[i], factor) + 1) >> 1));
}

/* Small, unequal weights make the units learn different things. */
void pdz_network_init(struct pdz_network *network)
{
	for (unsigned input = 0; input < PDZ_INPUTS; input++)
		for (unsigned i = 0; i < PDZ_UNITS; i++)
			network->input[input].unit[i] =
				(int16_t)((int32_t)(pdz_hash2(input, i, 0) >> 22) - 512);
}

void pdz_network_run(struct pdz_network *network)
{
	struct pdz_vector sum = {{0}};

	for (unsigned i = 0; i < network->active_count; i++)
		add(&sum, &network->input[network->active[i]]);
	for (size_t i = 0; i < PDZ_UNITS; i++) {
		const int16_t above = (int16_t)(sum.unit[i] > 0 ? sum.unit[i] : 0);
		const int16_t level = (int16_t)(above < LEVEL_MAX ? above : LEVEL_MAX);

		network->level.unit[i] = level;
		network->coarse.unit[i] = (int16_t)(level >> 5);
		network->blame.unit[i] = 0;
	}
}

int32_t pdz_network_score(const struct pdz_network *network, unsigned output)
{
	int32_t sum = 0;

#pragma GCC unroll 4
	for (size_t i = 0; i < PDZ_UNITS; i++)
		sum += network->coarse.unit[i] * network->output[output].unit[i];
	return sum >> 8;
}

void pdz_network_correct(struct pdz_network *network, unsigned output, int32_t error)
{
	add_scaled(&network->blame, &network->output[output], (int16_t)(error >> 3));
	add_scaled(&network->output[output], &network->level, (int16_t)(error >> 5));
}

void pdz_network_settle(struct pdz_network *network)
{
	const int16_t dither = (int16_t)(network->rounds++ % 8);
	struct pdz_vector change;

	for (size_t i = 0; i < PDZ_UNITS; i++) {
		const int16_t step = (int16_t)((int16_t)(network->blame.unit[i] + dither) >> 3);

		change.unit[i] = (int16_t)(network->level.unit[i] > 0 ? step : 0);
	}
	for (unsigned i = 0; i < network->active_count; i++)
		add(&network->input[network->active[i]], &change);
	network->active_count = 0;
}
