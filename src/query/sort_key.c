/*
 * Turns a value into a key, so that comparing bytes orders dates by day, numbers by value and text
 * without case or accents. The sorter can then spill to disk knowing nothing of games.
 *
 * No key is a prefix of another: text ends in END, a run of digits has its length before it, and
 * the rest have a fixed size. So the keys of several fields can be joined, and inverting the bytes
 * of one reverses its order exactly, even for "Cup" and "Cup final". The first byte, KNOWN or
 * UNKNOWN, is never inverted, which keeps games without the value last in either direction.
 */
#include "query/sort_key.h"

#include "base/utf8.h"
#include "io/sorter.h"
#include "record/date.h"

enum { VALUE_COMPARED = 250 };

/* The first byte of a key, and those that stand within it. */
enum { KNOWN = 1, UNKNOWN = 2, END = 0, NEGATIVE = 1, NUMBER = '0' };

void pdn_put_natural_key(struct pdn_buffer *out, struct pdn_text value)
{
	char bytes[VALUE_COMPARED * 4];
	struct pdn_buffer folded = pdn_buffer_fixed(bytes, sizeof bytes);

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

static bool put_value(struct pdn_buffer *out, struct pdn_game *game,
		      const struct pdn_tag_query *tag, struct pdn_text value)
{
	struct pdn_date date;
	uint64_t number;

	if (pdn_is_unknown(value))
		return false;
	if (pdn_tag_is_date(tag)) {
		if (!pdn_date_known(value, &date))
			return false;
		pdn_note_date_doubt(game, date);
		date = pdn_date_under(date, game->date_order);
		pdn_put_ordinal(out, date.year * 10000U + date.month * 100U + date.day);
	} else if (value.at[0] == '-' &&
		   pdn_text_number(pdn_text_after(value, 1), UINT32_MAX, &number)) {
		pdn_put_char(out, NEGATIVE);
		pdn_put_ordinal(out, ~number);
	} else {
		pdn_put_natural_key(out, value);
	}
	return true;
}

/* Inverts the key that begins at start, but for its first byte. */
static void invert(struct pdn_buffer *out, size_t start)
{
	for (size_t i = start + 1; i < out->length; i++)
		out->data[i] = (char)~out->data[i];
}

static void put_key(struct pdn_buffer *out, struct pdn_game *game, const struct pdn_tag_query *tag,
		    struct pdn_text value)
{
	const size_t start = out->length;

	pdn_put_char(out, KNOWN);
	if (!put_value(out, game, tag, value)) {
		out->length = start;
		pdn_put_char(out, UNKNOWN);
	}
}

void pdn_put_sort_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      const struct pdn_tag_query *tag, bool reverse)
{
	const size_t start = out->length;
	struct pdn_text value;

	pdn_tag_value(replay, tag, &value);
	put_key(out, replay->game, tag, value);
	if (reverse)
		invert(out, start);
}

void pdn_put_field_key(struct pdn_buffer *out, struct pdn_subject *game,
		       const struct pdn_field *field, bool reverse)
{
	const size_t start = out->length;
	const struct pdn_value value = pdn_field_value(field, game);

	if (value.kind == PDN_VALUE_NUMBER || value.kind == PDN_VALUE_FLAG) {
		pdn_put_char(out, KNOWN);
		pdn_put_number_key(out, value.number);
	} else {
		put_key(out, game->replay->game, &field->tag, value.text);
	}
	if (reverse != field->descending)
		invert(out, start);
}
