/* Whether the games of a tournament agree with each other. */
#ifndef PDN_TOURNAMENT_CHECK_H
#define PDN_TOURNAMENT_CHECK_H

#include "copies/header.h"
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

/* The games seen so far. A zeroed list is empty. */
struct pdn_seen_games {
	struct pdn_map by_moves;
	struct pdn_map by_names;
	struct pdn_map by_pairing;
	struct pdn_pairings pairings;
	struct pdn_copy_doubts doubts;
	struct pdn_arena arena;
};

enum pdn_seen {
	PDN_SEEN_NEW,
	PDN_SEEN_COPY,
	PDN_SEEN_TAGS, /* a copy by its tags, but neither moves nor a round show it to be one */
	PDN_SEEN_NO_MEMORY,
};

/*
 * Adds the game to the list. The findings gain an error if it is there already, and a warning if
 * its players, round and date are, or its players and moves. They last as long as the list, which
 * the file's name must outlive.
 */
enum pdn_seen pdn_add_seen_game(struct pdn_seen_games *list, const char *file,
				const struct pdn_replay *replay, struct pdn_diagnostics *findings);
void pdn_seen_games_free(struct pdn_seen_games *list);

#endif
