#include "pdz/fast/tags.h"

/* Where a value comes from, in the order of asking. The values are part of the format. */
enum source { LATEST, SUCCESSOR, FOLLOWER, SHELF, RARE = SHELF + PDZ_SHELF_SIZE - 1 };

enum { SUCCEEDED_MAX = 128 };

/* Raises the last number of a text by one. Empty if it has none, or is too long. */
static struct pdn_text spell_successor(char out[static SUCCEEDED_MAX + 1], struct pdn_text text)
{
	size_t at = text.length <= SUCCEEDED_MAX ? text.length : 0;

	while (at > 0 && !pdn_is_digit(text.at[at - 1]))
		at--;
	if (at == 0)
		return pdn_text_of("");
	memcpy(out, text.at, text.length);
	while (at > 0 && out[at - 1] == '9')
		out[--at] = '0';
	if (at > 0 && pdn_is_digit(out[at - 1])) {
		out[at - 1]++;
		return (struct pdn_text){out, text.length};
	}
	memmove(out + at + 1, out + at, text.length - at);
	out[at] = '1';
	return (struct pdn_text){out, text.length + 1};
}

/* The successor of a word if that is the value, or else none. */
static uint32_t offer_successor(struct pdz_words *words, uint32_t word, uint32_t context,
				struct pdn_text value)
{
	struct pdz_entry *const entry = &words->entry[word];
	char bytes[SUCCEEDED_MAX + 1];
	const struct pdn_text text = spell_successor(bytes, pdz_words_text(words, word));

	if (text.length == 0 ||
	    !pdz_range_bit(words->coder, &words->odds, context, pdn_text_equal(text, value)))
		return 0;
	if (entry->successor == 0)
		entry->successor = pdz_words_add(words, entry->group, text);
	return entry->successor;
}

static uint32_t offer(struct pdz_words *words, uint32_t word, uint32_t context,
		      struct pdn_text value)
{
	return word != 0 && pdz_range_bit(words->coder, &words->odds, context,
					  pdz_words_want(words, word, value))
		       ? word
		       : 0;
}

static uint32_t code_value(struct pdz_fast_tags *tags, struct pdz_words *words, unsigned group,
			   struct pdn_text value, unsigned *source)
{
	const uint32_t *const shelf = words->shelf[group][0];
	const uint32_t next = words->entry[tags->value].follower;
	const uint32_t follower = words->entry[next].group == group ? next : 0;
	const uint32_t context =
		pdz_hash2(2, tags->opener,
			  (tags->sources & 7) << 7 | (uint32_t)tags->group_sources[group] << 1 |
				  (follower == shelf[0]));

	for (*source = LATEST; *source < RARE; ++*source) {
		uint32_t word = shelf[*source < SHELF ? 0 : *source - SHELF + 1];

		if (*source == FOLLOWER)
			word = follower != word ? follower : 0;
		else if (*source >= SHELF && word == follower)
			word = 0;
		word = *source == SUCCESSOR ? offer_successor(words, word, context + *source, value)
					    : offer(words, word, context + *source, value);
		if (word != 0)
			return word;
	}
	return pdz_words_code_rare(words, group, value);
}

void pdz_fast_code_tag(struct pdz_fast_tags *tags, struct pdz_words *words, struct pdn_text opener,
		       struct pdn_text value)
{
	tags->opener = pdz_words_code(words, PDZ_GROUP_OPENER,
				      words->entry[tags->opener].rank % PDZ_SHELVES,
				      tags->sources & 7, opener);
	opener = pdz_words_text(words, tags->opener);

	const unsigned group = words->entry[tags->opener].value_group;
	unsigned source;
	const uint32_t word = code_value(tags, words, group, value, &source);

	pdz_shelve(words->shelf[group][0], word);
	words->entry[tags->value].follower = word;
	tags->value = word;
	tags->sources = tags->sources << 3 | source;
	tags->group_sources[group] = (uint8_t)((tags->group_sources[group] & 7U) << 3 | source);
	opener = pdn_text_after(opener, opener.length > 0);
	if (pdn_text_starts(opener, "Result "))
		tags->result = word;
	else if (pdn_text_starts(opener, "FEN "))
		tags->fen = word;
}
