/* Finds a record's original among the games with its moves, in a time that does not grow. */
#ifndef PDN_ANALYSIS_ROSTER_H
#define PDN_ANALYSIS_ROSTER_H

#include "analysis/game_header.h"
#include "base/map.h"

/* The first member of whatever the caller remembers of a game. */
struct pdn_roster_entry {
	struct pdn_game_header header;
	struct pdn_roster_entry *older;
	bool hidden; /* it is not found while the caller has this set */
};

/* Games with the same moves. A zeroed roster is empty. */
struct pdn_roster {
	struct pdn_roster_entry *latest;
	size_t count;
};

/*
 * A short roster is searched whole. Of a long one, only the latest few entries are compared: of
 * all, of those that share a word of each player's name, and of those with the very same tags.
 * The index finds them. It starts as a zeroed map, and any number of rosters may share it.
 */
struct pdn_roster_entry *pdn_roster_find(const struct pdn_roster *roster,
					 const struct pdn_map *index,
					 const struct pdn_game_header *header);

/*
 * Copies the texts of the entry's occasion to the index's arena. Neither the roster nor the entry
 * may move afterwards. False without memory.
 */
bool pdn_roster_add(struct pdn_roster *roster, struct pdn_map *index,
		    struct pdn_roster_entry *entry);

#endif
