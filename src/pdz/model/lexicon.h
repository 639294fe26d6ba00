/* Codes strings: as one of a few that are offered, or else byte by byte. */
#ifndef PDN_PDZ_MODEL_LEXICON_H
#define PDN_PDZ_MODEL_LEXICON_H

#include "pdz/model/mixer.h"

enum { PDN_SHELF_SIZE = 4 };

/* A string without NUL, kept in the lexicon. A zeroed one stands for none. */
struct pdn_word {
	uint32_t at;
	uint32_t length;
	uint32_t hash; /* odd */
};

/* The words that were last used in one context, the latest first. */
struct pdn_shelf {
	uint32_t key;
	struct pdn_word word[PDN_SHELF_SIZE];
};

struct pdn_lexicon {
	struct pdn_mixer *mixer;
	struct pdn_buffer pool;
	size_t pool_limit;
	struct pdn_shelf *shelf;
	unsigned shift;
	uint64_t history; /* the last eight bytes spelled, the latest lowest */
};

/* What helps to spell a word. */
struct pdn_hints {
	uint32_t group;	      /* the same for words of one sort */
	uint32_t scope;	      /* the same for words that recur for a while */
	struct pdn_word like; /* one that it may resemble */
};

/* Sets up a zeroed lexicon for a block of size bytes. Fails without memory. */
bool pdn_lexicon_init(struct pdn_lexicon *lexicon, struct pdn_mixer *mixer, size_t size);
void pdn_lexicon_free(struct pdn_lexicon *lexicon);

/* Valid until a word is next spelled or entered. */
static inline struct pdn_text pdn_word_text(const struct pdn_lexicon *lexicon, struct pdn_word word)
{
	return (struct pdn_text){lexicon->pool.data + word.at, word.length};
}

/* Whether an encoder is coding this word. */
static inline bool pdn_word_is_wanted(const struct pdn_lexicon *lexicon, struct pdn_word word,
				      struct pdn_text text)
{
	return pdn_encoding(&lexicon->mixer->coder) &&
	       pdn_text_equal(pdn_word_text(lexicon, word), text);
}

uint32_t pdn_word_hash(struct pdn_text text);

/* Makes a word without coding it. The text must lie outside the lexicon. */
struct pdn_word pdn_word_enter(struct pdn_lexicon *lexicon, struct pdn_text text);

/* The shelf for a key, emptied if it was last used for another. */
struct pdn_shelf *pdn_shelf_find(struct pdn_lexicon *lexicon, uint32_t key);
void pdn_shelf_put(struct pdn_shelf *shelf, struct pdn_word word);

struct pdn_word pdn_spell_word(struct pdn_lexicon *lexicon, enum pdn_topic topic,
			       const struct pdn_hints *hints, struct pdn_text text);

/* Offers the words on the shelf for a key, in the contexts of a question, before it spells. */
struct pdn_word pdn_code_word(struct pdn_lexicon *lexicon, uint32_t key,
			      const struct pdn_question *question, struct pdn_text text);

#endif
