#include "cli/start.h"

#include "cli/arguments.h"
#include "cli/main_output.h"
#include "cli/messages.h"
#include "cli/protect.h"
#include "io/threads.h"
#include "read/pdn/layout.h"
#include "rules/user_rules.h"

#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#ifdef HAVE_MALLOPT
#include <malloc.h>
#endif

struct shared_options {
	const char *variant;
	const char *rules;
	const char *layout;
	const char *date_order;
	const char *jobs;
	bool help;
	bool version;
};

static void load_rules(struct cli_tool *tool, const char *name)
{
	struct pdn_error error = {0};

	tool->variant = tool->own_rules = malloc(sizeof *tool->own_rules);
	if (tool->own_rules == NULL)
		cli_fatal(tool, "out of memory");
	if (!pdn_user_rules_read(tool->own_rules, name, tool->catalogue, &error))
		cli_fatal(tool, "%s", error.message);
}

static void notice_rules(void *context, const char *path, const char *warning)
{
	const struct cli_tool *const tool = context;

	cli_protect_file(tool, path, "rule file");
	if (warning != NULL)
		cli_warn(tool, "%s: left out of PDNKIT_RULES: %s", path, warning);
}

static void check_encoding(const struct cli_tool *tool)
{
	iconv_t converter = iconv_open("UTF-8", tool->encoding);

	if ((intptr_t)converter == -1 || tool->encoding[0] == '\0')
		cli_fatal(tool, "unknown encoding '%s'; iconv -l lists them all", tool->encoding);
	iconv_close(converter);
}

static void use_options(struct cli_tool *tool, const struct shared_options *shared)
{
	struct pdn_error error = {0};

	tool->output_is_dash = tool->output != NULL && strcmp(tool->output, "-") == 0;
	if (tool->output_is_dash)
		tool->output = NULL;
	tool->catalogue =
		pdn_user_catalogue_new(&(struct pdn_rules_watcher){notice_rules, tool}, &error);
	if (tool->catalogue == NULL)
		cli_fatal(tool, "%s", error.message);
	if (shared->variant != NULL && shared->rules != NULL)
		cli_fatal(tool, "give --variant or --rules, not both");
	if (shared->variant != NULL)
		tool->variant = cli_variant(tool, shared->variant);
	if (shared->rules != NULL)
		load_rules(tool, shared->rules);
	if (tool->encoding != NULL)
		check_encoding(tool);
	if (shared->layout != NULL)
		tool->layout = pdn_layout_named(shared->layout, &error);
	if (pdn_failed(&error))
		cli_fatal(tool, "%s", error.message);
	tool->date_order = cli_date_order(tool, shared->date_order);
	tool->rule_file = shared->rules;
	cli_protect_rules(tool);
	tool->threads = shared->jobs != NULL
				? (unsigned)cli_number(tool, "-j", shared->jobs, 1, PDN_THREADS_MAX)
				: pdn_core_count();
}

_Noreturn static void print_and_exit(struct cli_tool *tool, struct pdn_buffer *text)
{
	tool->output = NULL;
	tool->fast = false;
	cli_open(tool);
	cli_drain(tool, text);
	_Exit(cli_finish(tool));
}

void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv)
{
	static const char *const standard_input[] = {"-"};
	struct shared_options shared = {0};
	const struct cli_option optional[] = {
		{0, "line-buffered", NULL, "answer each game as soon as it has arrived",
		 .flag = &tool->line_buffered},
		{0, "date-order", "ORDER", "read 01/02/1981 as dmy or mdy",
		 .value = &shared.date_order},
		{'j', "jobs", "N", "use N threads (default: every core)", .value = &shared.jobs},
		{0},
	};
	const struct cli_option common[] = {
		{'o', "output", "FILE", "write FILE, and only if all of it can be written",
		 .value = &tool->output},
		{0, "fast", NULL, "pack .pdz output so that it is quick to read",
		 .flag = &tool->fast},
		{0, "variant", "NAME", "use this variant, whatever the tags say",
		 .value = &shared.variant},
		{0, "rules", "FILE", "use the variant in a rule file", .value = &shared.rules},
		{0, "encoding", "NAME", "read this encoding, and do not guess",
		 .value = &tool->encoding},
		{0, "layout", "NAME", "as books set moves: replies, columns, pairs or lines",
		 .value = &shared.layout},
		{0, "recursive", NULL, "read the game files in folders", .flag = &tool->recursive},
		{'h', "help", NULL, "show this help", .flag = &shared.help},
		{0, "version", NULL, "show the version", .flag = &shared.version},
		{0},
	};
	const size_t lacking = command->is_live ? 0 : command->has_jobs ? 1 : 3;
	const struct cli_option *const tables[] = {options, optional + lacking, common};
	struct pdn_buffer text = {0};

#ifdef HAVE_MALLOPT
	/* A heap for each thread would take 64 MiB of a limited address space. */
	mallopt(M_ARENA_MAX, 1);
#endif
	signal(SIGXFSZ, SIG_IGN);
	*tool = (struct cli_tool){.command = command, .files = standard_input, .file_count = 1};
	tool->operand_count = cli_read_options(tool, tables, argc, argv);
	if (tool->operand_count > 0) {
		tool->files = (const char *const *)argv + 1;
		tool->file_count = tool->operand_count;
	}
	if (shared.help)
		cli_put_help(&text, command, tables);
	else if (shared.version)
		pdn_putf(&text, "%s (pdnkit) %s\n", command->name, PACKAGE_VERSION);
	if (shared.help || shared.version)
		print_and_exit(tool, &text);
	use_options(tool, &shared);
}

int cli_finish(struct cli_tool *tool)
{
	cli_close(tool);
	pdn_catalogue_free(tool->catalogue);
	free(tool->own_rules);
	pdn_arena_free(&tool->findings.names);
	return (int)tool->status;
}
