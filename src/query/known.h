/* How many games of an archive reach each of some positions. */
#ifndef PDN_QUERY_KNOWN_H
#define PDN_QUERY_KNOWN_H

#include "query/groups.h"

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

/* A game of the archive has the position in a slot, after so many plies. */
struct pdn_known_hit {
	uint32_t slot;
	uint32_t ply;
	uint32_t continuation; /* what it did there, as a place in a list of the caller's */
};

/* Equal games of the archive that are copies of one that is looked up. */
struct pdn_known_copy {
	const struct pdn_known_hit *hits; /* sorted */
	size_t count;
	struct pdn_scores scores;
	const struct pdn_known_copy *next;
};

void pdn_sort_hits(struct pdn_known_hit *hits, size_t count);

/* Where the copy first has a position, or null. */
const struct pdn_known_hit *pdn_copy_hit(const struct pdn_known *known,
					 const struct pdn_known_copy *copy,
					 const struct pdn_known_position *position);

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
