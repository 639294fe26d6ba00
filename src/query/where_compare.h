/* How the values in a query compare: as numbers, as dates or as text. */
#ifndef PDN_QUERY_WHERE_COMPARE_H
#define PDN_QUERY_WHERE_COMPARE_H

#include "base/text.h"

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

bool pdn_texts_relate(struct pdn_text a, enum pdn_relation relation, struct pdn_text b);

/* The first and the last day that a date may mean, as numbers that order them. */
struct pdn_days {
	uint32_t first;
	uint32_t last;
};

/* False if the text gives no year. */
bool pdn_read_days(struct pdn_text text, struct pdn_days *days);

/* Whether it holds whichever of its days the date means. Within the period counts as equal. */
bool pdn_days_relate(struct pdn_days date, enum pdn_relation relation, struct pdn_days period);

#endif
