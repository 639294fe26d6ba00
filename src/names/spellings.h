/* The spellings of players' names in some games, and whom each of them has played. */
#ifndef PDN_NAMES_SPELLINGS_H
#define PDN_NAMES_SPELLINGS_H

#include "base/vector.h"
#include "record/name.h"
#include "replay/replay.h"

/*
 * A game gives each player an encounter without a round, to look up whom the player has met. If its
 * round is known it gives another, to look up where the player was then.
 */
struct pdn_encounter {
	struct pdn_spelling *player;
	const struct pdn_spelling *opponent;
	uint64_t round; /* a hash of the event and the round; or zero */
	uint32_t year;	/* or zero */
};

struct pdn_spelling {
	struct pdn_text text; /* without any rating */
	uint64_t games;
	struct pdn_spelling *name; /* the one proposed for it, which may be itself */

	struct pdn_name_words words;
	const struct pdn_encounter *encounters;
	size_t encounter_count;
	struct pdn_spelling *next; /* in the list of a player's spellings, which the name starts */
	uint32_t members;	   /* the length of that list, for a name */
	uint32_t rank;		   /* the fullest and commonest comes first */
	bool ambiguous;		   /* it may be a misspelling of either of two players */
	bool vague;		   /* it is short for two players, so none may join it */
};

/* A spelling as the tags have it, so that each rating in it makes another row. */
struct pdn_spelling_row {
	struct pdn_spelling *spelling;
	uint64_t games;
};

/* A zeroed one is empty. */
struct pdn_spellings {
	struct pdn_map map;  /* of spellings */
	struct pdn_map rows; /* under their text */
	PDN_VECTOR(struct pdn_encounter) encounters;
	struct pdn_buffer key;
};

/* False without memory. */
bool pdn_spellings_add(struct pdn_spellings *spellings, const struct pdn_replay *replay);

/* Ranks the spellings and gives each its encounters. Nothing may be added afterwards. */
void pdn_spellings_rank(struct pdn_spellings *spellings);

/* Whether two ranked spellings meet each other, or different opponents in one round. */
bool pdn_spellings_clash(const struct pdn_spelling *a, const struct pdn_spelling *b);

void pdn_spellings_free(struct pdn_spellings *spellings);

static inline struct pdn_spelling *pdn_spelling_at(const struct pdn_spellings *spellings,
						   size_t index)
{
	return spellings->map.items[index].value;
}

/* In fit.c. */

/* The closest first. To "Grey Heron", "G. Heron" is shortened and "Grey Herron" is slipped. */
enum pdn_fit_kind { PDN_SAME_WORDS, PDN_SHORTENED, PDN_SLIPPED, PDN_NO_FIT };

struct pdn_name_fit {
	enum pdn_fit_kind kind;
	bool says_more[2]; /* each has a word, or the rest of one, that the other lacks */
};

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b);

/* In join.c. */

/*
 * Sets every name, and orders the rows by it. The order of the games has no effect. Nothing
 * may be added afterwards. False without memory.
 */
bool pdn_spellings_join(struct pdn_spellings *spellings);

#endif
