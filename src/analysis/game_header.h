/* Who played a game, where and when: what tells games with the same moves apart. */
#ifndef PDN_ANALYSIS_GAME_HEADER_H
#define PDN_ANALYSIS_GAME_HEADER_H

#include "record/result.h"
#include "replay/replay.h"

/* Event, Site, Date, Round, White and Black. */
enum { PDN_HEADER_TAGS = PDN_TAG_BLACK + 1 };

struct pdn_game_header {
	struct pdn_text value[PDN_HEADER_TAGS]; /* by tag id, and trimmed */
	uint32_t plies;
	uint32_t result; /* enum pdn_result; or above those, for each other score its own */
	enum pdn_date_order date_order;
	bool any_players;      /* the names are left out, and do not count */
	uint32_t name_hash[2]; /* then all that is kept of them */
};

/* Why a search for copies may be wrong, for the command to tell. A zeroed one has no doubt. */
struct pdn_copy_doubts {
	bool gave_up; /* a record was not compared with every game that it may be a copy of */
	struct pdn_date date; /* two records are copies under only one reading of this */
};

/* It borrows from the game. */
struct pdn_game_header pdn_header_of(const struct pdn_replay *replay);

/* Whether there are moves and a name to go by. */
bool pdn_header_identifies(const struct pdn_game_header *header);

/* For two records with the same moves: the same players, and nothing sets them apart. */
bool pdn_same_header(const struct pdn_game_header *a, const struct pdn_game_header *b);

/* For two such records that are taken for copies: notes a date on whose reading that depends. */
void pdn_note_copy_doubt(struct pdn_copy_doubts *doubts, const struct pdn_game_header *a,
			 const struct pdn_game_header *b);

/*
 * Whether a says more than b, as the value of one of a header's tags. Of two known values that
 * differ one always does, so that the choice among several does not depend on their order.
 */
bool pdn_says_more(enum pdn_tag_id tag_id, struct pdn_text a, struct pdn_text b);

/* Takes over what a copy says better, with its texts copied to the arena. False if nothing. */
bool pdn_header_merge(struct pdn_game_header *header, const struct pdn_game_header *copy,
		      struct pdn_arena *arena);

#endif
