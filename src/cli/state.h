/* What a running command knows. cli_start fills it, and cli_finish frees what it owns. */
#ifndef PDN_CLI_STATE_H
#define PDN_CLI_STATE_H

#include "cli/output.h"
#include "io/spool.h"
#include "pipeline/pipeline.h"
#include "record/date.h"
#include "rules/catalogue.h"
#include "write/writers.h"

enum cli_status { CLI_SUCCESS, CLI_FINDING, CLI_TROUBLE };

/* The kinds of output that the ending of a name can ask for. */
enum {
	CLI_WRITES_GAMES = 1,
	CLI_WRITES_TABLE = 2,
	CLI_WRITES_SVG = 4,
	CLI_WRITES_SHEET = 8, /* a sheet of diagrams */
	CLI_WRITES_PAGE = 16, /* games on a web page */
	CLI_WRITES_ANY_GAMES = CLI_WRITES_GAMES | CLI_WRITES_PAGE,
};

static inline unsigned cli_kind_of_output(const struct pdn_writer *writer)
{
	return writer->preview != NULL ? CLI_WRITES_PAGE : CLI_WRITES_GAMES;
}

struct cli_command {
	const char *name;
	const char *operands;
	const char *purpose;
	const char *example;
	bool has_jobs;
	bool is_live; /* it has --line-buffered, and then also -j */
};

/* The form of an input that the output is to replace, which the output then keeps. */
struct cli_form {
	bool is_known; /* false if no input is replaced */
	enum pdn_format format;
	enum cli_compression compression;
	bool fast;
	bool with_fen;
};

struct cli_tool {
	const struct cli_command *command;
	const char *const *files; /* the operands, or "-" if there were none */
	size_t file_count;
	size_t operand_count;
	struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* of --variant or --rules, or null */
	struct pdn_variant *own_rules;	   /* of --rules, or null */
	const char *rule_file;		   /* or null */
	const char *encoding;		   /* or null */
	unsigned layout;		   /* a set of pdn_layout_part */
	enum pdn_date_order date_order;
	bool warned_of_date;
	const char *output; /* of -o; null for standard output */
	bool output_is_dash;
	const char *file_template; /* names the files that a command writes besides, or null */
	bool fast;
	bool recursive;
	bool line_buffered;
	struct pdn_input_findings findings;
	unsigned threads;
	enum cli_status status;

	/* A command that sets this must itself keep a record's control codes off the terminal. */
	bool wants_colour;

	/* Set as the format is chosen. */
	unsigned writes; /* the kinds of output that the command has */
	struct cli_form replaced;

	/* Set by cli_open. */
	struct cli_output out;
	bool terminal;
	bool colour;
	bool keeps_old_output; /* a command sets this when what it wrote is not whole */

	/* Set while a loop writes games to the output. */
	struct pdn_document document;
	struct pdn_spool
		pieces; /* of the games, if the writer must see them all before it begins */
};

static inline void cli_raise(struct cli_tool *tool, enum cli_status status)
{
	if (status > tool->status)
		tool->status = status;
}

/* Whether the name of -o has this ending, before any .gz or .pdz. */
static inline bool cli_output_ends(const struct cli_tool *tool, const char *ending)
{
	return tool->output != NULL && cli_name_ends(tool->output, ending);
}

#endif
