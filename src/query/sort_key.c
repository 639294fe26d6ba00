#include "query/sort_key.h"

#include "base/utf8.h"
#include "record/date.h"

enum { ORDINAL_BYTES = 8, VALUE_COMPARED = 250 };

/* The first byte of a key, and those that stand within it. */
enum { KNOWN = 1, UNKNOWN = 2, END = 0, NEGATIVE = 1, NUMBER = '0' };

void pdn_put_ordinal(struct pdn_buffer *out, uint64_t number)
{
	unsigned char bytes[ORDINAL_BYTES];

	for (size_t i = ORDINAL_BYTES; i-- > 0; number >>= 8)
		bytes[i] = (unsigned char)number;
	pdn_put(out, bytes, sizeof bytes);
}

uint64_t pdn_take_ordinal(struct pdn_text *rest)
{
	uint64_t number = 0;

	for (size_t i = 0; i < ORDINAL_BYTES; i++)
		number = number << 8 | (unsigned char)rest->at[i];
	*rest = pdn_text_after(*rest, ORDINAL_BYTES);
	return number;
}

void pdn_put_field(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_ordinal(out, text.length);
	pdn_put_text(out, text);
}

struct pdn_text pdn_take_field(struct pdn_text *rest)
{
	const size_t length = (size_t)pdn_take_ordinal(rest);
	const struct pdn_text field = {rest->at, length};

	*rest = pdn_text_after(*rest, length);
	return field;
}

/* Letters without case or accents, and each run of digits by its value: 2 comes before 10. */
static void put_natural(struct pdn_buffer *out, struct pdn_text value)
{
	char bytes[VALUE_COMPARED * 4];
	struct pdn_buffer folded = {.data = bytes, .capacity = sizeof bytes};

	pdn_put_folded(&folded, pdn_text_clip(value, VALUE_COMPARED), ' ');
	for (const char *at = pdn_buffer_string(&folded); *at != '\0';) {
		if (!pdn_is_digit(*at)) {
			pdn_put_char(out, *at++);
			continue;
		}
		at += strspn(at, "0");

		const size_t digits = strspn(at, "0123456789");

		pdn_put_char(out, NUMBER);
		pdn_put_char(out, (char)digits);
		pdn_put(out, at, digits);
		at += digits;
	}
	pdn_put_char(out, END);
}

static bool names_date(const struct pdn_tag_query *tag)
{
	return tag->tag_id == PDN_TAG_DATE ||
	       (tag->name.length > 4 &&
		pdn_text_is_like(pdn_text_after(tag->name, tag->name.length - 4), "date"));
}

static bool put_value(struct pdn_buffer *out, const struct pdn_tag_query *tag,
		      struct pdn_text value)
{
	struct pdn_date date;
	uint64_t number;

	if (pdn_is_unknown(value))
		return false;
	if (names_date(tag)) {
		if (!pdn_date_known(value, &date))
			return false;
		pdn_put_ordinal(out, date.year * 10000U + date.month * 100U + date.day);
	} else if (value.at[0] == '-' &&
		   pdn_text_number(pdn_text_after(value, 1), UINT32_MAX, &number)) {
		pdn_put_char(out, NEGATIVE);
		pdn_put_ordinal(out, ~number);
	} else {
		put_natural(out, value);
	}
	return true;
}

void pdn_put_sort_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      const struct pdn_tag_query *tag, bool reverse)
{
	const size_t start = out->length;
	char digits[24];
	struct pdn_text value;

	if (tag->tag_id == PDN_TAG_PLY_COUNT)
		value = pdn_text_span(digits, pdn_spell_number(digits, replay->plies));
	else
		pdn_look_up(replay, tag, &value);
	pdn_put_char(out, KNOWN);
	if (!put_value(out, tag, value)) {
		out->length = start;
		pdn_put_char(out, UNKNOWN);
	}
	for (size_t i = start + 1; reverse && i < out->length; i++)
		out->data[i] = (char)~out->data[i];
}
