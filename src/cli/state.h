/* What a running command knows. cli_start fills it, and cli_finish frees what it owns. */
#ifndef PDN_CLI_STATE_H
#define PDN_CLI_STATE_H

#include "base/vector.h"
#include "cli/output.h"
#include "io/spool.h"
#include "io/threads.h"
#include "pipeline/pipeline.h"
#include "query/where.h"
#include "record/date.h"
#include "reference/reference.h"
#include "rules/catalogue.h"
#include "write/writers.h"

enum cli_status { CLI_SUCCESS, CLI_FINDING, CLI_TROUBLE };

/* The kinds of output that the ending of a name can ask for. */
enum {
	CLI_WRITES_GAMES = 1,
	CLI_WRITES_TABLE = 2,
	CLI_WRITES_SVG = 4,
	CLI_WRITES_SHEET = 8, /* a page of diagrams, or of a table */
	CLI_WRITES_PAGE = 16, /* games on a web page */
	CLI_WRITES_ANY_GAMES = CLI_WRITES_GAMES | CLI_WRITES_PAGE,
};

static inline unsigned cli_kind_of_output(const struct pdn_writer *writer)
{
	return writer->preview != NULL ? CLI_WRITES_PAGE : CLI_WRITES_GAMES;
}

/* The shared options that a command asks for. All get --variant, --rules, -h and --version. */
enum cli_shared {
	CLI_READING = 1 << 0, /* --encoding, --layout and --recursive */
	CLI_JOBS = 1 << 1,
	CLI_FAST = 1 << 2,
	CLI_DATE_ORDER = 1 << 3,
	CLI_LINE_BUFFERED = 1 << 4,
	CLI_TO = 1 << 5,
	CLI_FORMAT = 1 << 6,
	CLI_NO_HEADER = 1 << 7,
	CLI_OPENING_NAMES = 1 << 8,
	CLI_REGEX = 1 << 9, /* --ignore-case and --ignore-accents */
	CLI_REFERENCE = 1 << 10,
	CLI_NO_OUTPUT = 1 << 11, /* it lacks -o, which any other has */

	/* What every command takes that reads games, that writes a table, and that takes fields. */
	CLI_FOR_GAMES = CLI_READING | CLI_JOBS | CLI_FAST,
	CLI_FOR_TABLES = CLI_FORMAT | CLI_NO_HEADER,
	CLI_FOR_FIELDS = CLI_DATE_ORDER | CLI_OPENING_NAMES,
};

struct cli_command {
	const char *name;
	const char *operands;
	const char *purpose;
	const char *example;
	unsigned shared; /* a set of enum cli_shared */
};

enum { CLI_LABEL_MAX = 32 };

/* Which of its choices an option was given. If it was not given, the index is that of the first. */
struct cli_choice {
	bool given;
	unsigned index;
};

/* One time that an option was given. */
struct cli_use {
	const struct cli_option *option;
	const char *argument;
	char label[CLI_LABEL_MAX]; /* for messages: the name with its dashes */
};

struct cli_uses {
	PDN_VECTOR(struct cli_use);
};

/* The form of an input that the output is to replace, which the output then keeps. */
struct cli_form {
	bool is_known; /* false if no input is replaced */
	enum pdn_format format;
	enum cli_compression compression;
	bool fast;
	bool with_fen;
};

enum { CLI_CACHE_LINE = 64 };

/* What one thread computes fields and tests queries with. Its memory serves game after game. */
struct cli_scratch {
	struct pdn_subject subject;
	struct pdn_where_scratch where;
	char gap[CLI_CACHE_LINE]; /* so that two threads never write to one cache line */
};

/* The fields that the options name, as fields.c gathers them. */
struct cli_fields {
	unsigned needs;				 /* of all the fields in use */
	struct pdn_opening_names *openings;	 /* set by cli_open, if they are needed */
	PDN_VECTOR(struct pdn_tag_query) unseen; /* the tags that no game has had yet */
	bool saw_game;
};

struct cli_tool {
	const struct cli_command *command;
	enum cli_status status;

	/* The operands and the shared options. Without operands, the one file is "-". */
	struct pdn_input_options input;
	size_t operand_count;
	const char *rule_file;	  /* or null */
	const char *opening_file; /* or null */
	struct cli_uses reference_files;
	const char *output;	  /* of -o; null for standard output */
	struct cli_choice to;	  /* an enum pdn_format */
	struct cli_choice format; /* an enum pdn_table_format */
	bool output_is_dash;
	bool no_header;
	bool fast;
	unsigned regex_flags;

	/* What the input points to. */
	struct pdn_catalogue *catalogue;
	struct pdn_variant own_rules;
	struct pdn_input_findings findings;

	/* Set before cli_open, as the command chooses its output. */
	struct cli_fields fields;
	unsigned writes;		/* the kinds of output that the command has */
	bool wants_colour;		/* the command then escapes control codes itself */
	struct pdn_write_options write; /* if it writes games */
	struct cli_form replaced;
	const char *file_template; /* names the files that the command writes besides, or null */

	/* Set by cli_open. */
	struct pdn_reference reference; /* if the fields need it */
	struct cli_output out;
	bool terminal;
	bool colour;
	bool keeps_old_output; /* a command sets this when what it wrote is not whole */

	/* In use while the games are read. */
	struct cli_file_set *file_set; /* the files of the template, or null */
	struct pdn_document document;
	struct pdn_spool pieces; /* of games, if the writer must see them all before it begins */
	bool warned_of_date;
	struct cli_scratch scratch[PDN_THREADS_MAX + 1]; /* the last is for deliver and review */
	struct pdn_moves moves;				 /* for that last one */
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
