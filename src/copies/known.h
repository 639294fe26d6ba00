/* The copies that the archive of --reference has of the games that are looked up in it. */
#ifndef PDN_COPIES_KNOWN_H
#define PDN_COPIES_KNOWN_H

#include "copies/compare.h"
#include "query/known.h"

/* A zeroed one is empty. Once the archive is read, threads may share it. */
struct pdn_known_copies {
	struct pdn_map ends; /* under a position and its ply, the games that may be copies */
	struct pdn_map index;
};

/* Before the archive is read, for each game that will be looked up. False without memory. */
bool pdn_await_copies(struct pdn_known_copies *copies, const struct pdn_replay *replay);

/* For a game of the archive, with its hits, which get sorted. False without memory. */
bool pdn_offer_copy(struct pdn_known_copies *copies, const struct pdn_known *known,
		    const struct pdn_replay *replay, struct pdn_known_hit *hits, size_t count);

/* Sets the copies of a game that is looked up. A lack of memory shows in the arena. */
void pdn_find_known_copies(const struct pdn_known_copies *copies, struct pdn_replay *replay,
			   struct pdn_arena *arena);

void pdn_known_copies_free(struct pdn_known_copies *copies);

#endif
