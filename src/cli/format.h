/* The format of the output, from an option or from the name of -o. */
#ifndef PDN_CLI_FORMAT_H
#define PDN_CLI_FORMAT_H

#include "cli/state.h"
#include "write/table.h"
#include "write/writers.h"

/*
 * How games are to be written, before the command adds its own options. The format is that of --to,
 * which may be null; else that of an input which is replaced; else what the output's name implies.
 * Exits if it is wrong.
 */
struct pdn_write_options cli_write_options(struct cli_tool *tool, const char *to);

/* The option --format, which may be null, or else what the output's name implies. */
enum pdn_table_format cli_table_format(struct cli_tool *tool, const char *format);

/* Writes a table that is complete, aligning it if it is text; and empties it. */
void cli_write_table(struct cli_tool *tool, const struct pdn_table *table);

#endif
