/* Searching, comparing and cutting texts. */
#include "base/text.h"

enum { DISTANCE_LENGTH_MAX = 64 };

const char *pdn_text_last(struct pdn_text text, char c)
{
#ifdef HAVE_MEMRCHR
	return text.length > 0 ? memrchr(text.at, c, text.length) : NULL;
#else
	while (text.length > 0)
		if (text.at[--text.length] == c)
			return text.at + text.length;
	return NULL;
#endif
}

struct pdn_text pdn_text_trim(struct pdn_text text)
{
	text = pdn_text_trim_start(text);
	while (text.length > 0 && pdn_is_space(text.at[text.length - 1]))
		text.length--;
	return text;
}

struct pdn_text pdn_text_clip(struct pdn_text text, size_t limit)
{
	if (text.length <= limit)
		return text;
	while (limit > 0 && (text.at[limit] & 0xC0) == 0x80)
		limit--;
	return (struct pdn_text){text.at, limit};
}

bool pdn_text_alike(struct pdn_text a, struct pdn_text b)
{
	if (a.length != b.length)
		return false;
	for (size_t i = 0; i < a.length; i++)
		if (pdn_lower(a.at[i]) != pdn_lower(b.at[i]))
			return false;
	return true;
}

bool pdn_text_is_like(struct pdn_text text, const char *string)
{
	return pdn_text_alike(text, pdn_text_of(string));
}

bool pdn_text_ends_like(struct pdn_text text, const char *suffix)
{
	return text.length >= strlen(suffix) &&
	       pdn_text_is_like(pdn_text_after(text, text.length - strlen(suffix)), suffix);
}

int pdn_text_compare(struct pdn_text a, struct pdn_text b)
{
	const size_t shared = a.length < b.length ? a.length : b.length;
	const int order = shared > 0 ? memcmp(a.at, b.at, shared) : 0;

	return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

struct pdn_text pdn_text_cut(struct pdn_text *rest, char separator)
{
	struct pdn_text head = {rest->at, 0};

	while (head.length < rest->length && head.at[head.length] != separator)
		head.length++;
	*rest = pdn_text_after(*rest, head.length + (head.length < rest->length));
	return head;
}

bool pdn_text_item(struct pdn_text *rest, struct pdn_text *item)
{
	if (rest->at == NULL)
		return false;

	const bool is_last = !pdn_text_has(*rest, ',');

	*item = pdn_text_trim(pdn_text_cut(rest, ','));
	if (is_last)
		rest->at = NULL;
	return true;
}

struct pdn_text pdn_text_word(struct pdn_text *rest)
{
	const struct pdn_text text = pdn_text_trim(*rest);
	struct pdn_text word = {text.at, 0};

	while (word.length < text.length && !pdn_is_space(text.at[word.length]))
		word.length++;
	*rest = pdn_text_trim(pdn_text_after(text, word.length));
	return word;
}

bool pdn_text_number(struct pdn_text text, uint64_t limit, uint64_t *number)
{
	uint64_t value = 0;

	if (text.length == 0 || text.length > 19)
		return false;
	for (size_t i = 0; i < text.length; i++) {
		if (!pdn_is_digit(text.at[i]))
			return false;
		value = value * 10 + (uint64_t)(text.at[i] - '0');
	}
	if (value > limit)
		return false;
	*number = value;
	return true;
}

/* Not by strtod, which obeys the locale and takes "nan", "1e5" and "0x10". */
bool pdn_text_decimal(struct pdn_text text, double *number)
{
	const bool has_sign = text.length > 0 && pdn_is_among(text.at[0], "+-");
	uint64_t value = 0;
	uint64_t scale = 1;
	unsigned digits = 0;
	bool has_point = false;

	for (size_t i = has_sign; i < text.length; i++) {
		if (text.at[i] == '.' && !has_point) {
			has_point = true;
			continue;
		}
		if (!pdn_is_digit(text.at[i]) || ++digits > PDN_NUMBER_DIGITS)
			return false;
		value = value * 10 + (unsigned)(text.at[i] - '0');
		scale *= has_point ? 10 : 1;
	}
	*number = (double)value / (double)scale * (has_sign && text.at[0] == '-' ? -1 : 1);
	return digits > 0;
}

int pdn_text_choice(struct pdn_text text, const char *choices)
{
	struct pdn_text rest = pdn_text_of(choices);

	for (int index = 0; rest.length > 0; index++)
		if (pdn_text_equal(pdn_text_cut(&rest, '|'), text))
			return index;
	return -1;
}

struct pdn_text pdn_choice_text(const char *choices, unsigned index)
{
	struct pdn_text rest = pdn_text_of(choices);

	while (index-- > 0)
		pdn_text_cut(&rest, '|');
	return pdn_text_cut(&rest, '|');
}

static unsigned least(unsigned a, unsigned b)
{
	return a < b ? a : b;
}

/* cost[i][j] is the distance between the first i bytes of a and the first j bytes of b. */
unsigned pdn_text_distance(struct pdn_text a, struct pdn_text b)
{
	uint8_t cost[DISTANCE_LENGTH_MAX + 1][DISTANCE_LENGTH_MAX + 1];

	a = pdn_text_clip(a, DISTANCE_LENGTH_MAX);
	b = pdn_text_clip(b, DISTANCE_LENGTH_MAX);
	for (size_t j = 0; j <= b.length; j++)
		cost[0][j] = (uint8_t)j;
	for (size_t i = 1; i <= a.length; i++) {
		cost[i][0] = (uint8_t)i;
		for (size_t j = 1; j <= b.length; j++) {
			unsigned best = cost[i - 1][j - 1] + (unsigned)(a.at[i - 1] != b.at[j - 1]);

			best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
			if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] &&
			    a.at[i - 2] == b.at[j - 1])
				best = least(best, cost[i - 2][j - 2] + 1U);
			cost[i][j] = (uint8_t)best;
		}
	}
	return cost[a.length][b.length];
}

size_t pdn_text_count(struct pdn_text text, char c)
{
	enum { BLOCK = 128 };
	size_t count = 0;

	/* Blocks of a fixed size are what a compiler turns into vector code. */
	for (; text.length >= BLOCK; text = pdn_text_after(text, BLOCK)) {
		uint8_t in_block = 0;

		for (size_t i = 0; i < BLOCK; i++)
			in_block = (uint8_t)(in_block + (text.at[i] == c));
		count += in_block;
	}
	for (size_t i = 0; i < text.length; i++)
		count += text.at[i] == c;
	return count;
}
