/* Whether the games of a tournament agree with each other. */
#ifndef PDN_ANALYSIS_TOURNAMENT_H
#define PDN_ANALYSIS_TOURNAMENT_H

#include "analysis/tournament_pairings.h"

/* The games seen so far. A zeroed list is empty. */
struct pdn_seen_games {
	struct pdn_map by_moves;
	struct pdn_map by_names;
	struct pdn_map by_pairing;
	struct pdn_pairings pairings;
	struct pdn_arena arena;
};

/*
 * Adds the game to the list. It gets an error if it is there already, and a warning if its players,
 * round and date are, or its players and moves. Its pairing is checked too.
 * The file's name must outlive the list. False without memory.
 */
bool pdn_add_seen_game(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay);
void pdn_seen_games_free(struct pdn_seen_games *list);

#endif
