#include "pdz/model/effort.h"

#include "pdz/model/coder.h"

enum {
	/* Real games need a small part of this. */
	EFFORT_AT_LEAST = 1 << 26,
	EFFORT_A_BYTE = 256,
	LONG_CAPTURE = 22, /* a search is taken to double with each piece, up to this many */
	SEARCH_EFFORT_MAX = 1 << LONG_CAPTURE,
	ROUTES_ENOUGH = 1 << 14, /* to reach that */
};

uint64_t pdz_effort_limit(size_t size, bool encoding)
{
	return (EFFORT_AT_LEAST + (uint64_t)EFFORT_A_BYTE * size) * (encoding ? 1 : 2);
}

uint64_t pdz_effort(const struct pdn_variant *variant, const struct pdn_position *position,
		    unsigned count, unsigned most_taken)
{
	const uint32_t routes =
		most_taken > 0 ? pdz_count_routes(variant, position, ROUTES_ENOUGH) : 0;

	return count + (1U << pdz_least(most_taken, LONG_CAPTURE)) +
	       pdz_least(routes + routes * routes / 32, SEARCH_EFFORT_MAX);
}

uint64_t pdz_effort_of_search(const struct pdn_variant *variant,
			      const struct pdn_position *position, const struct pdn_moves *moves)
{
	if (moves->overflow)
		return SEARCH_EFFORT_MAX;
	return pdz_effort(variant, position, 0,
			  moves->count > 0 ? pdn_bits_count(moves->move[0].taken) : 0);
}
