/* The options of pdn-grep that select games, each compiled to a query as --where is. */
#ifndef PDN_QUERY_WHERE_OPTIONS_H
#define PDN_QUERY_WHERE_OPTIONS_H

#include "query/where.h"
#include "record/date.h"

/* The cheapest to test come first. */
enum pdn_condition {
	PDN_IF_GAMES,
	PDN_IF_DATE,
	PDN_IF_TAG,
	PDN_IF_PLAYER,
	PDN_IF_COMMENT,
	PDN_IF_WINNER,
	PDN_IF_LOSER,
	PDN_IF_PLIES,
	PDN_IF_OPENING,
	PDN_IF_POSITION,
	PDN_IF_PATTERN,
	PDN_IF_MATERIAL,
	PDN_CONDITIONS
};

struct pdn_condition_settings {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* whose board a FEN must suit; null for any */
	unsigned regex_flags;		   /* of enum pdn_regex_flag */
	enum pdn_date_order date_order;
	bool either_colour;
};

/* As pdn_where_compile, for the argument of an option: "3,7-9" for PDN_IF_GAMES. */
struct pdn_where *pdn_where_of_option(enum pdn_condition condition, const char *text,
				      const struct pdn_condition_settings *settings,
				      struct pdn_error *error);

#endif
