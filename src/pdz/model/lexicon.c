/*
 * Codes strings. Most strings recur, so the four latest in the same context are offered first. A
 * new string is spelled byte by byte, with a similar earlier string as a guide. Section 4 of
 * formats/pdz.txt defines this.
 */
#include "pdz/model/lexicon.h"

#include "pdz/model/hash_table.h"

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

bool pdz_lexicon_init(struct pdz_lexicon *lexicon, struct pdz_mixer *mixer, size_t size)
{
	const unsigned bits = pdz_hash_table_bits(size, 1, 16);

	lexicon->mixer = mixer;
	lexicon->pool_limit = size + POOL_SPARE;
	lexicon->shift = 32 - bits;
	lexicon->recent = pdz_hash_table_new(bits, sizeof *lexicon->recent);
	return lexicon->recent != NULL && pdn_buffer_reserve(&lexicon->pool, 1);
}

void pdz_lexicon_free(struct pdz_lexicon *lexicon)
{
	free(lexicon->recent);
	pdn_buffer_free(&lexicon->pool);
}

uint32_t pdz_word_hash(struct pdn_text text)
{
	uint32_t hash = 0;

	for (size_t i = 0; i < text.length; i++)
		hash = pdz_hash(hash, (unsigned char)text.at[i]);
	return hash | 1;
}

/* Makes a word of the end of the pool. */
static struct pdz_word close_word(struct pdz_lexicon *lexicon, size_t start)
{
	const struct pdn_text text = pdn_text_after(pdn_buffer_text(&lexicon->pool), start);

	if (lexicon->pool.failed || lexicon->pool.length > lexicon->pool_limit)
		lexicon->mixer->coder.broken = true;
	return (struct pdz_word){(uint32_t)start, (uint32_t)text.length, pdz_word_hash(text)};
}

struct pdz_word pdz_word_enter(struct pdz_lexicon *lexicon, struct pdn_text text)
{
	const size_t start = lexicon->pool.length;

	pdn_put_text(&lexicon->pool, text);
	return close_word(lexicon, start);
}

struct pdz_recent_strings *pdz_recent_find(struct pdz_lexicon *lexicon, uint32_t key)
{
	struct pdz_recent_strings *const recent = &lexicon->recent[key >> lexicon->shift];

	if (recent->key != key)
		*recent = (struct pdz_recent_strings){.key = key};
	return recent;
}

void pdz_recent_put(struct pdz_recent_strings *recent, struct pdz_word word)
{
	size_t at = 0;

	while (at + 1 < PDZ_RECENT_SIZE && recent->word[at].hash != word.hash)
		at++;
	for (; at > 0; at--)
		recent->word[at] = recent->word[at - 1];
	recent->word[0] = word;
}

static unsigned like_byte(const struct pdz_lexicon *lexicon, struct pdz_word like, uint32_t at)
{
	return at < like.length ? (unsigned char)lexicon->pool.data[like.at + at] : 0;
}

static unsigned code_byte(struct pdz_lexicon *lexicon, enum pdz_topic topic,
			  const struct pdz_hints *hints, const struct spelling *spelling,
			  unsigned byte)
{
	const uint32_t recent = (uint32_t)lexicon->history;
	const uint32_t earlier = (uint32_t)(lexicon->history >> 32);
	const unsigned guess = like_byte(lexicon, hints->like, spelling->cursor);
	const struct pdz_question question = {
		PDZ_ASK_BYTE,
		(topic == PDZ_ASK_VALUE	    ? 0
		 : topic == PDZ_ASK_COMMENT ? 4
					    : 8) +
			spelling->agreement,
		8,
		{pdz_hash(hints->group, spelling->agreement << 8 | guess), recent & 0xFF,
		 recent & 0xFFFF, recent & 0xFFFFFF, pdz_hash(recent, earlier & 0xFFFF),
		 spelling->letters, pdz_hash(hints->group, spelling->prefix),
		 pdz_hash2(hints->group, hints->scope, spelling->prefix)}};

	return pdz_ask_byte(lexicon->mixer, &question, byte);
}

static bool is_word_byte(unsigned byte)
{
	return byte >= 0x80 || pdn_is_letter((char)byte) || pdn_is_digit((char)byte);
}

/* After a difference, the two words fall into step again at the next punctuation. */
static void follow_like(const struct pdz_lexicon *lexicon, struct pdz_word like,
			struct spelling *spelling, unsigned byte)
{
	const unsigned guess = like_byte(lexicon, like, spelling->cursor);

	spelling->agreement = byte == guess ? pdz_least(spelling->agreement + 1, AGREEMENT_MAX) : 0;
	if (is_word_byte(byte)) {
		spelling->cursor += is_word_byte(guess);
		return;
	}
	while (is_word_byte(like_byte(lexicon, like, spelling->cursor)))
		spelling->cursor++;
	spelling->cursor++;
}

struct pdz_word pdz_spell_word(struct pdz_lexicon *lexicon, enum pdz_topic topic,
			       const struct pdz_hints *hints, struct pdn_text text)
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
		spelling.prefix = pdz_hash(spelling.prefix, byte);
		spelling.letters = is_word_byte(byte) ? pdz_hash(spelling.letters, byte) : 0;
		follow_like(lexicon, hints->like, &spelling, byte);
	}
	return close_word(lexicon, start);
}

struct pdz_word pdz_code_word(struct pdz_lexicon *lexicon, uint32_t key,
			      const struct pdz_question *question, struct pdn_text text)
{
	struct pdz_recent_strings *const recent =
		pdz_recent_find(lexicon, pdz_hash(key, question->topic));

	for (unsigned rank = 0; rank < PDZ_RECENT_SIZE && recent->word[rank].hash != 0; rank++) {
		const struct pdz_word word = recent->word[rank];

		if (pdz_ask_offer(lexicon->mixer, question, rank, word.hash,
				  pdz_word_is_wanted(lexicon, word, text))) {
			pdz_recent_put(recent, word);
			return word;
		}
	}

	const struct pdz_hints hints = {question->topic, key, recent->word[0]};

	pdz_recent_put(recent, pdz_spell_word(lexicon, question->topic, &hints, text));
	return recent->word[0];
}
