/* Who meets whom in each round of an event. */
#ifndef PDN_ANALYSIS_TOURNAMENT_PAIRINGS_H
#define PDN_ANALYSIS_TOURNAMENT_PAIRINGS_H

#include "record/name.h"
#include "replay/replay.h"

/* Zeroed, it is empty. */
struct pdn_pairings {
	struct pdn_map seats; /* by event, round and player */
	struct pdn_buffer key;
	struct pdn_roster roster;
};

/*
 * Remembers the game's pairing. It gets an error if a player has both sides, and a warning for each
 * who has another opponent in that round. The file's name must outlive the pairings. False without
 * memory.
 */
bool pdn_check_pairing(struct pdn_pairings *pairings, const char *file, struct pdn_replay *replay);
void pdn_pairings_free(struct pdn_pairings *pairings);

#endif
