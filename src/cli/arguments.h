/* The values of options. */
#ifndef PDN_CLI_ARGUMENTS_H
#define PDN_CLI_ARGUMENTS_H

#include "cli/state.h"
#include "query/position_query.h"
#include "record/date.h"

/* An option's argument, or an exit if it is wrong. A null argument is the first choice. */
unsigned cli_choice(const struct cli_tool *tool, const char *option, const char *argument,
		    const char *choices);
uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most);

/* Likewise for bytes, as in 64M. A bare number has the given unit: b, k, m or g. */
size_t cli_size(const struct cli_tool *tool, const char *option, const char *argument,
		char bare_unit);

/* Likewise for --date-order, which is open if it is not given. */
static inline enum pdn_date_order cli_date_order(const struct cli_tool *tool, const char *argument)
{
	if (argument == NULL)
		return PDN_ORDER_OPEN;
	return cli_choice(tool, "--date-order", argument, "dmy|mdy") == 0 ? PDN_DAY_FIRST
									  : PDN_MONTH_FIRST;
}

/*
 * Warns that an answer depends on the order of day and month in this date, unless its year is 0 or
 * that has been said. The entry is the game that has the date, or null.
 */
void cli_warn_of_date(struct cli_tool *tool, const struct pdn_entry *entry, struct pdn_date date);

/* As cli_choice. The FEN must suit the variant, if one is named, or else some known one. */
struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument);
const struct pdn_variant *cli_variant(const struct cli_tool *tool, const char *name);

/* Exits if the FEN of an option has suited none of the games. */
void cli_demand_fit(const struct cli_tool *tool, const char *option,
		    const struct pdn_fen_trial *trial);

/* The arguments that a list has gathered. */
static inline size_t cli_argument_count(const struct pdn_buffer *list)
{
	return list->length / sizeof(const char *);
}

static inline const char *cli_argument(const struct pdn_buffer *list, size_t index)
{
	return ((const char *const *)(const void *)list->data)[index];
}

#endif
