/*
 * Reads and compares the texts and dates of a query. A date stands for all the days that
 * it may mean, as "197?" does for ten years, and a relation holds only if it holds for each day.
 */
#include "base/utf8.h"
#include "query/where_tree.h"

#include <utf8proc.h>

/* By way of the capital, so that both forms of the Greek sigma come out the same. */
static uint32_t without_case(uint32_t character)
{
	return (uint32_t)utf8proc_tolower(utf8proc_toupper((utf8proc_int32_t)character));
}

void pdn_put_comparable(struct pdn_buffer *out, struct pdn_text text, unsigned flags)
{
	struct pdn_buffer plain = {0};

	if (flags & PDN_IGNORE_ACCENTS && pdn_ascii_prefix(text) < text.length) {
		pdn_put_unaccented(&plain, text);
		text = pdn_buffer_text(&plain);
	}
	while (text.length > 0) {
		uint32_t character;

		text = pdn_text_after(text, pdn_utf8_next(text, &character));
		pdn_put_utf8(out, flags & PDN_IGNORE_CASE ? without_case(character) : character);
	}
	pdn_buffer_free_scratch(&plain, out);
}

/* How many years "197?" or "19??" may lie after the first that it allows. */
static unsigned open_years(struct pdn_text text)
{
	unsigned years = 0;

	if (text.length < 4 || !pdn_is_digit(text.at[0]) || !pdn_is_digit(text.at[1]))
		return 0;
	for (size_t i = 3; text.at[i] == '?'; i--)
		years = years * 10 + 9;
	return years;
}

bool pdn_read_days(struct pdn_text text, struct pdn_days *days)
{
	if (!pdn_date_known(text, &days->first))
		return false;
	days->last = days->first;
	days->last.year = (uint16_t)(days->last.year + open_years(text));
	return true;
}

static bool relate_under(struct pdn_days date, enum pdn_relation relation, struct pdn_days period,
			 enum pdn_date_order order)
{
	const uint32_t first = pdn_date_first(pdn_date_under(date.first, order));
	const uint32_t last = pdn_date_last(pdn_date_under(date.last, order));
	const uint32_t from = pdn_date_first(pdn_date_under(period.first, order));
	const uint32_t to = pdn_date_last(pdn_date_under(period.last, order));
	const unsigned possible = (first < from ? PDN_LESS : 0U) |
				  (first <= to && last >= from ? PDN_EQUAL : 0U) |
				  (last > to ? PDN_GREATER : 0U);

	return (possible & ~(unsigned)relation) == 0;
}

bool pdn_days_relate(struct pdn_game *game, struct pdn_days date, enum pdn_relation relation,
		     struct pdn_days period)
{
	const bool holds = relate_under(date, relation, period, game->date_order);
	const struct pdn_date open = date.first.two_ways     ? date.first
				     : period.first.two_ways ? period.first
							     : period.last;

	if (open.two_ways && holds != relate_under(date, relation, period, PDN_MONTH_FIRST))
		pdn_note_date_doubt(game, open);
	return holds;
}
