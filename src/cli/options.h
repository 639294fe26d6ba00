/* The option parser. Unlike getopt_long, it refuses an abbreviated name. */
#ifndef PDN_CLI_OPTIONS_H
#define PDN_CLI_OPTIONS_H

#include "cli/tool.h"

enum { CLI_OPTION_TABLES = 3 };

/* Sets the options' targets and moves the operands to argv + 1. Returns their number. */
size_t cli_read_options(const struct cli_tool *tool,
			const struct cli_option *const tables[CLI_OPTION_TABLES], int argc,
			char **argv);

void cli_put_help(struct pdn_buffer *out, const struct cli_command *command,
		  const struct cli_option *const tables[CLI_OPTION_TABLES]);

#endif
