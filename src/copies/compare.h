/* Whether two records are copies of one game: by their moves, and then by their headers. */
#ifndef PDN_COPIES_COMPARE_H
#define PDN_COPIES_COMPARE_H

#include "base/map.h"
#include "record/name.h"
#include "record/result.h"
#include "replay/replay.h"

/* In fingerprint.c. */

/*
 * A digest of the variant, the start and the main line, however they are spelled. Whatever may make
 * two unchecked records different games is part of it: an unknown variant, and text that may be
 * moves.
 */
struct pdn_fingerprint {
	uint64_t word[2];
};

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay);

/* In header.c. */

/* The ways in which a record may be a copy of another. All but the last make a near copy. */
enum pdn_likeness {
	PDN_TRUNCATED,	 /* its moves are the first of the other's */
	PDN_TRANSPOSED,	 /* it reaches the same end by as many plies */
	PDN_OTHER_NAMES, /* it has the same moves, whoever is said to have played them */
	PDN_EXACT,	 /* it has the same moves and players */
};

/* The names of enum pdn_likeness, for pdn_text_choice. */
#define PDN_NEAR_WORDS "truncated|transposed|names"
#define PDN_LIKENESS_WORDS PDN_NEAR_WORDS "|exact"

/* Shorter games are too often alike by chance. */
enum { PDN_NEAR_PLIES_LEAST = 20, PDN_OTHER_NAMES_PLIES_LEAST = 40 };

struct pdn_game_location {
	const char *file; /* borrowed */
	uint64_t number;
	uint64_t line;
};

static inline struct pdn_game_location pdn_location_of(const char *file,
						       const struct pdn_replay *replay)
{
	return (struct pdn_game_location){file, replay->number,
					  pdn_line_of(replay->game, replay->game->place)};
}

/* Event, Site, Date, Round, White and Black. */
enum { PDN_HEADER_TAGS = PDN_TAG_BLACK + 1 };

/* Which players a copy may have. */
enum pdn_leniency {
	PDN_SAME_PLAYERS,
	PDN_UNKNOWN_PLAYERS,
	PDN_ANY_PLAYERS_THEN, /* any, if other tags bear the match out */
	PDN_ANY_PLAYERS,
};

/* What tells games with the same moves apart. find.c stores all before value as bytes. */
struct pdn_game_header {
	uint32_t plies;
	uint32_t result; /* enum pdn_result, or a higher number for a score such as 4-6 */
	enum pdn_date_order date_order;
	enum pdn_leniency leniency;		/* of two headers, the stricter decides */
	struct pdn_text value[PDN_HEADER_TAGS]; /* by tag id, and trimmed */
};

/* Why a search for copies may be wrong, for the command to warn of. Zeroed, it has no doubt. */
struct pdn_copy_doubts {
	bool gave_up; /* a record was not compared with every game that it may be a copy of */
	struct pdn_date date; /* such as 09.07.2007, if a match depends on how it is read */
};

/* The header borrows from the game. */
struct pdn_game_header pdn_header_of(const struct pdn_replay *replay);

/* Whether the game has moves, and the name of at least one player. */
bool pdn_header_identifies(const struct pdn_game_header *header);

/* For two records with the same moves: the same players, and nothing sets them apart. */
bool pdn_same_header(const struct pdn_game_header *a, const struct pdn_game_header *b);

/* Rounds that may be equal have the same key: "3", "03" and "Round 3". */
uint64_t pdn_round_key(struct pdn_text round);

/* A header's values, read once to tell pairs apart quickly. Zeroed, it tells nothing. */
struct pdn_header_sketch {
	uint32_t marks[5]; /* two that differ set their games apart, unless one is zero */
	uint32_t event_words, event_numbers;
	const struct pdn_name_words *names; /* both, or null */
};

/* It lasts as long as the arena, in which a lack of memory shows. */
struct pdn_header_sketch pdn_sketch_of(const struct pdn_game_header *header,
				       struct pdn_arena *arena);

/* If so, pdn_same_header is false for their headers. */
bool pdn_sketches_differ(const struct pdn_header_sketch *a, const struct pdn_header_sketch *b);

/* For headers that have matched: notes a date if they would not match with its other reading. */
void pdn_note_copy_doubt(struct pdn_copy_doubts *doubts, const struct pdn_game_header *a,
			 const struct pdn_game_header *b);

/*
 * Whether a says more than b, as the value of one of a header's tags. Of two known values that
 * differ one always does, so that the choice among several does not depend on their order.
 */
bool pdn_says_more(enum pdn_tag_id tag_id, struct pdn_text a, struct pdn_text b);

/* Takes each value of the copy that says more, and keeps it in the arena. False if none does. */
bool pdn_header_merge(struct pdn_game_header *header, const struct pdn_game_header *copy,
		      struct pdn_arena *arena);

/* In list.c. */

/* The first member of whatever the caller remembers of a game. */
struct pdn_header_entry {
	struct pdn_game_header header;
	size_t rank; /* how many entries were added to the list before this one */
	bool hidden; /* the caller sets this to keep pdn_header_list_find from finding the entry */
};

/*
 * A zeroed list is empty, and must not move once it has entries. Each call also takes an index: a
 * map that starts zeroed, owns the entries, and may serve any number of lists.
 */
struct pdn_header_list {
	struct pdn_listed_header *at; /* by rank */
	size_t count;
	bool for_cut_copies; /* for PDN_TRUNCATED: search it with pdn_header_list_find_longer */
};

/* Returns size bytes: an entry with a copy of the header, and then zeros. Null without memory. */
void *pdn_header_list_add(struct pdn_header_list *list, struct pdn_map *index,
			  const struct pdn_game_header *header, size_t size);

/* An entry of which the header may be a copy, or null. The doubts gain what makes that unsure. */
void *pdn_header_list_find(const struct pdn_header_list *list, const struct pdn_map *index,
			   const struct pdn_game_header *header, struct pdn_copy_doubts *doubts);

/* Shows the visitor each such entry, perhaps twice, until it returns false. True if it has. */
bool pdn_header_list_visit(const struct pdn_header_list *list, const struct pdn_map *index,
			   const struct pdn_game_header *header,
			   bool (*visit)(void *context, struct pdn_header_entry *entry),
			   void *context);

/*
 * The entry with more plies, and a rank of at least first, that fits. Null unless just one does. An
 * entry with the same players comes before those that only leniency lets fit.
 */
void *pdn_header_list_find_longer(const struct pdn_header_list *list, const struct pdn_map *index,
				  const struct pdn_game_header *header, size_t first,
				  struct pdn_copy_doubts *doubts);

#endif
