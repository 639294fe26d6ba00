/* Dates in the spellings that records use. */
#ifndef PDN_RECORD_DATE_H
#define PDN_RECORD_DATE_H

#include "base/buffer.h"

/* Zero stands for a part that is unknown. */
struct pdn_date {
	uint16_t year;
	uint8_t month;
	uint8_t day;
	bool two_ways; /* day and month could change places */
};

enum pdn_date_status {
	PDN_DATE_EXACT,
	PDN_DATE_TWO_WAYS,   /* day and month could change places; the day is taken to be first */
	PDN_DATE_ROUGH,	     /* the text says more, as a range does; this is its first date */
	PDN_DATE_IMPOSSIBLE, /* no calendar has the day; the year is kept */
	PDN_DATE_UNREADABLE,
};

/* How to take a date that can be read in two ways. */
enum pdn_date_order { PDN_ORDER_OPEN, PDN_DAY_FIRST, PDN_MONTH_FIRST };

enum pdn_date_status pdn_date_read(struct pdn_text text, struct pdn_date *date);

/* Whether the text gives at least a year. */
static inline bool pdn_date_known(struct pdn_text text, struct pdn_date *date)
{
	return pdn_date_read(text, date) != PDN_DATE_UNREADABLE && date->year != 0;
}

/* The other reading of a date that has two. */
static inline struct pdn_date pdn_date_turned(struct pdn_date date)
{
	return date.two_ways ? (struct pdn_date){date.year, date.day, date.month, true} : date;
}

/* A date as it was read, taken in that order. It keeps two ways only if the order is open. */
static inline struct pdn_date pdn_date_under(struct pdn_date date, enum pdn_date_order order)
{
	if (order == PDN_MONTH_FIRST)
		date = pdn_date_turned(date);
	date.two_ways &= order == PDN_ORDER_OPEN;
	return date;
}

struct pdn_game;
struct pdn_tag;

/* The tag that dates a game, or null: Date, or UTCDate if Date says nothing. And its value. */
const struct pdn_tag *pdn_game_date_tag(const struct pdn_game *game);
struct pdn_text pdn_game_date(const struct pdn_game *game);

/* The year of the game's date, or zero. */
uint16_t pdn_game_year(const struct pdn_game *game);

/*
 * Call this when an answer would differ with the other reading of a date. If the date has two and
 * no order is given, the game remembers the date, so that the command can warn.
 */
void pdn_note_date_doubt(struct pdn_game *game, struct pdn_date date);

/* Appends a date as YYYY.MM.DD, with question marks for what is unknown. */
void pdn_put_date(struct pdn_buffer *out, struct pdn_date date);

/* Appends YYYY.MM.DD if the text has one reading in the order, else the text. Returns the date. */
struct pdn_date pdn_put_date_key(struct pdn_buffer *out, struct pdn_text text,
				 enum pdn_date_order order);

/* Whether the text has the form YYYY.MM.DD, whatever its numbers. */
bool pdn_is_standard_date(struct pdn_text text);

/* How much a date says: zero if it is unknown, and most for a day that can be read in one way. */
unsigned pdn_date_precision(struct pdn_text text);

/* The least precision of a date that gives the year, or the day. */
enum { PDN_YEAR_PRECISION = 3, PDN_DAY_PRECISION = 5 };

/* Whether two dates can be seen to allow the same day. An unknown one allows any. */
bool pdn_dates_agree_under(struct pdn_text a, struct pdn_text b, enum pdn_date_order order);

static inline bool pdn_dates_agree(struct pdn_text a, struct pdn_text b)
{
	return pdn_dates_agree_under(a, b, PDN_ORDER_OPEN);
}

/* Numbers that order dates: of the first day that a date may mean, and of the last. */
static inline uint32_t pdn_date_first(struct pdn_date date)
{
	return date.year * 10000U + (date.month != 0 ? date.month : 1U) * 100U +
	       (date.day != 0 ? date.day : 1U);
}

static inline uint32_t pdn_date_last(struct pdn_date date)
{
	return date.year * 10000U + (date.month != 0 ? date.month : 12U) * 100U +
	       (date.day != 0 ? date.day : 31U);
}

#endif
