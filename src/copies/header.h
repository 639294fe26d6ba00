/* Who played a game, where and when: what tells games with the same moves apart. */
#ifndef PDN_COPIES_HEADER_H
#define PDN_COPIES_HEADER_H

#include "base/map.h"
#include "record/result.h"
#include "replay/replay.h"

enum pdn_likeness {
	PDN_TRUNCATED,	 /* its moves are the first of the other's */
	PDN_TRANSPOSED,	 /* it reaches the same end by as many plies */
	PDN_OTHER_NAMES, /* it has the same moves, whoever is said to have played them */
	PDN_EXACT,	 /* it has the same moves and players; those before it are near copies */
};

/* In that order, for pdn_text_choice. */
#define PDN_NEAR_WORDS "truncated|transposed|names"
#define PDN_LIKENESS_WORDS PDN_NEAR_WORDS "|exact"

/* Shorter games are too often alike by chance. */
enum { PDN_NEAR_PLIES_LEAST = 20, PDN_OTHER_NAMES_PLIES_LEAST = 40 };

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

/* The first member of whatever the caller remembers of a game. */
struct pdn_header_entry {
	struct pdn_game_header header;
	struct pdn_header_entry *older;
	bool hidden; /* it is not found while the caller has this set */
};

/* Games with the same moves. A zeroed list is empty. */
struct pdn_header_list {
	struct pdn_header_entry *latest;
	size_t count;
};

/*
 * A short list is searched whole. Of a long one, only the latest few entries are compared: of
 * all, of those that share a word of each player's name, and of those with the very same tags.
 * The index finds them. It starts as a zeroed map, and any number of lists may share it.
 * The doubts gain what makes the answer unsure.
 */
struct pdn_header_entry *pdn_header_list_find(const struct pdn_header_list *headers,
					      const struct pdn_map *index,
					      const struct pdn_game_header *header,
					      struct pdn_copy_doubts *doubts);

/*
 * Copies the texts of the entry's header to the index's arena. Neither the list nor the entry
 * may move afterwards. False without memory.
 */
bool pdn_header_list_add(struct pdn_header_list *headers, struct pdn_map *index,
			 struct pdn_header_entry *entry);

#endif
