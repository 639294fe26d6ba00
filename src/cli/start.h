/* A command's first and last calls. */
#ifndef PDN_CLI_START_H
#define PDN_CLI_START_H

#include "cli/options.h"
#include "cli/state.h"

/*
 * Reads the options: the command's own, those that all share, and perhaps -j, --date-order and
 * --line-buffered. It exits after --help, --version or a mistake.
 */
void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv);

/* Finishes and closes the output if it is open, frees the tool and returns the exit status. */
int cli_finish(struct cli_tool *tool);

#endif
