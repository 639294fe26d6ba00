#include "record/name.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "record/tag.h"

enum { NAME_MAX_BYTES = 96, WORDS_MAX = 12, LONG_WORD = 3, MISSPELT_FROM = 5 };

/* The words of a name, folded, with run-together initials taken apart. */
struct words {
	char bytes[NAME_MAX_BYTES * 4];
	struct pdn_text word[WORDS_MAX];
	size_t count;
};

static void add_word(struct words *words, struct pdn_text word)
{
	if (words->count < WORDS_MAX && word.length > 0)
		words->word[words->count++] = word;
}

/* "MF" is initials beside "Tinsley", but "LEE" is not beside "RON". */
static bool is_initials(struct pdn_text word, bool mixed_case)
{
	for (size_t i = 0; i < word.length; i++)
		if (!pdn_is_upper(word.at[i]))
			return false;
	return word.length <= (mixed_case ? 3U : 2U);
}

static void split(struct pdn_text name, struct words *words)
{
	struct pdn_buffer folded = pdn_buffer_fixed(words->bytes, sizeof words->bytes);
	bool mixed_case = false;

	name = pdn_text_clip(name, NAME_MAX_BYTES);
	words->count = 0;
	for (size_t i = 0; i < name.length; i++)
		mixed_case |= pdn_is_letter(name.at[i]) && !pdn_is_upper(name.at[i]);
	while (name.length > 0) {
		struct pdn_text word = {name.at, 0};
		const size_t start = folded.length;

		while (word.length < name.length &&
		       !pdn_is_among(name.at[word.length], " \t.,-_()"))
			word.length++;
		name = pdn_text_after(name, word.length + (word.length < name.length));
		pdn_put_folded(&folded, word, '\0');

		const struct pdn_text whole = {words->bytes + start, folded.length - start};

		if (!is_initials(word, mixed_case))
			add_word(words, whole);
		for (size_t i = 0; is_initials(word, mixed_case) && i < whole.length; i++)
			add_word(words, (struct pdn_text){whole.at + i, 1});
	}
}

static bool has_digit(struct pdn_text word)
{
	for (size_t i = 0; i < word.length; i++)
		if (pdn_is_digit(word.at[i]))
			return true;
	return false;
}

/* The same long word, perhaps with one letter misspelt. */
static bool is_same_word(struct pdn_text a, struct pdn_text b)
{
	if (a.length < MISSPELT_FROM || b.length < MISSPELT_FROM || has_digit(a) || has_digit(b))
		return a.length >= LONG_WORD && pdn_text_equal(a, b);
	return pdn_text_distance(a, b) <= 1;
}

static bool abbreviates(struct pdn_text a, struct pdn_text b)
{
	if (has_digit(a) || has_digit(b))
		return pdn_text_equal(a, b);
	return memcmp(a.at, b.at, a.length < b.length ? a.length : b.length) == 0;
}

static void drop_word(struct words *words, size_t index)
{
	words->count--;
	memmove(&words->word[index], &words->word[index + 1],
		(words->count - index) * sizeof words->word[0]);
}

/* Takes out the words that pair up, and returns how many pairs there were. */
static size_t cancel(struct words *a, struct words *b,
		     bool (*pair)(struct pdn_text, struct pdn_text))
{
	const size_t before = a->count;

	for (size_t i = a->count; i-- > 0;) {
		size_t j = 0;

		while (j < b->count && !pair(a->word[i], b->word[j]))
			j++;
		if (j < b->count) {
			drop_word(a, i);
			drop_word(b, j);
		}
	}
	return before - a->count;
}

static bool have_same_letters(struct pdn_text a, struct pdn_text b)
{
	char bytes[2][NAME_MAX_BYTES * 4];
	struct pdn_buffer one = pdn_buffer_fixed(bytes[0], sizeof bytes[0]);
	struct pdn_buffer other = pdn_buffer_fixed(bytes[1], sizeof bytes[1]);

	pdn_put_folded(&one, pdn_text_clip(a, NAME_MAX_BYTES), '\0');
	pdn_put_folded(&other, pdn_text_clip(b, NAME_MAX_BYTES), '\0');
	return pdn_text_equal(pdn_buffer_text(&one), pdn_buffer_text(&other));
}

enum pdn_name_match pdn_names_compare(struct pdn_text a, struct pdn_text b)
{
	struct words one;
	struct words other;

	if (pdn_is_unknown(a) || pdn_is_unknown(b))
		return PDN_UNNAMED;
	if (pdn_text_equal(a, b) || have_same_letters(a, b))
		return PDN_ALIKE;
	split(a, &one);
	split(b, &other);
	if (cancel(&one, &other, is_same_word) == 0) {
		cancel(&one, &other, pdn_text_equal);
		return one.count == 0 && other.count == 0 ? PDN_ALIKE : PDN_DIFFERENT;
	}
	cancel(&one, &other, abbreviates);
	return one.count == 0 || other.count == 0 ? PDN_ALIKE : PDN_NEAR;
}

bool pdn_names_same(struct pdn_text a, struct pdn_text b)
{
	struct words one;
	struct words other;

	if (have_same_letters(a, b))
		return true;
	split(a, &one);
	split(b, &other);
	cancel(&one, &other, pdn_text_equal);
	return one.count == 0 && other.count == 0;
}

size_t pdn_name_keys(struct pdn_text name, uint64_t keys[PDN_NAME_KEYS_MAX])
{
	struct words words;
	uint64_t all = 0;
	size_t count = 0;

	split(name, &words);
	for (size_t i = 0; i < words.count && count < PDN_NAME_KEYS_MAX; i++) {
		const uint64_t key = pdn_hash_text(0, words.word[i]);

		all += key;
		if (words.word[i].length >= LONG_WORD)
			keys[count++] = key;
	}
	if (count == 0)
		keys[count++] = all;
	return count;
}
