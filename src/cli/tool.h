/* What every command shares: its options, its messages, its output and its exit status. */
#ifndef PDN_CLI_TOOL_H
#define PDN_CLI_TOOL_H

#include "io/sink.h"
#include "rules/catalogue.h"

enum pdn_status { PDN_ALL_WELL, PDN_FINDING, PDN_TROUBLE };

/* The kinds of output that the ending of a name can ask for. */
enum { PDN_WRITES_GAMES = 1, PDN_WRITES_TABLE = 2, PDN_WRITES_SVG = 4 };

/* A table of options ends with one that has no help. Each sets one of the three targets. */
struct pdn_option {
	char letter;	      /* or NUL */
	const char *name;     /* without its dashes */
	const char *argument; /* its name in the help; null for a flag */
	const char *help;
	bool *flag;
	const char **value;	 /* the last one given */
	struct pdn_buffer *list; /* gains a const char * for each one given */
};

struct pdn_command {
	const char *name;
	const char *operands;
	const char *purpose;
	const char *example;
	bool has_jobs;
};

struct pdn_tool {
	const struct pdn_command *command;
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

	/* Set by pdn_tool_open. */
	struct pdn_sink *sink;
	struct pdn_fault sink_fault;
	bool terminal;
	bool colour;
	bool keeps_old_output; /* a command sets this when what it wrote is not whole */
};

/*
 * Reads the options, which are the command's own and -o, --variant, --rules, --encoding and
 * perhaps -j. It exits after --help, --version or a mistake.
 */
void pdn_tool_start(struct pdn_tool *tool, const struct pdn_command *command,
		    const struct pdn_option *options, int argc, char **argv);

/* Finishes and closes the output if it is open, frees the tool and returns the exit status. */
int pdn_tool_finish(struct pdn_tool *tool);

/* Each prints a line on standard error. The second also sets the status, and the third exits. */
void pdn_tool_say(const struct pdn_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
void pdn_tool_complain(struct pdn_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
_Noreturn void pdn_tool_refuse(const struct pdn_tool *tool, const char *format, ...)
	PDN_PRINTF(2, 3);

/* Exits for an argument that is wrong at an offset, and points there. */
_Noreturn void pdn_tool_refuse_at(const struct pdn_tool *tool, const char *option,
				  const char *argument, size_t offset, const char *why);

static inline void pdn_tool_raise(struct pdn_tool *tool, enum pdn_status status)
{
	if (status > tool->status)
		tool->status = status;
}

/* An option's argument, or an exit if it is wrong. A null argument is the first choice. */
unsigned pdn_tool_choice(const struct pdn_tool *tool, const char *option, const char *argument,
			 const char *choices);
uint64_t pdn_tool_number(const struct pdn_tool *tool, const char *option, const char *argument,
			 uint64_t least, uint64_t most);

struct pdn_text pdn_tool_fen(const struct pdn_tool *tool, const char *option, const char *argument);
const struct pdn_variant *pdn_tool_variant(const struct pdn_tool *tool, const char *name);

/* The arguments that a list has gathered. */
static inline size_t pdn_argument_count(const struct pdn_buffer *list)
{
	return list->length / sizeof(const char *);
}

static inline const char *pdn_argument(const struct pdn_buffer *list, size_t index)
{
	return ((const char *const *)(const void *)list->data)[index];
}

/* output.c */

/* Opens the output, compressed if its name ends in .gz or .pdz; or exits. */
void pdn_tool_open(struct pdn_tool *tool);

/* Whether the output's name has this ending, before any .gz or .pdz. */
bool pdn_tool_output_ends(const struct pdn_tool *tool, const char *ending);

/* False once writing has failed, which pdn_tool_finish reports. */
bool pdn_tool_write(struct pdn_tool *tool, struct pdn_text bytes);

/* Writes a buffer and empties it. */
bool pdn_tool_drain(struct pdn_tool *tool, struct pdn_buffer *buffer);

/* Finishes and closes the output, and reports a failure. */
void pdn_tool_close(struct pdn_tool *tool);

/*
 * A fatal signal removes the temporary file of a sink that is made here, in the way of
 * pdn_sink_replace. There is one such sink at a time, and pdn_guarded_close closes its stack.
 */
struct pdn_sink *pdn_guarded_replace(const char *name, const char *model, struct pdn_fault *fault);
void pdn_guarded_close(struct pdn_sink *sink);

/* Holds the fatal signals back, or lets them through again. */
void pdn_hold_signals(bool hold);

/* protect.c */

/* Exits if the output's ending names a format, and that is of none of these kinds. */
void pdn_tool_demand_ending(const struct pdn_tool *tool, unsigned kinds);

/* Exits if the output is the file of --rules. */
void pdn_tool_protect_rules(const struct pdn_tool *tool);

/*
 * Whether the output, which must be open if it has a name, is to replace an input. It exits if the
 * output would be added to an input; or would replace one, and unfit says what it is.
 */
bool pdn_tool_protect_inputs(const struct pdn_tool *tool, const char *unfit);

#endif
