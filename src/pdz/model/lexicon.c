#include "pdz/model/lexicon.h"

#include "pdz/model/table.h"

#include <stdlib.h>

enum {
	AGREEMENT_MAX = 3,
	POOL_SPARE = 1 << 18, /* for the primer and the rules, which are no part of the text */
};

/* How far the spelling of a word has come. */
struct spelling {
	uint32_t prefix;    /* the hash of its bytes */
	uint32_t letters;   /* the hash of the letters that it ends with */
	uint32_t cursor;    /* the place in the like word */
	uint32_t agreement; /* how many bytes running have been as there */
};

bool pdn_lexicon_init(struct pdn_lexicon *lexicon, struct pdn_mixer *mixer, size_t size)
{
	const unsigned bits = pdn_table_bits(size, 1, 16);

	lexicon->mixer = mixer;
	lexicon->pool_limit = size + POOL_SPARE;
	lexicon->shift = 32 - bits;
	lexicon->shelf = pdn_table_new(bits, sizeof *lexicon->shelf);
	return lexicon->shelf != NULL && pdn_buffer_reserve(&lexicon->pool, 1);
}

void pdn_lexicon_free(struct pdn_lexicon *lexicon)
{
	free(lexicon->shelf);
	pdn_buffer_free(&lexicon->pool);
}

uint32_t pdn_word_hash(struct pdn_text text)
{
	uint32_t hash = 0;

	for (size_t i = 0; i < text.length; i++)
		hash = pdn_fold(hash, (unsigned char)text.at[i]);
	return hash | 1;
}

/* Makes a word of the end of the pool. */
static struct pdn_word close_word(struct pdn_lexicon *lexicon, size_t start)
{
	const struct pdn_text text = pdn_text_after(pdn_buffer_text(&lexicon->pool), start);

	if (lexicon->pool.failed || lexicon->pool.length > lexicon->pool_limit)
		lexicon->mixer->coder.broken = true;
	return (struct pdn_word){(uint32_t)start, (uint32_t)text.length, pdn_word_hash(text)};
}

struct pdn_word pdn_word_enter(struct pdn_lexicon *lexicon, struct pdn_text text)
{
	const size_t start = lexicon->pool.length;

	pdn_put_text(&lexicon->pool, text);
	return close_word(lexicon, start);
}

struct pdn_shelf *pdn_shelf_find(struct pdn_lexicon *lexicon, uint32_t key)
{
	struct pdn_shelf *const shelf = &lexicon->shelf[key >> lexicon->shift];

	if (shelf->key != key)
		*shelf = (struct pdn_shelf){.key = key};
	return shelf;
}

void pdn_shelf_put(struct pdn_shelf *shelf, struct pdn_word word)
{
	size_t at = 0;

	while (at + 1 < PDN_SHELF_SIZE && shelf->word[at].hash != word.hash)
		at++;
	for (; at > 0; at--)
		shelf->word[at] = shelf->word[at - 1];
	shelf->word[0] = word;
}

static unsigned like_byte(const struct pdn_lexicon *lexicon, struct pdn_word like, uint32_t at)
{
	return at < like.length ? (unsigned char)lexicon->pool.data[like.at + at] : 0;
}

static unsigned code_byte(struct pdn_lexicon *lexicon, enum pdn_topic topic,
			  const struct pdn_hints *hints, const struct spelling *spelling,
			  unsigned byte)
{
	const uint32_t recent = (uint32_t)lexicon->history;
	const uint32_t earlier = (uint32_t)(lexicon->history >> 32);
	const unsigned guess = like_byte(lexicon, hints->like, spelling->cursor);
	const struct pdn_question question = {
		PDN_ASK_BYTE,
		(topic == PDN_ASK_VALUE	    ? 0
		 : topic == PDN_ASK_COMMENT ? 4
					    : 8) +
			spelling->agreement,
		8,
		{pdn_fold(hints->group, spelling->agreement << 8 | guess), recent & 0xFF,
		 recent & 0xFFFF, recent & 0xFFFFFF, pdn_fold(recent, earlier & 0xFFFF),
		 spelling->letters, pdn_fold(hints->group, spelling->prefix),
		 pdn_fold2(hints->group, hints->scope, spelling->prefix)}};

	return pdn_ask_byte(lexicon->mixer, &question, byte);
}

static bool is_word_byte(unsigned byte)
{
	return byte >= 0x80 || pdn_is_letter((char)byte) || pdn_is_digit((char)byte);
}

/* After a difference, the two words fall into step again at the next punctuation. */
static void follow_like(const struct pdn_lexicon *lexicon, struct pdn_word like,
			struct spelling *spelling, unsigned byte)
{
	const unsigned guess = like_byte(lexicon, like, spelling->cursor);

	spelling->agreement = byte == guess ? pdn_least(spelling->agreement + 1, AGREEMENT_MAX) : 0;
	if (is_word_byte(byte)) {
		spelling->cursor += is_word_byte(guess);
		return;
	}
	while (is_word_byte(like_byte(lexicon, like, spelling->cursor)))
		spelling->cursor++;
	spelling->cursor++;
}

struct pdn_word pdn_spell_word(struct pdn_lexicon *lexicon, enum pdn_topic topic,
			       const struct pdn_hints *hints, struct pdn_text text)
{
	const size_t start = lexicon->pool.length;
	struct spelling spelling = {.agreement = 1};

	for (size_t i = 0; start + i <= lexicon->pool_limit && !lexicon->mixer->coder.broken; i++) {
		const unsigned byte = code_byte(lexicon, topic, hints, &spelling,
						i < text.length ? (unsigned char)text.at[i] : 0);

		lexicon->history = lexicon->history << 8 | byte;
		if (byte == 0)
			break;
		pdn_put_char(&lexicon->pool, (char)byte);
		spelling.prefix = pdn_fold(spelling.prefix, byte);
		spelling.letters = is_word_byte(byte) ? pdn_fold(spelling.letters, byte) : 0;
		follow_like(lexicon, hints->like, &spelling, byte);
	}
	return close_word(lexicon, start);
}

struct pdn_word pdn_code_word(struct pdn_lexicon *lexicon, uint32_t key,
			      const struct pdn_question *question, struct pdn_text text)
{
	struct pdn_shelf *const shelf = pdn_shelf_find(lexicon, pdn_fold(key, question->topic));

	for (unsigned rank = 0; rank < PDN_SHELF_SIZE && shelf->word[rank].hash != 0; rank++) {
		const struct pdn_word word = shelf->word[rank];

		if (pdn_ask_offer(lexicon->mixer, question, rank, word.hash,
				  pdn_word_is_wanted(lexicon, word, text))) {
			pdn_shelf_put(shelf, word);
			return word;
		}
	}

	const struct pdn_hints hints = {question->topic, key, shelf->word[0]};

	pdn_shelf_put(shelf, pdn_spell_word(lexicon, question->topic, &hints, text));
	return shelf->word[0];
}
