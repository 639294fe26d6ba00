/* Whether the games of a tournament agree with each other. */
#ifndef PDN_TOURNAMENT_CHECK_H
#define PDN_TOURNAMENT_CHECK_H

#include "copies/header.h"
#include "record/name.h"

/* Who meets whom in each round of an event. A zeroed one is empty. */
struct pdn_pairings {
	struct pdn_map seats; /* by event, round and player */
	struct pdn_buffer key;
	struct pdn_roster roster;
};

/*
 * Remembers the game's pairing. The game gets an error if a player has both sides, and a warning
 * for each player who has another opponent in that round. The file's name must outlive the
 * pairings. False without memory.
 */
bool pdn_check_pairing(struct pdn_pairings *pairings, const char *file, struct pdn_replay *replay);

/* The games seen so far. A zeroed list is empty. */
struct pdn_seen_games {
	struct pdn_map by_moves;   /* a pdn_header_list for each fingerprint */
	struct pdn_map index;	   /* of those lists; its arena holds the findings too */
	struct pdn_map by_pairing; /* the first game with the same players, round, event and date */
	struct pdn_pairings pairings;
	struct pdn_copy_doubts doubts;
};

enum pdn_seen {
	PDN_SEEN_NEW,
	PDN_SEEN_COPY,
	PDN_SEEN_TAGS, /* a copy by its tags, but neither moves nor a round show it to be one */
	PDN_SEEN_NO_MEMORY,
};

/*
 * Adds the game to the list. The findings gain an error if the game is there already, and a warning
 * if its players, round and date are, or its players and moves. The findings last as long as the
 * list, which the file's name must outlive.
 */
enum pdn_seen pdn_add_seen_game(struct pdn_seen_games *list, const char *file,
				const struct pdn_replay *replay, struct pdn_diagnostics *findings);
void pdn_seen_games_free(struct pdn_seen_games *list);

#endif
