/* The outputs that a command refuses: one that would destroy an input, or bear a false name. */
#ifndef PDN_CLI_PROTECT_H
#define PDN_CLI_PROTECT_H

#include "cli/state.h"

/* Exits if the ending of an output's name, which may be null, promises another kind of output. */
void cli_demand_ending(const struct cli_tool *tool, const char *name, unsigned kinds);

struct stat;

/* Whether the output is a regular file that exists. */
bool cli_stat_output(const struct cli_tool *tool, struct stat *output);

/* Exits if the output is the file, which may be null. The message calls it what. */
void cli_protect_file(const struct cli_tool *tool, const char *file, const char *what);

/*
 * The one test before an input is replaced: exits if the output is this input, of which something
 * would be lost. The loss completes "not replaced, since ", and ends with the cure.
 */
void cli_protect_only_copy(const struct cli_tool *tool, const char *file, const char *loss);

/* If games are to replace an input, finds its form; or exits if no output can have that form. */
void cli_find_replaced_form(struct cli_tool *tool);

/*
 * Whether the output, which must be open if it has a name, is to replace an input. It exits if the
 * output would be added to an input. It also exits in place of returning true if unfit is not null:
 * that names, for the message, an output which cannot stand in for the games. After true, the
 * output is not committed if the input changes meanwhile.
 */
bool cli_protect_inputs(struct cli_tool *tool, const char *unfit);

#endif
