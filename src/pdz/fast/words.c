#include "pdz/fast/words.h"

#include "pdz/model/spelling.h"

#include <stdlib.h>

enum { INDEX_SIZE = 2 * PDZ_WORDS_MAX, PROBES = 16 };

bool pdz_words_init(struct pdz_words *words, struct pdz_range_coder *coder, size_t size)
{
	words->coder = coder;
	words->room = size + PDZ_SPELLED_EXTRA;
	words->pool = calloc(words->room + PDZ_WORD_SLACK, 1);
	words->entry = calloc(PDZ_WORDS_MAX + 1, sizeof *words->entry);
	if (pdz_range_encoding(coder))
		words->index = calloc(INDEX_SIZE, sizeof *words->index);
	return words->pool != NULL && words->entry != NULL &&
	       (words->index != NULL || !pdz_range_encoding(coder));
}

void pdz_words_free(struct pdz_words *words)
{
	for (unsigned i = 0; i < PDZ_GROUPS; i++)
		pdn_buffer_free(&words->members[i]);
	pdn_buffer_free(&words->spelled);
	free(words->pool);
	free(words->entry);
	free(words->index);
}

static uint32_t hash_of(uint32_t hash, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++)
		hash = pdz_hash(hash, (unsigned char)text.at[i]);
	return hash;
}

/* Where the index has a word, or would have it. Null in a crowd: the word is then spelled again. */
static uint32_t *look_up(const struct pdz_words *words, unsigned group, struct pdn_text text)
{
	const uint32_t hash = hash_of(group, text);

	for (uint32_t i = 0; i < PROBES; i++) {
		uint32_t *const slot = &words->index[(hash + i) % INDEX_SIZE];

		if (*slot == 0 ||
		    (words->entry[*slot].group == group && pdz_words_want(words, *slot, text)))
			return slot;
	}
	return NULL;
}

/* Tags that differ only in naming White or Black draw on the same values. */
static uint8_t group_of_values(struct pdn_text opener)
{
	const struct pdn_text name = pdn_text_after(opener, opener.length > 0);
	const bool sided = pdn_text_starts(name, "White") || pdn_text_starts(name, "Black");
	const uint32_t hash = hash_of(0, pdn_text_after(name, sided ? strlen("White") : 0));

	return (uint8_t)(PDZ_GROUP_VALUES + hash % (PDZ_GROUPS - PDZ_GROUP_VALUES));
}

static uint8_t count_marks(struct pdn_text shape)
{
	uint8_t marks = 0;

	for (size_t i = 0; i < shape.length && marks <= PDZ_STOPS_MAX; i++)
		marks += pdz_is_mark(shape.at[i]);
	return marks;
}

static uint32_t count_members(const struct pdz_words *words, unsigned group)
{
	return (uint32_t)(words->members[group].length / sizeof(uint32_t));
}

static uint32_t give_up(struct pdz_words *words)
{
	words->coder->broken = true;
	return 0;
}

uint32_t pdz_words_add(struct pdz_words *words, unsigned group, struct pdn_text text)
{
	words->failed |= !pdn_buffer_reserve(&words->members[group], sizeof(uint32_t));
	if (words->failed || words->count == PDZ_WORDS_MAX ||
	    text.length > words->room - words->used)
		return give_up(words);

	const uint32_t word = ++words->count;
	uint32_t *const slot = words->index != NULL ? look_up(words, group, text) : NULL;

	words->entry[word] = (struct pdz_entry){
		.start = (uint32_t)words->used,
		.length = (uint32_t)text.length,
		.rank = count_members(words, group),
		.group = (uint8_t)group,
		.marks = group == PDZ_GROUP_SHAPE ? count_marks(text) : 0,
		.value_group = group == PDZ_GROUP_OPENER ? group_of_values(text) : 0};
	memcpy(words->pool + words->used, text.at, text.length);
	words->used += text.length;
	pdn_put(&words->members[group], &word, sizeof word);
	if (slot != NULL && *slot == 0)
		*slot = word;
	return word;
}

static uint32_t spell(struct pdz_words *words, unsigned group, struct pdn_text text)
{
	if (pdz_range_encoding(words->coder)) {
		pdn_put_text(&words->spelled, text);
		pdn_put_char(&words->spelled, '\0');
		return pdz_words_add(words, group, text);
	}

	const struct pdn_text rest = pdn_text_after(pdn_buffer_text(&words->spelled), words->taken);
	const char *const end = memchr(rest.at, '\0', rest.length);

	if (end == NULL)
		return give_up(words);
	text = pdn_text_span(rest.at, end);
	words->taken += text.length + 1;
	return pdz_words_add(words, group, text);
}

uint32_t pdz_words_code_rare(struct pdz_words *words, unsigned group, struct pdn_text text)
{
	const uint32_t count = count_members(words, group);
	const uint32_t *const slot = words->index != NULL ? look_up(words, group, text) : NULL;
	uint32_t word = slot != NULL ? *slot : 0;

	if (count == 0 || !pdz_range_bit(words->coder, &words->odds, pdz_hash(0, group), word != 0))
		return spell(words, group, text);

	const uint32_t rank = pdz_range_number(words->coder, &words->odds, pdz_hash(1, group),
					       pdz_digits(count - 1), words->entry[word].rank);

	if (rank >= count)
		return give_up(words);
	memcpy(&word, words->members[group].data + rank * sizeof word, sizeof word);
	return word;
}

void pdz_shelve(uint32_t *shelf, uint32_t word)
{
	uint32_t carried = word;

	for (unsigned i = 0; i < PDZ_SHELF_SIZE; i++) {
		const uint32_t old = shelf[i];

		shelf[i] = carried;
		if (old == word)
			break;
		carried = old;
	}
}

uint32_t pdz_words_code_further(struct pdz_words *words, unsigned group, uint32_t *shelf,
				uint32_t context, struct pdn_text text)
{
	uint32_t word = 0;

	for (unsigned i = 1; i < PDZ_SHELF_SIZE && shelf[i] != 0 && word == 0; i++)
		if (pdz_words_offer(words, shelf[i], context + i, text))
			word = shelf[i];
	if (word == 0)
		word = pdz_words_code_rare(words, group, text);
	pdz_shelve(shelf, word);
	return word;
}
