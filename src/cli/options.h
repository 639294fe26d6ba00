/* The option parser. Unlike getopt_long, it refuses an abbreviated name. */
#ifndef PDN_CLI_OPTIONS_H
#define PDN_CLI_OPTIONS_H

#include "cli/state.h"

/* A table of options ends with one that has no help. Each sets one of the four targets. */
struct cli_option {
	char letter;	      /* or NUL */
	const char *name;     /* without its dashes */
	const char *argument; /* its name in the help; null for a flag */
	const char *help;
	bool *flag;
	const char **value;	 /* the last one given */
	struct pdn_buffer *list; /* gains a const char * for each one given */
	struct pdn_buffer
		*sequence; /* gains a struct cli_use; options share it to keep their order */
};

struct cli_use {
	const struct cli_option *option;
	const char *argument;
};

/* An option hides one of the same name in a later table. */
enum { CLI_OPTION_TABLES = 3 };

/* Sets the options' targets and moves the operands to argv + 1. Returns their number, or exits. */
size_t cli_read_options(const struct cli_tool *tool,
			const struct cli_option *const tables[CLI_OPTION_TABLES], int argc,
			char **argv);

void cli_put_help(struct pdn_buffer *out, const struct cli_command *command,
		  const struct cli_option *const tables[CLI_OPTION_TABLES]);

#endif
