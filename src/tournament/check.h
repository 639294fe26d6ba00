/* Whether the games of a tournament agree with each other. */
#ifndef PDN_TOURNAMENT_CHECK_H
#define PDN_TOURNAMENT_CHECK_H

#include "copies/compare.h"
#include "record/name.h"
#include "replay/players.h"
#include "tournament/schedule.h"

/* The games seen so far. A zeroed list is empty. */
struct pdn_seen_games {
	struct pdn_map by_moves;   /* a pdn_header_list for each fingerprint */
	struct pdn_map index;	   /* of those lists; its arena holds the findings too */
	struct pdn_map by_pairing; /* the first game with the same players, round, event and date */
	struct pdn_map seats;	   /* whom each player meets, by event and round */
	struct pdn_buffer key;
	struct pdn_roster roster;
	struct pdn_schedule schedule; /* the caller adds to it, and checks it */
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

/*
 * Remembers the game's pairing. The game gets an error if a player has both sides, and a warning
 * for each player who has another opponent in that round. False without memory.
 */
bool pdn_check_pairing(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay);
void pdn_seen_games_free(struct pdn_seen_games *list);

/* In tags.c. */

#define PDN_USUAL_TAG_LIST "Event,Site,Date,Round,White,Black,Result"

enum { PDN_REQUIRED_TAGS_MAX = 64 };

struct pdn_required_tags {
	struct pdn_tag_query tags[PDN_REQUIRED_TAGS_MAX];
	size_t count;
	bool strict; /* a date or a result must be spelled as the standard has it */
};

/*
 * Reads names with commas between them, which it borrows. Returns null, or else what is wrong at
 * the offset.
 */
const char *pdn_required_tags_read(struct pdn_required_tags *required, struct pdn_text list,
				   size_t *offset);

/* Adds an error for each of the tags that is absent or not well formed. */
void pdn_check_required_tags(const struct pdn_required_tags *required, struct pdn_replay *replay,
			     struct pdn_arena *arena);

#endif
