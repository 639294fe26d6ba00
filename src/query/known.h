/* How many games of an archive reach each of some positions. */
#ifndef PDN_QUERY_KNOWN_H
#define PDN_QUERY_KNOWN_H

#include "replay/replay.h"

struct pdn_known_position {
	uint64_t key; /* zero in a free slot */
	uint32_t games;
	uint32_t latest_game; /* that was counted, so that none counts twice */
};

/* A zeroed one is empty. Threads may search it while no key is being added. */
struct pdn_known {
	struct pdn_known_position *slots;
	uint8_t *marks; /* a byte for each slot */
	size_t slot_count;
	size_t count;
};

/* Tells the variant and the shape of the board of a game that has started. */
uint64_t pdn_known_seed(const struct pdn_replay *replay);

/* Of a position of that game. It is never zero. */
static inline uint64_t pdn_known_key(uint64_t seed, const struct pdn_replay *replay,
				     const struct pdn_position *position)
{
	const bool turn_unknown =
		replay->turn_unknown && pdn_position_equal(position, &replay->end);

	return ((seed + turn_unknown) * 2 ^ pdn_position_key(position)) | 1;
}

/* Only before any game is counted. False without memory. */
bool pdn_known_add(struct pdn_known *known, uint64_t key);

/* Null if the key was never added. */
struct pdn_known_position *pdn_known_find(const struct pdn_known *known, uint64_t key);

/* The games that reach a position of a game, less that game's copies. */
uint32_t pdn_known_games(const struct pdn_known *known, const struct pdn_replay *replay,
			 const struct pdn_position *position);

void pdn_known_free(struct pdn_known *known);

#endif
