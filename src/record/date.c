/*
 * Reads dates as people write them: 1999.05.12, 12-5-1999, May 12th 1999, 12 мая 1999, 1952-53. The
 * text is split into numbers and names of months, four digits are taken for the year, and the two
 * parts next to it for the day and the month. The status says how sure that is, so that no caller
 * has to treat a guess as a fact.
 */
#include "record/date.h"

#include "base/utf8.h"
#include "record/game.h"

enum { PARTS_MAX = 8, WORD_MAX = 24 };

enum part_kind { YEAR, NUMBER, MONTH_NAME };

struct parts {
	struct {
		enum part_kind kind;
		unsigned value;
	} part[PARTS_MAX];
	size_t count;
	bool more;     /* there is text that is none of these */
	bool has_word; /* some of that text is a word */
};

/* In the languages that tags are read in, folded. Three letters or more of one will do. */
static const char *const month_names[] = {
	"january januari janvier gennaio enero janeiro styczen stycznia leden ledna январь января",
	"february februari fevrier febbraio febrero fevereiro luty lutego unora февраль февраля",
	"march maart mrt mars marzo marco marzec marca brezen brezna марта",
	"april avril aprile abril kwiecien kwietnia duben dubna апрель апреля",
	"may mei maio maggio mayo maja kveten kvetna май маи мая",
	"june juni juin giugno junio junho czerwiec czerwca cerven cervna июнь июня",
	"july juli juillet luglio julio julho lipiec lipca cervenec cervence июль июля",
	"august augustus aout agosto sierpien sierpnia srpen srpna августа",
	("september septembre settembre septiembre setembro wrzesien wrzesnia zari "
	 "сентябрь сентября"),
	"october oktober octobre ottobre octubre outubro pazdziernika rijen rijna октябрь октября",
	"november novembre noviembre novembro listopada listopadu ноябрь ноября",
	("december decembre dicembre dezember diciembre dezembro grudzien grudnia prosinec "
	 "prosince декабрь декабря"),
};

/* Words that add nothing to a date. */
static const char fillers[] = "st|nd|rd|th|er|of|de|r|г|года|monday|tuesday|wednesday|thursday|"
			      "friday|saturday|sunday|mon|tue|wed|thu|fri|sat|sun";

static unsigned month_named(struct pdn_text word)
{
	for (unsigned month = 0; pdn_utf8_width(word) >= 3 && month < 12; month++)
		for (struct pdn_text rest = pdn_text_of(month_names[month]); rest.length > 0;) {
			const struct pdn_text name = pdn_text_word(&rest);

			if (name.length >= word.length &&
			    memcmp(name.at, word.at, word.length) == 0)
				return month + 1;
		}
	return (unsigned)(1 + pdn_text_choice(word, "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii"));
}

static void add_part(struct parts *parts, enum part_kind kind, uint64_t value)
{
	if (parts->count == PARTS_MAX) {
		parts->more = true;
		return;
	}
	parts->part[parts->count].kind = kind;
	parts->part[parts->count++].value = (unsigned)value;
}

static void add_digits(struct parts *parts, struct pdn_text digits)
{
	uint64_t value = 0;

	if (!pdn_text_number(digits, 99999999, &value)) {
		/* "19??" orders as 1900, but is not that year. */
		for (size_t i = 0; i < digits.length && digits.length == 4; i++)
			value = value * 10 +
				(digits.at[i] == '?' ? 0 : (unsigned)(digits.at[i] - '0'));
		parts->more |= !pdn_is_unknown(digits);
	}
	if (digits.length == 8) {
		add_part(parts, YEAR, value / 10000);
		add_part(parts, NUMBER, value / 100 % 100);
		add_part(parts, NUMBER, value % 100);
	} else if (digits.length == 4 || digits.length <= 2) {
		add_part(parts, digits.length == 4 ? YEAR : NUMBER, value);
	} else {
		parts->more = true;
	}
}

static void add_word(struct parts *parts, struct pdn_text word)
{
	char bytes[WORD_MAX * 4];
	struct pdn_buffer folded = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_folded(&folded, pdn_text_clip(word, WORD_MAX), '\0');

	const unsigned month = month_named(pdn_buffer_text(&folded));

	if (month != 0)
		add_part(parts, MONTH_NAME, month);
	else if (pdn_text_choice(pdn_buffer_text(&folded), fillers) < 0)
		parts->more = parts->has_word = true;
}

static bool is_numeral(char c)
{
	return pdn_is_digit(c) || c == '?';
}

static void split(struct pdn_text text, struct parts *parts)
{
	const char *const end = pdn_text_end(text);

	for (const char *at = text.at; at < end;) {
		const char *const start = at;

		while (at < end && is_numeral(*at))
			at++;
		if (at > start) {
			add_digits(parts, pdn_text_span(start, at));
			continue;
		}
		while (at < end && (pdn_is_letter(*at) || !pdn_is_ascii(*at)))
			at++;
		if (at > start)
			add_word(parts, pdn_text_span(start, at));
		else
			parts->more |= !pdn_is_among(*at++, ".-/, ");
	}
}

static bool exists(struct pdn_date date)
{
	static const uint8_t days[] = {31, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	const bool leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);

	return date.month <= 12 && date.day <= days[date.month] - (date.month == 2 && !leap);
}

/* Reads the day and month from count parts, starting at first, that stand beside the year. */
static enum pdn_date_status read_day(const struct parts *parts, size_t first, size_t count,
				     bool year_first, struct pdn_date *date)
{
	if (count == 0)
		return PDN_DATE_EXACT;

	const unsigned a = parts->part[first].value;
	const unsigned b = count > 1 ? parts->part[first + 1].value : 0;
	const bool a_named = parts->part[first].kind == MONTH_NAME;
	const bool b_named = count > 1 && parts->part[first + 1].kind == MONTH_NAME;
	const bool month_first = count == 1 || a_named || (!b_named && (year_first || b > 12));

	date->month = (uint8_t)(month_first ? a : b);
	date->day = (uint8_t)(month_first ? b : a);
	if (!exists(*date)) {
		date->month = date->day = 0;
		return PDN_DATE_IMPOSSIBLE;
	}
	date->two_ways = !month_first && !b_named && a <= 12 && a != b && a != 0;
	return date->two_ways ? PDN_DATE_TWO_WAYS : PDN_DATE_EXACT;
}

enum pdn_date_status pdn_date_read(struct pdn_text text, struct pdn_date *date)
{
	struct parts parts = {.count = 0};
	size_t year = 0;
	size_t count = 0;

	*date = (struct pdn_date){0};
	if (pdn_is_unknown(text))
		return PDN_DATE_EXACT;
	split(text, &parts);
	while (year < parts.count && parts.part[year].kind != YEAR)
		year++;
	if (year == parts.count)
		return PDN_DATE_UNREADABLE;
	date->year = (uint16_t)parts.part[year].value;
	if (year > 0)
		count = year < 2 ? year : 2;
	while (year == 0 && count < 2 && count + 1 < parts.count &&
	       parts.part[count + 1].kind != YEAR)
		count++;
	/* The word in "5 Frimaire 1801" may be the month, and then 5 is not. */
	if (year == 1 && parts.has_word && parts.part[0].kind == NUMBER)
		return PDN_DATE_ROUGH;
	/* A season such as 2007/08 or 1952-53. */
	if (year == 0 && parts.count == 2 && !pdn_text_has(text, '.') &&
	    parts.part[1].kind == NUMBER && parts.part[1].value == (date->year + 1U) % 100)
		return PDN_DATE_ROUGH;

	const enum pdn_date_status status =
		read_day(&parts, year > 0 ? year - count : 1, count, year == 0, date);

	return status != PDN_DATE_IMPOSSIBLE && (parts.more || parts.count > count + 1)
		       ? PDN_DATE_ROUGH
		       : status;
}

const struct pdn_tag *pdn_game_date_tag(const struct pdn_game *game)
{
	const bool lacking = pdn_is_unknown(pdn_game_value(game, PDN_TAG_DATE));

	for (uint32_t i = 0; lacking && i < game->tag_count; i++)
		if (pdn_text_is_like(game->tags[i].name, "UTCDate") &&
		    !pdn_is_unknown(game->tags[i].value))
			return &game->tags[i];
	return pdn_game_tag(game, PDN_TAG_DATE);
}

struct pdn_text pdn_game_date(const struct pdn_game *game)
{
	const struct pdn_tag *const tag = pdn_game_date_tag(game);

	return tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");
}

uint16_t pdn_game_year(const struct pdn_game *game)
{
	struct pdn_date date;

	return pdn_date_known(pdn_game_date(game), &date) ? date.year : 0;
}

void pdn_note_date_doubt(struct pdn_game *game, struct pdn_date date)
{
	if (date.two_ways && game->date_order == PDN_ORDER_OPEN)
		game->date_doubt = date;
}

static void put_part(struct pdn_buffer *out, unsigned value, unsigned width)
{
	char digits[4];

	for (unsigned i = width, rest = value; i > 0; rest /= 10)
		digits[--i] = (char)(value != 0 ? '0' + rest % 10 : '?');
	pdn_put(out, digits, width);
}

void pdn_put_date(struct pdn_buffer *out, struct pdn_date date)
{
	put_part(out, date.year, 4);
	pdn_put_char(out, '.');
	put_part(out, date.month, 2);
	pdn_put_char(out, '.');
	put_part(out, date.day, 2);
}

struct pdn_date pdn_put_date_key(struct pdn_buffer *out, struct pdn_text text,
				 enum pdn_date_order order)
{
	struct pdn_date date;
	const enum pdn_date_status status = pdn_date_read(text, &date);

	date = pdn_date_under(date, order);
	if (status <= PDN_DATE_TWO_WAYS && date.year != 0 && !date.two_ways)
		pdn_put_date(out, date);
	else
		pdn_put_text(out, text);
	return date;
}

bool pdn_is_standard_date(struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++)
		if (i == 4 || i == 7 ? text.at[i] != '.' : !is_numeral(text.at[i]))
			return false;
	return text.length == 10;
}

/* As in "19??" or "????.05.12". */
static bool lacks_year_digits(struct pdn_text text)
{
	return pdn_text_has(pdn_text_clip(text, 4), '?') &&
	       (text.length == 4 || pdn_is_standard_date(text));
}

unsigned pdn_date_precision(struct pdn_text text)
{
	struct pdn_date date;
	const enum pdn_date_status status = pdn_date_read(text, &date);

	if (pdn_is_unknown(text))
		return 0;
	if (date.year == 0)
		return 1;
	if (lacks_year_digits(text))
		return 2;
	if (date.month == 0)
		return PDN_YEAR_PRECISION;
	if (date.day == 0 || status == PDN_DATE_ROUGH)
		return 4;
	return PDN_DAY_PRECISION + (status != PDN_DATE_TWO_WAYS);
}

static bool digits_agree(struct pdn_text a, struct pdn_text b)
{
	for (size_t i = 0; i < a.length && i < b.length; i++)
		if (a.at[i] != b.at[i] && a.at[i] != '?' && b.at[i] != '?')
			return false;
	return true;
}

static bool parts_agree(unsigned a, unsigned b)
{
	return a == b || a == 0 || b == 0;
}

bool pdn_dates_agree_under(struct pdn_text a, struct pdn_text b, enum pdn_date_order order)
{
	struct pdn_date one;
	struct pdn_date other;

	if (pdn_is_unknown(a) || pdn_is_unknown(b) || pdn_text_alike(a, b))
		return true;
	if (lacks_year_digits(a) || lacks_year_digits(b) ||
	    (pdn_is_standard_date(a) && pdn_is_standard_date(b)))
		return digits_agree(a, b);

	const enum pdn_date_status first = pdn_date_read(a, &one);
	const enum pdn_date_status second = pdn_date_read(b, &other);

	if (first >= PDN_DATE_IMPOSSIBLE || second >= PDN_DATE_IMPOSSIBLE || one.year != other.year)
		return false;
	one = pdn_date_under(one, order);
	other = pdn_date_under(other, order);
	if (parts_agree(one.month, other.month) && parts_agree(one.day, other.day))
		return true;
	/*
	 * Dates that both have two readings are read alike, so only a lone one may be turned round.
	 */
	return one.two_ways != other.two_ways && parts_agree(one.month, other.day) &&
	       parts_agree(one.day, other.month);
}
