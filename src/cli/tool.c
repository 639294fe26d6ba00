/* Reads the options that several commands share, and sets up the tool from them. */
#include "cli/tool.h"

#include "rules/user_rules.h"

#include <signal.h>
#include <stdlib.h>

#ifdef HAVE_MALLOPT
#include <malloc.h>
#endif

enum { FORMAT_NAMES_MAX = 128 };

/* The shared options that are not kept as they were typed. */
struct given {
	const char *variant, *encoding, *layout, *date_order, *jobs;
	bool ignore_case, ignore_accents, help, version;
};

static void notice_rules(void *context, const char *path, const char *warning)
{
	const struct cli_tool *const tool = context;

	cli_protect_file(tool, path, "rule file");
	if (warning != NULL)
		cli_warn(tool, "%s: left out of PDNKIT_RULES: %s", path, warning);
}

static void use_options(struct cli_tool *tool, const struct given *given)
{
	struct pdn_input_options *const input = &tool->input;
	struct pdn_error error = {0};

	tool->output_is_dash = tool->output != NULL && strcmp(tool->output, "-") == 0;
	if (tool->output_is_dash)
		tool->output = NULL;
	if (given->variant != NULL && tool->rule_file != NULL)
		cli_fatal(tool, "give --variant or --rules, not both");
	input->catalogue = tool->catalogue =
		pdn_user_catalogue_new(&(struct pdn_rules_watcher){notice_rules, tool}, &error);
	if (input->catalogue != NULL)
		input->variant = pdn_chosen_variant(input->catalogue, given->variant,
						    tool->rule_file, &tool->own_rules, &error);
	pdn_set_input_option(input, "encoding", given->encoding, &error);
	pdn_set_input_option(input, "layout", given->layout, &error);
	pdn_set_input_option(input, "date-order", given->date_order, &error);
	if (pdn_failed(&error))
		cli_fatal(tool, "%s", error.message);
	cli_protect_file(tool, tool->rule_file, "rule file");

	input->threads = given->jobs != NULL
				 ? (unsigned)cli_number(tool, "-j", given->jobs, 1, PDN_THREADS_MAX)
				 : pdn_core_count();
	tool->regex_flags = (given->ignore_case ? PDN_IGNORE_CASE : 0U) |
			    (given->ignore_accents ? PDN_IGNORE_ACCENTS : 0U);
}

_Noreturn static void print_and_exit(struct cli_tool *tool, struct pdn_buffer *text)
{
	tool->output = tool->opening_file = NULL;
	tool->fast = false;
	tool->reference_files.count = 0;
	cli_open(tool);
	cli_drain(tool, text);
	_Exit(cli_finish(tool));
}

void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv)
{
	static const char *const standard_input[] = {"-"};
	struct pdn_input_options *const input = &tool->input;
	struct given given = {0};
	char format_names[FORMAT_NAMES_MAX];
	struct pdn_buffer formats = pdn_buffer_fixed(format_names, sizeof format_names);
	struct pdn_buffer text = {0};

	for (size_t i = 0; i < PDN_FORMATS; i++)
		pdn_putf(&formats, "%s%s", i > 0 ? "|" : "", pdn_writers[i]->name);

	const struct cli_option shared[] = {
		{'i', "ignore-case", NULL, "in queries and regular expressions", CLI_OWN, CLI_REGEX,
		 .flag = &given.ignore_case},
		{0, "ignore-accents", NULL, "likewise", CLI_OWN, CLI_REGEX,
		 .flag = &given.ignore_accents},
		{0, "to", pdn_buffer_string(&formats),
		 "the format of games (default: by the name, or pdn)", CLI_OUTPUT, CLI_TO,
		 .choice = &tool->to},
		{0, "format", PDN_TABLE_FORMATS, "the format of a report or of rows", CLI_OUTPUT,
		 CLI_FORMAT, .choice = &tool->format},
		{0, "no-header", NULL, "leave out the names of the columns", CLI_OUTPUT,
		 CLI_NO_HEADER, .flag = &tool->no_header},
		{'o', "output", "FILE", "write FILE, and only if all of it can be written",
		 CLI_OUTPUT, .value = &tool->output},
		{0, "fast", NULL, "pack .pdz output so that it is quick to read", CLI_OUTPUT,
		 CLI_FAST, .flag = &tool->fast},
		{0, "line-buffered", NULL, "answer each game as soon as it has arrived", CLI_OUTPUT,
		 CLI_LINE_BUFFERED, .flag = &input->live},
		{'r', "recursive", NULL, "read the game files in folders", CLI_INPUT, CLI_READING,
		 .flag = &input->recursive},
		{0, "variant", "NAME", "use this variant, whatever the tags say", CLI_INPUT,
		 .value = &given.variant},
		{0, "rules", "FILE", "use the variant in a rule file", CLI_INPUT,
		 .value = &tool->rule_file},
		{0, "encoding", "NAME", "read this encoding, and do not guess", CLI_INPUT,
		 CLI_READING, .value = &given.encoding},
		{0, "layout", "NAME", "as books set moves: replies, columns, pairs or lines",
		 CLI_INPUT, CLI_READING, .value = &given.layout},
		{0, "date-order", PDN_DATE_ORDERS,
		 "whether 01/02/1981 has the day or the month first", CLI_INPUT, CLI_DATE_ORDER,
		 .value = &given.date_order},
		{0, "opening-names", "FILE", "name the openings by the games of this file",
		 CLI_INPUT, CLI_OPENING_NAMES, .value = &tool->opening_file},
		{0, "reference", "FILE", "the archive that the field known counts in", CLI_INPUT,
		 CLI_REFERENCE, .uses = &tool->reference_files},
		{'j', "jobs", "N", "use N threads (default: every core)", CLI_GENERAL, CLI_JOBS,
		 .value = &given.jobs},
		{'h', "help", NULL, "show this help", CLI_GENERAL, .flag = &given.help},
		{0, "version", NULL, "show the version", CLI_GENERAL, .flag = &given.version},
		{0},
	};
	const struct cli_option *const tables[] = {options, shared};

#ifdef HAVE_MALLOPT
	/* A heap for each thread would take 64 MiB of a limited address space. */
	mallopt(M_ARENA_MAX, 1);
#endif
	signal(SIGXFSZ, SIG_IGN);
	tool->command = command;
	tool->operand_count = cli_read_options(tool, tables, argc, argv);
	input->files = tool->operand_count > 0 ? (const char *const *)argv + 1 : standard_input;
	input->file_count = tool->operand_count > 0 ? tool->operand_count : 1;
	input->findings = &tool->findings;
	if (given.help)
		cli_put_help(&text, tool, tables);
	else if (given.version)
		pdn_putf(&text, "%s (pdnkit) %s\n", command->name, PACKAGE_VERSION);
	if (given.help || given.version)
		print_and_exit(tool, &text);
	use_options(tool, &given);
}

int cli_finish(struct cli_tool *tool)
{
	cli_fields_finish(tool);
	cli_free_reference(tool);
	cli_close(tool);
	pdn_catalogue_free(tool->catalogue);
	pdn_arena_free(&tool->findings.names);
	return (int)tool->status;
}
