/* Codes strings: as one of a few that are offered, or else byte by byte. */
#ifndef PDN_PDZ_MODEL_LEXICON_H
#define PDN_PDZ_MODEL_LEXICON_H

#include "pdz/model/mixer.h"

enum { PDZ_RECENT_SIZE = 4 };

/* A string without NUL, kept in the lexicon. A zeroed one stands for none. */
struct pdz_word {
	uint32_t at;
	uint32_t length;
	uint32_t hash; /* odd */
};

/* The words that were last used in one context, the latest first. */
struct pdz_recent_strings {
	uint32_t key;
	struct pdz_word word[PDZ_RECENT_SIZE];
};

struct pdz_lexicon {
	struct pdz_mixer *mixer;
	struct pdn_buffer pool;
	size_t pool_limit;
	struct pdz_recent_strings *recent;
	unsigned shift;
	uint64_t history; /* the last eight bytes spelled, the latest lowest */
};

/* What helps to spell a word. */
struct pdz_hints {
	uint32_t group;	      /* the same for words of one sort */
	uint32_t scope;	      /* the same for words that recur for a while */
	struct pdz_word like; /* one that it may resemble */
};

/* Sets up a zeroed lexicon for a block of size bytes. Fails without memory. */
bool pdz_lexicon_init(struct pdz_lexicon *lexicon, struct pdz_mixer *mixer, size_t size);
void pdz_lexicon_free(struct pdz_lexicon *lexicon);

/* Valid until a word is next spelled or entered. */
static inline struct pdn_text pdz_word_text(const struct pdz_lexicon *lexicon, struct pdz_word word)
{
	return (struct pdn_text){lexicon->pool.data + word.at, word.length};
}

/* Whether an encoder is coding this word. */
static inline bool pdz_word_is_wanted(const struct pdz_lexicon *lexicon, struct pdz_word word,
				      struct pdn_text text)
{
	return pdz_encoding(&lexicon->mixer->coder) &&
	       pdn_text_equal(pdz_word_text(lexicon, word), text);
}

uint32_t pdz_word_hash(struct pdn_text text);

/* Makes a word without coding it. The text must lie outside the lexicon. */
struct pdz_word pdz_word_enter(struct pdz_lexicon *lexicon, struct pdn_text text);

/* The recent strings for a key; emptied if their slot was last used for another key. */
struct pdz_recent_strings *pdz_recent_find(struct pdz_lexicon *lexicon, uint32_t key);
void pdz_recent_put(struct pdz_recent_strings *recent, struct pdz_word word);

struct pdz_word pdz_spell_word(struct pdz_lexicon *lexicon, enum pdz_topic topic,
			       const struct pdz_hints *hints, struct pdn_text text);

/* Codes a word as one of the key's recent strings if it is among them, else byte by byte. */
struct pdz_word pdz_code_word(struct pdz_lexicon *lexicon, uint32_t key,
			      const struct pdz_question *question, struct pdn_text text);

#endif
