/*
 * Who a player is, when every source spells a name in its own way.
 *
 * One parser takes a name apart, and three levels of strictness compare the parts:
 *
 *   same    "Heron, Grey", "GREY HERON" and "Grey Heron (1456)". Tables and pairings go by this.
 *   fit     also "G. Heron" and "Grey Herron". pdn-stat --names goes by this: names/fit.c.
 *   alike   also "Heron (NED)" and "Gr Heron". It is enough where the moves are the same too.
 *
 * At every level, "Grey Heron Jr" is another person. "Grey, Heron" is not the same as "Heron,
 * Grey", since the comma shows another surname.
 */
#ifndef PDN_RECORD_NAME_H
#define PDN_RECORD_NAME_H

#include "base/buffer.h"
#include "base/map.h"

enum { PDN_NAME_WORDS_MAX = 12, PDN_NAME_LETTERS_MAX = 32, PDN_LONG_SURNAME = 8 };

enum pdn_word_kind {
	PDN_WHOLE_WORD, /* a surname or a given name */
	PDN_INITIAL,
	PDN_PARTICLE, /* such as "van" */
	PDN_LABEL,    /* a word with a digit or in brackets, as in "Heron 2" and "Heron (NED)" */
};

struct pdn_name_word {
	const uint32_t *letters; /* in lower case and without accents */
	uint64_t hash;
	uint8_t length;
	uint8_t kind;
	bool before_comma;
	bool in_capitals;    /* among small letters, as in "HERON Grey" */
	bool may_be_surname; /* a whole word that does not follow a comma */
};

/* Whether the word is a surname, a given name or an initial. */
static inline bool pdn_word_is_name(const struct pdn_name_word *word)
{
	return word->kind == PDN_WHOLE_WORD || word->kind == PDN_INITIAL;
}

/* Two names are the same if they share either hash, unless their halves are swapped. */
enum { PDN_BY_LETTERS, PDN_BY_WORDS, PDN_NAME_HASHES };

/* A name, taken apart. One that exceeds the limits has no words, and only its hashes count. */
struct pdn_name_words {
	const struct pdn_name_word *word;
	uint8_t count;
	uint8_t whole; /* how many are whole words */
	uint8_t initials;
	uint8_t generation; /* not zero for "Jr", "Sr", "II" and "III", which are no words */
	bool is_team;	    /* as in "Heron & Otter" */
	uint64_t labels;    /* a hash of the labels and the generation */
	uint64_t hash[PDN_NAME_HASHES];
	uint64_t half[2]; /* hashes of the whole words before a comma, and of those after it */
};

/* The name without a rating behind it, as in "heron (1456)"; and that rating, or zero. */
struct pdn_text pdn_name_without_rating(struct pdn_text spelling);
uint32_t pdn_rating_in_name(struct pdn_text spelling);

/* Whether a name stands for no opponent: it is unknown, or a bye. */
bool pdn_is_nobody(struct pdn_text name);

/* Whether a name stands for one player: it is neither nobody nor shared by many, as "NN" is. */
bool pdn_is_somebody(struct pdn_text name);

/* The words last as long as the arena, in which a lack of memory shows. */
struct pdn_name_words pdn_name_words_of(struct pdn_text spelling, struct pdn_arena *arena);

/* The same without the words themselves. */
struct pdn_name_words pdn_name_hashes_of(struct pdn_text spelling);

bool pdn_words_same(const struct pdn_name_words *a, const struct pdn_name_words *b);
bool pdn_words_alike(const struct pdn_name_words *a, const struct pdn_name_words *b);

/* A slip is a misspelling, as "Herron" for "Heron". Its wrong letters, one or two; or else zero. */
unsigned pdn_word_slip(const struct pdn_name_word *a, const struct pdn_name_word *b);

/* For names that are compared only once. An unknown name, such as "?", is alike to none. */
bool pdn_names_same(struct pdn_text a, struct pdn_text b);
bool pdn_names_alike(struct pdn_text a, struct pdn_text b);

enum { PDN_NAME_KEYS_MAX = 3 };

/*
 * Hashes of the first long words, for an index: names that are alike mostly share one. Returns how
 * many there are, which is at least one.
 */
size_t pdn_name_keys(struct pdn_text name, uint64_t keys[PDN_NAME_KEYS_MAX]);

/* One player of a roster. */
struct pdn_person {
	struct pdn_text name; /* the first spelling that was met, without its rating */
	struct pdn_text key; /* the folded name, a NUL, and the name: unique, and good to sort by */
	uint64_t half[2];    /* of the first spelling that had a comma */
	struct pdn_person *swapped; /* for "Heron, Grey", the player "Grey, Heron" */
};

/* The players that have been met, under every spelling that is the same. A zeroed one is empty. */
struct pdn_roster {
	struct pdn_map by_spelling;
	struct pdn_map by_hash;
};

/* The player, who is added if new and lasts as long as the roster. Null without memory. */
const struct pdn_person *pdn_roster_get_or_add(struct pdn_roster *roster, struct pdn_text spelling);
void pdn_roster_free(struct pdn_roster *roster);

#endif
