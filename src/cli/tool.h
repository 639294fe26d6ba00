/* What every command shares: its options, its messages, its output and its exit status. */
#ifndef PDN_CLI_TOOL_H
#define PDN_CLI_TOOL_H

#include "io/sink.h"
#include "rules/catalogue.h"

enum pdn_status { CLI_SUCCESS, CLI_FINDING, CLI_TROUBLE };

/* The kinds of output that the ending of a name can ask for. */
enum { CLI_WRITES_GAMES = 1, CLI_WRITES_TABLE = 2, CLI_WRITES_SVG = 4 };

/* A table of options ends with one that has no help. Each sets one of the three targets. */
struct cli_option {
	char letter;	      /* or NUL */
	const char *name;     /* without its dashes */
	const char *argument; /* its name in the help; null for a flag */
	const char *help;
	bool *flag;
	const char **value;	 /* the last one given */
	struct pdn_buffer *list; /* gains a const char * for each one given */
};

struct cli_command {
	const char *name;
	const char *operands;
	const char *purpose;
	const char *example;
	bool has_jobs;
};

struct cli_tool {
	const struct cli_command *command;
	const char *const *files; /* the operands, or "-" if there were none */
	size_t file_count;
	size_t operand_count;
	struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* of --variant or --rules, or null */
	struct pdn_variant *own_rules;
	const char *rule_file; /* or null */
	const char *encoding;  /* or null */
	const char *output;    /* of -o; null for standard output */
	bool output_is_dash;
	unsigned threads;
	enum pdn_status status;

	/* A command that sets this makes a record's text printable itself. */
	bool wants_colour;

	/* Set as the format is chosen. */
	unsigned writes; /* the kinds of output that the command has */
	bool unreadable; /* games are written in a format that cannot be read back */

	/* Set by cli_open. */
	struct pdn_sink *sink;
	struct pdn_error sink_error;
	bool terminal;
	bool colour;
	bool keeps_old_output; /* a command sets this when what it wrote is not whole */
};

/*
 * Reads the options, which are the command's own and -o, --variant, --rules, --encoding and
 * perhaps -j. It exits after --help, --version or a mistake.
 */
void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv);

/* Finishes and closes the output if it is open, frees the tool and returns the exit status. */
int cli_finish(struct cli_tool *tool);

/* Each prints a line on standard error. The second also sets the status, and the third exits. */
void cli_warn(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
void cli_error(struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
_Noreturn void cli_fatal(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);

/* Exits for an argument that is wrong at an offset, and points there. */
_Noreturn void cli_fatal_at(const struct cli_tool *tool, const char *option, const char *argument,
			    size_t offset, const char *why);

static inline void cli_raise(struct cli_tool *tool, enum pdn_status status)
{
	if (status > tool->status)
		tool->status = status;
}

/* An option's argument, or an exit if it is wrong. A null argument is the first choice. */
unsigned cli_choice(const struct cli_tool *tool, const char *option, const char *argument,
		    const char *choices);
uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most);

struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument);
const struct pdn_variant *cli_variant(const struct cli_tool *tool, const char *name);

/* The arguments that a list has gathered. */
static inline size_t cli_argument_count(const struct pdn_buffer *list)
{
	return list->length / sizeof(const char *);
}

static inline const char *cli_argument(const struct pdn_buffer *list, size_t index)
{
	return ((const char *const *)(const void *)list->data)[index];
}

/* output.c */

/* Opens the output, compressed if its name ends in .gz or .pdz; or exits. */
void cli_open(struct cli_tool *tool);

/* Whether the output's name has this ending, before any .gz or .pdz. */
bool cli_output_ends(const struct cli_tool *tool, const char *ending);

/* False once writing has failed, which cli_finish reports. */
bool cli_write(struct cli_tool *tool, struct pdn_text bytes);

/* Writes a buffer and empties it. */
bool cli_drain(struct cli_tool *tool, struct pdn_buffer *buffer);

/* Finishes and closes the output, and reports a failure. */
void cli_close(struct cli_tool *tool);

/*
 * A fatal signal removes the temporary file of a sink that is made here, in the way of
 * pdn_sink_replace. There is one such sink at a time, and cli_guarded_close closes its stack.
 */
struct pdn_sink *cli_guarded_replace(const char *name, const char *model, struct pdn_error *error);
void cli_guarded_close(struct pdn_sink *sink);

/* Holds the fatal signals back, or lets them through again. */
void cli_hold_signals(bool hold);

/* protect.c */

/* Exits if the output's ending names a format, and that is of none of these kinds. */
void cli_demand_ending(const struct cli_tool *tool, unsigned kinds);

/* Exits if the output is the file of --rules. */
void cli_protect_rules(const struct cli_tool *tool);

/*
 * Whether the output, which must be open if it has a name, is to replace an input. It exits if the
 * output would be added to an input; or would replace one, and unfit says what it is.
 */
bool cli_protect_inputs(const struct cli_tool *tool, const char *unfit);

#endif
