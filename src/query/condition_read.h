/* Reads a condition from the text in which a user gives it. */
#ifndef PDN_QUERY_CONDITION_READ_H
#define PDN_QUERY_CONDITION_READ_H

#include "query/condition.h"

struct pdn_condition_options {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* whose board a FEN must suit; null for any */
	unsigned regex_flags;		   /* of enum pdn_regex_flag */
	enum pdn_date_order date_order;
	bool either_colour;
};

/*
 * The text must outlive the condition. On failure there is nothing to free, and for malformed text
 * error->where is the offset of the mistake.
 */
bool pdn_condition_read(struct pdn_condition *condition, enum pdn_condition_kind kind,
			const char *text, const struct pdn_condition_options *options,
			struct pdn_error *error);

#endif
