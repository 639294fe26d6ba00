/* What an arbiter asks of a tournament's records, beyond legal moves. */
#ifndef PDN_ANALYSIS_TOURNAMENT_H
#define PDN_ANALYSIS_TOURNAMENT_H

#include "base/map.h"
#include "replay/replay.h"

/* Adds an error for each of the seven usual tags that is absent or not well formed. */
void pdn_check_usual_tags(struct pdn_replay *replay, struct pdn_arena *arena);

/* The games seen so far. A zeroed list is empty. */
struct pdn_seen_games {
	struct pdn_map by_moves;
	struct pdn_map by_names;
	struct pdn_map by_pairing;
	struct pdn_arena arena;
};

/*
 * Adds the game to the list. It gets an error if it is there already, and a warning if its players,
 * round and date are. The file's name must outlive the list. False without memory.
 */
bool pdn_add_seen_game(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay);
void pdn_seen_games_free(struct pdn_seen_games *list);

#endif
