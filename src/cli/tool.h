/* What every command includes: its first and last calls, options, messages and the output. */
#ifndef PDN_CLI_TOOL_H
#define PDN_CLI_TOOL_H

#include "cli/arguments.h"
#include "cli/fields.h"
#include "cli/main_output.h"
#include "cli/messages.h"
#include "cli/protect.h"

/*
 * Fills a zeroed tool from the command's own options and the shared ones that it asks for. Exits
 * after --help, --version or a mistake.
 */
void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv);

/* Finishes and closes the output if it is open, frees the tool and returns the exit status. */
int cli_finish(struct cli_tool *tool);

#endif
