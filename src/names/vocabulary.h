/* The words of many names, and for each the others that are a slip away. */
#ifndef PDN_NAMES_VOCABULARY_H
#define PDN_NAMES_VOCABULARY_H

#include "base/vector.h"
#include "record/name.h"

enum { PDN_NEAR_WORDS_MAX = 24 };

/* A zeroed one is empty. A lack of memory shows in the arena of its words. */
struct pdn_vocabulary {
	struct pdn_map words;
	PDN_VECTOR(uint64_t) keys; /* a hash in the high half, and a word's place in the low */
};

/* It borrows the word. */
void pdn_vocabulary_add(struct pdn_vocabulary *vocabulary, const struct pdn_name_word *word);

/* Nothing may be added afterwards. */
void pdn_vocabulary_finish(struct pdn_vocabulary *vocabulary);

/*
 * For a word that was added: sets the hashes of its neighbours, and returns their number. A word
 * with too many has none, since there is no telling which one was meant.
 */
size_t pdn_near_words(const struct pdn_vocabulary *vocabulary, const struct pdn_name_word *word,
		      uint64_t hashes[PDN_NEAR_WORDS_MAX]);

void pdn_vocabulary_free(struct pdn_vocabulary *vocabulary);

#endif
