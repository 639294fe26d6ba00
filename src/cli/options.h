/* The option parser. Unlike getopt_long, it refuses an abbreviated name. */
#ifndef PDN_CLI_OPTIONS_H
#define PDN_CLI_OPTIONS_H

#include "cli/tool.h"

enum { PDN_OPTION_TABLES = 3 };

/* Sets the options' targets and moves the operands to argv + 1. Returns their number. */
size_t pdn_read_options(const struct pdn_tool *tool,
			const struct pdn_option *const tables[PDN_OPTION_TABLES], int argc,
			char **argv);

void pdn_put_help(struct pdn_buffer *out, const struct pdn_command *command,
		  const struct pdn_option *const tables[PDN_OPTION_TABLES]);

#endif
