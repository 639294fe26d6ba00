/*
 * Finds misspellings without comparing all pairs of words. Each word gets a key for every way to
 * drop a letter, or two from a long word. Words that are a slip apart then share a key: "heron" and
 * "haron" both lose a letter to "hron". The keys are sorted, and each word notes the runs of equal
 * keys in which it stands with others. A hash table would do too, but a long word has dozens of
 * keys, and nearly every search of a large table waits for memory.
 */
#include "names/vocabulary.h"

#include "base/hash.h"

enum { RUN_MAX = 200, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

struct run {
	size_t start, end;
	const struct run *next;
};

struct entry {
	const struct pdn_name_word *word;
	const struct run *runs;
};

static struct pdn_text key_of(const struct pdn_name_word *word)
{
	return pdn_bytes_of(&word->hash, sizeof word->hash);
}

static void add_key(struct pdn_vocabulary *vocabulary, const struct pdn_name_word *word,
		    unsigned one, unsigned other)
{
	uint64_t hash = 0;

	for (unsigned i = 0; i < word->length; i++)
		if (i != one && i != other)
			hash = hash * UINT64_C(0x100000001B3) + word->letters[i];
	PDN_PUSH(&vocabulary->keys, pdn_hash(0, hash) << 32 | (vocabulary->words.count - 1));
}

void pdn_vocabulary_add(struct pdn_vocabulary *vocabulary, const struct pdn_name_word *word)
{
	const bool drops_two = word->length >= PDN_LONG_SURNAME - 1;

	vocabulary->words.value_size = sizeof(struct entry);

	struct entry *const entry = pdn_map_get_or_add(&vocabulary->words, key_of(word));

	if (entry == NULL || entry->word != NULL)
		return;
	entry->word = word;
	add_key(vocabulary, word, word->length, word->length);
	for (unsigned i = 0; i < word->length; i++)
		for (unsigned j = drops_two ? 0 : i; j <= i; j++)
			add_key(vocabulary, word, i, j);
}

/* One pass of a radix sort. */
static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift)
{
	size_t starts[DIGITS + 1] = {0};

	for (size_t i = 0; i < count; i++)
		starts[(from[i] >> shift) % DIGITS + 1]++;
	for (size_t digit = 0; digit < DIGITS; digit++)
		starts[digit + 1] += starts[digit];
	for (size_t i = 0; i < count; i++)
		to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
}

static struct entry *entry_at(const struct pdn_vocabulary *vocabulary, size_t place)
{
	return vocabulary->words.items[(uint32_t)vocabulary->keys.at[place]].value;
}

static void note_run(struct pdn_vocabulary *vocabulary, size_t start, size_t end)
{
	for (size_t i = start; i < end; i++) {
		struct entry *const entry = entry_at(vocabulary, i);
		struct run *const run = pdn_arena_alloc(&vocabulary->words.arena, sizeof *run);

		if (run == NULL)
			return;
		*run = (struct run){start, end, entry->runs};
		entry->runs = run;
	}
}

void pdn_vocabulary_finish(struct pdn_vocabulary *vocabulary)
{
	const size_t count = vocabulary->keys.count;
	uint64_t *const keys = !vocabulary->keys.failed ? calloc(count + 1, sizeof *keys) : NULL;

	vocabulary->words.arena.failed |= keys == NULL;
	if (keys == NULL)
		return;
	sort_by_digit(vocabulary->keys.at, keys, count, 32);
	sort_by_digit(keys, vocabulary->keys.at, count, 32 + DIGIT_BITS);
	sort_by_digit(vocabulary->keys.at, keys, count, 32 + 2 * DIGIT_BITS);
	free(vocabulary->keys.at);
	vocabulary->keys.at = keys;
	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && keys[end] >> 32 == keys[start] >> 32)
			end++;
		/* A word with a double letter has some keys twice. */
		if (keys[start] != keys[end - 1] && end - start <= RUN_MAX)
			note_run(vocabulary, start, end);
	}
}

size_t pdn_near_words(const struct pdn_vocabulary *vocabulary, const struct pdn_name_word *word,
		      uint64_t hashes[PDN_NEAR_WORDS_MAX])
{
	const struct entry *const entry = pdn_map_find(&vocabulary->words, key_of(word));
	size_t count = 0;

	for (const struct run *run = entry->runs; run != NULL; run = run->next) {
		for (size_t i = run->start; i < run->end; i++) {
			const struct pdn_name_word *const other = entry_at(vocabulary, i)->word;
			size_t at = 0;

			while (at < count && hashes[at] != other->hash)
				at++;
			if (at < count || pdn_word_slip(word, other) == 0)
				continue;
			if (count == PDN_NEAR_WORDS_MAX)
				return 0;
			hashes[count++] = other->hash;
		}
	}
	return count;
}

void pdn_vocabulary_free(struct pdn_vocabulary *vocabulary)
{
	pdn_map_free(&vocabulary->words);
	PDN_VECTOR_FREE(&vocabulary->keys);
}
