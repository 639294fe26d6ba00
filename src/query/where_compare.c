#include "query/where_compare.h"

#include "record/date.h"

/* Not by strtod, which obeys the locale and takes "nan", "1e5" and "0x10". */
bool pdn_read_decimal(struct pdn_text text, double *number)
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

bool pdn_texts_relate(struct pdn_text a, enum pdn_relation relation, struct pdn_text b)
{
	return pdn_numbers_relate(pdn_text_compare(a, b), relation, 0);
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
	struct pdn_date date;

	if (!pdn_date_known(text, &date))
		return false;
	days->first = pdn_date_first(date);
	date.year = (uint16_t)(date.year + open_years(text));
	days->last = pdn_date_last(date);
	return true;
}

bool pdn_days_relate(struct pdn_days date, enum pdn_relation relation, struct pdn_days period)
{
	const bool overlaps = date.first <= period.last && date.last >= period.first;
	const unsigned possible = (date.first < period.first ? PDN_LESS : 0U) |
				  (overlaps ? PDN_EQUAL : 0U) |
				  (date.last > period.last ? PDN_GREATER : 0U);

	return (possible & ~(unsigned)relation) == 0;
}
