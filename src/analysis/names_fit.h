/* Whether two spellings may be those of one person, by their words alone. */
#ifndef PDN_ANALYSIS_NAMES_FIT_H
#define PDN_ANALYSIS_NAMES_FIT_H

#include "base/arena.h"

enum { PDN_NAME_WORDS_MAX = 8, PDN_NAME_LETTERS_MAX = 32, PDN_LONG_SURNAME = 8 };

enum pdn_word_kind { PDN_WHOLE_WORD, PDN_INITIAL, PDN_PARTICLE };

struct pdn_name_word {
	const uint32_t *letters; /* folded */
	uint64_t hash;
	uint8_t length;
	uint8_t kind;
	bool before_comma;
	bool may_be_surname;
};

/* A name that is too long, or that names a team, has no words. */
struct pdn_name_words {
	struct pdn_name_word *word;
	uint8_t count;
	uint8_t whole; /* how many are whole words */
	uint8_t initials;
	uint64_t marks;	  /* a hash of what must agree: numbers, "Jr", and words in brackets */
	uint64_t letters; /* a hash of all letters and digits */
};

/* The words last as long as the arena, in which a lack of memory shows. */
struct pdn_name_words pdn_name_words_of(struct pdn_text spelling, struct pdn_arena *arena);

/* The closest first. */
enum pdn_fit_kind { PDN_SAME_WORDS, PDN_SHORTENED, PDN_SLIPPED, PDN_NO_FIT };

struct pdn_name_fit {
	enum pdn_fit_kind kind;
	bool says_more[2]; /* each of the two has a word, or the rest of one, that the other lacks
			    */
};

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b);

/* The letters, one or two, by which one word is a slip for the other; or else zero. */
unsigned pdn_word_slip(const struct pdn_name_word *a, const struct pdn_name_word *b);

#endif
