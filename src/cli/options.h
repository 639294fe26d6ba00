/* The option parser, and --help. Unlike getopt_long, the parser refuses an abbreviated name. */
#ifndef PDN_CLI_OPTIONS_H
#define PDN_CLI_OPTIONS_H

#include "cli/state.h"

/* The heading under which --help lists an option. */
enum cli_group { CLI_OWN, CLI_OUTPUT, CLI_INPUT, CLI_GENERAL, CLI_GROUPS };

/* A table of options ends with one that has no help. Each sets one of the four targets. */
struct cli_option {
	char letter;	      /* or NUL */
	const char *name;     /* without its dashes */
	const char *argument; /* its name in the help, or choices as in "x|y"; null for a flag */
	const char *help;
	enum cli_group group;
	enum cli_shared only_with; /* the command has the option only if it asks for this */

	bool *flag;
	const char **value;	   /* the last argument given */
	struct cli_choice *choice; /* likewise, and the argument must be one of the choices */
	struct cli_uses *uses;	   /* gains every use; options share it to keep their order */
};

/* The command's own table, and the shared one. An own name or letter hides a shared one. */
enum { CLI_OPTION_TABLES = 2 };

/* Sets the options' targets and moves the operands to argv + 1. Returns their number, or exits. */
size_t cli_read_options(const struct cli_tool *tool,
			const struct cli_option *const tables[CLI_OPTION_TABLES], int argc,
			char **argv);

void cli_put_help(struct pdn_buffer *out, const struct cli_tool *tool,
		  const struct cli_option *const tables[CLI_OPTION_TABLES]);

#endif
