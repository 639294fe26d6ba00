/* The values of options. */
#ifndef PDN_CLI_ARGUMENTS_H
#define PDN_CLI_ARGUMENTS_H

#include "cli/options.h"
#include "query/position_query.h"
#include "record/date.h"

/* An option's argument as a number, or an exit if it is wrong. */
uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most);

/* Likewise for bytes, as in 64M. A bare number has the given unit: b, k, m or g. */
size_t cli_size(const struct cli_tool *tool, const char *option, const char *argument,
		char bare_unit);

/*
 * Warns that an answer depends on the order of day and month in this date, unless its year is 0 or
 * that has been said. The entry is the game that has the date, or null.
 */
void cli_warn_of_date(struct cli_tool *tool, const struct pdn_entry *entry, struct pdn_date date);

/* Exits unless the FEN suits the variant, if one is named, or else some known variant. */
struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument);

/* Exits if the FEN of an option has suited none of the games. */
void cli_demand_fit(const struct cli_tool *tool, const char *option, const struct pdn_fen_fit *fit);

/*
 * Calls take for each comma-separated item of each use of an option, and frees the uses. A list may
 * end in a comma. If take returns a reason, this exits with that and a caret under the item.
 */
void cli_read_lists(const struct cli_tool *tool, const char *option, struct cli_uses *uses,
		    const char *(*take)(void *context, struct pdn_text item), void *context);

#endif
