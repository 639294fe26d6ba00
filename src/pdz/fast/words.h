/* The strings of a block. Each is spelled once, in a deflate stream, and from then on recalled. */
#ifndef PDN_PDZ_FAST_WORDS_H
#define PDN_PDZ_FAST_WORDS_H

#include "pdz/fast/range.h"

/* The values are part of the format. Those of tags take the groups from PDZ_GROUP_VALUES on. */
enum pdz_group {
	PDZ_GROUP_GAP,
	PDZ_GROUP_NUMBER,
	PDZ_GROUP_SHAPE,
	PDZ_GROUP_WORD,
	PDZ_GROUP_COMMENT,
	PDZ_GROUP_OPENER,
	PDZ_GROUP_RULES,
	PDZ_GROUP_VALUES,
	PDZ_GROUPS = 128
};

/* Part of the format. */
enum {
	PDZ_SHELVES = 256,
	PDZ_SHELF_SIZE = 4,
	PDZ_WORDS_MAX = 1 << 18,
	PDZ_SPELLED_EXTRA = 1 << 18
};

/* So many bytes may be read from the start of any word. */
enum { PDZ_WORD_SLACK = 16 };

/* A word is known by its number. Zero is none, and has no text. */
struct pdz_entry {
	uint32_t start; /* in the pool */
	uint32_t length;
	uint32_t rank;	    /* in its group */
	uint32_t follower;  /* of a value: the value of the tag that came next */
	uint32_t successor; /* of a value, once it has been made */
	uint8_t group;
	uint8_t marks;	     /* of a shape, up to one too many */
	uint8_t value_group; /* of an opener */
};

struct pdz_words {
	struct pdz_range_coder *coder;
	struct pdz_odds_table layout_odds; /* apart, since a clash would cost at every token */
	struct pdz_odds_table odds;
	uint32_t shelf[PDZ_GROUPS][PDZ_SHELVES][PDZ_SHELF_SIZE];
	struct pdn_buffer members[PDZ_GROUPS]; /* the numbers of each group's words */
	struct pdz_entry *entry;
	uint32_t count;
	char *pool;
	size_t used;
	size_t room;		   /* of the pool, and the most that may be spelled */
	struct pdn_buffer spelled; /* words with a NUL behind each */
	size_t taken;		   /* by a decoder, of those bytes */
	uint32_t *index;	   /* an encoder's hash table of words */
	bool failed;		   /* for want of memory */
};

/* Prepares zeroed words for a block of size bytes. Borrows the coder. Free them even on failure. */
bool pdz_words_init(struct pdz_words *words, struct pdz_range_coder *coder, size_t size);
void pdz_words_free(struct pdz_words *words);

/* Makes a word. Past a limit it breaks the coder, and returns none. */
uint32_t pdz_words_add(struct pdz_words *words, unsigned group, struct pdn_text text);

/* Codes a word by its rank in its group, or as a new one. */
uint32_t pdz_words_code_rare(struct pdz_words *words, unsigned group, struct pdn_text text);

/* The slow half of pdz_words_code. */
uint32_t pdz_words_code_further(struct pdz_words *words, unsigned group, uint32_t *shelf,
				uint32_t context, struct pdn_text text);

/* Puts a word first on a shelf. */
void pdz_shelve(uint32_t *shelf, uint32_t word);

/* Valid as long as the words are. */
PDZ_INLINE struct pdn_text pdz_words_text(const struct pdz_words *words, uint32_t word)
{
	return (struct pdn_text){words->pool + words->entry[word].start, words->entry[word].length};
}

/* Whether an encoder is to code this word. */
PDZ_INLINE bool pdz_words_want(const struct pdz_words *words, uint32_t word, struct pdn_text text)
{
	return pdz_range_encoding(words->coder) &&
	       pdn_text_equal(pdz_words_text(words, word), text);
}

PDZ_INLINE bool pdz_words_offer(struct pdz_words *words, uint32_t word, uint32_t context,
				struct pdn_text text)
{
	return pdz_range_bit(words->coder, &words->layout_odds, context * 0x2F0B4C47U + word,
			     pdz_words_want(words, word, text));
}

/* Codes a word that is likely to be on one of its group's shelves. */
PDZ_INLINE uint32_t pdz_words_code(struct pdz_words *words, unsigned group, unsigned key,
				   uint32_t context, struct pdn_text text)
{
	uint32_t *const shelf = words->shelf[group][key];

	context = context * PDZ_SHELVES + key;
	if (shelf[0] != 0 && pdz_words_offer(words, shelf[0], context * PDZ_SHELF_SIZE, text))
		return shelf[0];
	return pdz_words_code_further(words, group, shelf, context * PDZ_SHELF_SIZE, text);
}

#endif
