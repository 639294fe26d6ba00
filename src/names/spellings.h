/* The spellings of players' names in some games, and whom each of them has played. */
#ifndef PDN_NAMES_SPELLINGS_H
#define PDN_NAMES_SPELLINGS_H

#include "base/vector.h"
#include "names/table.h"
#include "record/name.h"
#include "replay/replay.h"
#include "write/table.h"

/* The closest first. To "Grey Heron", "G. Heron" is shortened and "Grey Herron" is slipped. */
enum pdn_fit_kind { PDN_SAME_WORDS, PDN_SHORTENED, PDN_SLIPPED, PDN_NO_FIT };

/* What the games of two spellings have in common, the weakest first. */
enum pdn_evidence {
	PDN_NO_EVIDENCE,
	PDN_SAME_YEARS, /* and variant */
	PDN_SAME_EVENT,
	PDN_SAME_ROUNDS, /* an event, in which the rounds of both are known */
	PDN_SAME_ID,
};

/* Whether a spelling is of some player, and why. */
struct pdn_verdict {
	enum { PDN_STRANGERS, PDN_LIKELY, PDN_SURE } belief;
	enum pdn_fit_kind kind;
	enum pdn_evidence evidence;
	bool says_more;	 /* the spelling has something that the player's name lacks */
	bool has_rivals; /* it fits another player as closely */
};

/* What some games tell of a player. A member is zero if they do not tell. */
struct pdn_career {
	uint64_t games;
	uint64_t variants; /* a bit for each */
	uint64_t id;	   /* a hash of the first FMJD id */
	bool has_two_ids;
	uint16_t first_year, last_year;
};

void pdn_career_add(struct pdn_career *career, const struct pdn_career *more);

/*
 * A game gives each player up to three encounters: one with only an opponent, to look up whom the
 * player has met; one with only an event; and one with a round, to look up where the player was
 * then.
 */
struct pdn_encounter {
	struct pdn_spelling *player;
	const struct pdn_spelling *opponent; /* null with an event */
	uint64_t occasion; /* a hash: odd for a round, and even for an event and year; or zero */
	uint32_t year;	   /* of a round, or zero */
	bool has_round;	   /* for an event */
};

struct pdn_spelling {
	struct pdn_text text; /* without any rating */
	struct pdn_name_words words;
	struct pdn_career own;
	const struct pdn_encounter *encounters;
	size_t encounter_count;
	uint32_t rank; /* the fullest and commonest comes first */
	bool is_final; /* an earlier table has it, as a spelling or a name */

	struct pdn_spelling *name;  /* the one proposed for it, which may be itself */
	struct pdn_spelling *next;  /* in the list of a player's spellings, which the name starts */
	struct pdn_verdict verdict; /* that gave it its name, or its maybe */

	/* For a name. */
	const struct pdn_spelling *maybe; /* a player that this one is likely to be, or null */
	struct pdn_career player;	  /* of all its spellings */
	uint32_t members;		  /* how many those are */
	bool vague;			  /* it stands for several players, so none may join it */
};

/* A spelling as the tags have it, so that each rating in it makes another row. */
struct pdn_spelling_row {
	struct pdn_spelling *spelling;
	uint64_t games;
	const struct pdn_names_row *final; /* its row in an earlier table, or null */
};

/* A zeroed one is empty. */
struct pdn_spellings {
	struct pdn_map map;	 /* of spellings */
	struct pdn_map rows;	 /* under their text */
	struct pdn_map variants; /* the bit of each */
	PDN_VECTOR(struct pdn_encounter) encounters;
	struct pdn_buffer key;
};

/* False without memory. */
bool pdn_spellings_add(struct pdn_spellings *spellings, const struct pdn_replay *replay);

/* After the games: makes the rows of a table final. It borrows them. False without memory. */
bool pdn_spellings_add_table(struct pdn_spellings *spellings, const struct pdn_names_table *table);

/* Ranks the spellings and gives each its encounters. Nothing may be added afterwards. */
void pdn_spellings_rank(struct pdn_spellings *spellings);

/* Whether two ranked spellings meet each other, or different opponents in one round. */
bool pdn_spellings_clash(const struct pdn_spelling *a, const struct pdn_spelling *b);

/* Whether they play in one event. */
enum pdn_evidence pdn_spellings_share(const struct pdn_spelling *a, const struct pdn_spelling *b);

void pdn_spellings_free(struct pdn_spellings *spellings);

static inline struct pdn_spelling *pdn_spelling_at(const struct pdn_spellings *spellings,
						   size_t index)
{
	return spellings->map.items[index].value;
}

/* In fit.c. */

struct pdn_name_fit {
	enum pdn_fit_kind kind;
	bool says_more[2];	/* each has a word, or the rest of one, that the other lacks */
	bool surname_is_shared; /* a word that has paired seems to be the surname in both */
	bool given_name_paired; /* in full, and without a slip */

	/* Of the two words that are a slip apart. */
	bool slip_in_given_name;
	bool keeps_first_letter;
	uint8_t shorter_slipped, longer_slipped; /* their lengths */
};

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b);

/* In evidence.c. */

/* For the names of two players, of which the first has that fit to some spelling of the second. */
struct pdn_verdict pdn_weigh_spelling(const struct pdn_spelling *spelling,
				      const struct pdn_spelling *name, struct pdn_name_fit fit);

/* Appends a few words, such as "misspelt, same event". */
void pdn_put_verdict(struct pdn_buffer *out, struct pdn_verdict verdict);

/* In join.c. */

/*
 * Sets every name, and orders the new rows by it. The order of the games has no effect. Nothing
 * may be added afterwards. False without memory.
 */
bool pdn_spellings_join(struct pdn_spellings *spellings);

/* In proposal.c. */

/* The new rows that have a maybe. */
struct pdn_doubts {
	size_t count;
	bool has_remarks; /* some have text behind a name */
};

/* Sets the table's columns, and writes the joined rows. */
struct pdn_doubts pdn_put_proposal(struct pdn_table *table, struct pdn_spellings *spellings,
				   const struct pdn_names_table *earlier, bool with_header);

#endif
