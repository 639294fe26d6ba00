/* How the values in a query compare: as numbers, as dates or as text. */
#ifndef PDN_QUERY_WHERE_COMPARE_H
#define PDN_QUERY_WHERE_COMPARE_H

#include "record/game.h"

/* A double holds any number of this many digits exactly enough to tell it from the next. */
enum { PDN_NUMBER_DIGITS = 15 };

/* Each but the first three is a set of those. */
enum pdn_relation {
	PDN_LESS = 1,
	PDN_EQUAL = 2,
	PDN_GREATER = 4,
	PDN_AT_MOST = PDN_LESS | PDN_EQUAL,
	PDN_UNEQUAL = PDN_LESS | PDN_GREATER,
	PDN_AT_LEAST = PDN_EQUAL | PDN_GREATER,
};

/* Reads a text that is nothing but digits, perhaps with a sign and a decimal point. */
bool pdn_read_decimal(struct pdn_text text, double *number);

static inline bool pdn_numbers_relate(double a, enum pdn_relation relation, double b)
{
	return relation & (a < b ? PDN_LESS : a > b ? PDN_GREATER : PDN_EQUAL);
}

/* Appends a text without what the flags ignore. They are of enum pdn_regex_flag. */
void pdn_put_comparable(struct pdn_buffer *out, struct pdn_text text, unsigned flags);

/* Whether a list, with commas between its items, has this item or is just this text. */
bool pdn_list_has(struct pdn_text list, struct pdn_text item);

/* A date, and the same date in the last year that it may mean, as 1979 is for "197?". */
struct pdn_days {
	struct pdn_date first;
	struct pdn_date last;
};

/* False if the text gives no year. */
bool pdn_read_days(struct pdn_text text, struct pdn_days *days);

/*
 * Whether it holds whichever of its days the game's date means. Within the period counts as equal.
 * If the answer depends on whether day or month comes first, the game notes that.
 */
bool pdn_days_relate(struct pdn_game *game, struct pdn_days date, enum pdn_relation relation,
		     struct pdn_days period);

#endif
