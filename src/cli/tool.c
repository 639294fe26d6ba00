#include "cli/tool.h"

#include "base/utf8.h"
#include "cli/options.h"
#include "io/source.h"
#include "io/threads.h"
#include "query/position_query.h"
#include "rules/rulefile/rulefile.h"

#include <iconv.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef HAVE_MALLOPT
#include <malloc.h>
#endif

enum { RULE_FILE_MAX = 1 << 20, MESSAGE_MAX = 2048 };

struct shared_options {
	const char *variant;
	const char *rules;
	const char *jobs;
	bool help;
	bool version;
};

static void print_message(const struct cli_tool *tool, const char *format, va_list arguments)
	PDN_PRINTF(2, 0);

/* Needs no memory, since the lack of it may be the news. */
static void print_message(const struct cli_tool *tool, const char *format, va_list arguments)
{
	char message[MESSAGE_MAX];
	char bytes[MESSAGE_MAX * 8];
	struct pdn_buffer line = {.data = bytes, .capacity = sizeof bytes};

	vsnprintf(message, sizeof message, format, arguments);
	pdn_put_printable(&line, pdn_text_of(message), "");
	fprintf(stderr, "%s: %s\n", tool->command->name, pdn_buffer_string(&line));
}

void cli_warn(const struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, format, arguments);
	va_end(arguments);
}

void cli_error(struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, format, arguments);
	va_end(arguments);
	tool->status = CLI_TROUBLE;
}

void cli_fatal(const struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, format, arguments);
	va_end(arguments);
	cli_guarded_close(tool->sink);
	_Exit(CLI_TROUBLE);
}

void cli_fatal_at(const struct cli_tool *tool, const char *option, const char *argument,
		  size_t offset, const char *why)
{
	const struct pdn_text whole = pdn_text_of(argument);
	struct pdn_buffer shown = {0};

	pdn_put_printable(&shown, pdn_text_clip(whole, offset), "");

	const size_t column = pdn_utf8_width(pdn_buffer_text(&shown));

	shown.length = 0;
	pdn_put_printable(&shown, whole, "");
	cli_warn(tool, "%s: %s", option, why);
	fprintf(stderr, "    %s\n    %*s^\n", pdn_buffer_string(&shown), (int)column, "");
	cli_guarded_close(tool->sink);
	_Exit(CLI_TROUBLE);
}

unsigned cli_choice(const struct cli_tool *tool, const char *option, const char *argument,
		    const char *choices)
{
	const int choice = argument != NULL ? pdn_text_choice(pdn_text_of(argument), choices) : 0;

	if (choice < 0)
		cli_fatal(tool, "%s takes %s, not '%s'", option, choices, argument);
	return (unsigned)choice;
}

uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_of(argument), most, &number) || number < least)
		cli_fatal(tool, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
			  option, least, most, argument);
	return number;
}

struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument)
{
	const struct pdn_text fen = pdn_text_of(argument);
	struct pdn_error error = {0};

	if (!pdn_check_query_fen(tool->catalogue, tool->variant, fen, &error))
		cli_fatal_at(tool, option, argument, error.where, error.message);
	return fen;
}

const struct pdn_variant *cli_variant(const struct cli_tool *tool, const char *name)
{
	const struct pdn_variant *const variant =
		pdn_catalogue_find(tool->catalogue, pdn_text_of(name));
	struct pdn_buffer near = {0};

	if (variant != NULL)
		return variant;
	pdn_put_near_names(&near, tool->catalogue, pdn_text_of(name));
	cli_fatal(tool, "unknown variant '%s'; %s%s%spdn-rules lists them all", name,
		  near.length > 0 ? "near it: " : "", pdn_buffer_string(&near),
		  near.length > 0 ? "; " : "");
}

static void load_rules(struct cli_tool *tool, const char *name)
{
	struct pdn_error error = {0};
	struct pdn_source *const source = pdn_source_open(name, &error);
	const struct pdn_text text =
		source != NULL ? pdn_source_peek(source, RULE_FILE_MAX) : pdn_text_of("");

	if (text.length == RULE_FILE_MAX)
		pdn_fail(&error, "too large for a rule file");
	if (pdn_failed(&error))
		cli_fatal(tool, "%s: %s", name, error.message);
	tool->variant = tool->own_rules = malloc(sizeof *tool->own_rules);
	if (tool->own_rules == NULL)
		cli_fatal(tool, "out of memory");
	if (!pdn_rules_read(tool->own_rules, text, tool->catalogue, &error))
		cli_fatal(tool, "%s:%zu: %s", name, error.where, error.message);
	pdn_source_close(source);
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

	tool->catalogue = pdn_catalogue_new(&error);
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
	tool->output_is_dash = tool->output != NULL && strcmp(tool->output, "-") == 0;
	if (tool->output_is_dash)
		tool->output = NULL;
	tool->rule_file = shared->rules;
	cli_protect_rules(tool);
	tool->threads = shared->jobs != NULL
				? (unsigned)cli_number(tool, "-j", shared->jobs, 1, PDN_THREADS_MAX)
				: pdn_core_count();
}

_Noreturn static void answer(struct cli_tool *tool, struct pdn_buffer *text)
{
	tool->output = NULL;
	cli_open(tool);
	cli_drain(tool, text);
	_Exit(cli_finish(tool));
}

void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv)
{
	static const char *const standard_input[] = {"-"};
	struct shared_options shared = {0};
	const struct cli_option jobs[] = {
		{'j', "jobs", "N", "use N threads (default: every core)", .value = &shared.jobs},
		{0},
	};
	const struct cli_option common[] = {
		{'o', "output", "FILE", "write FILE, and only if all of it can be written",
		 .value = &tool->output},
		{0, "variant", "NAME", "use this variant, whatever the tags say",
		 .value = &shared.variant},
		{0, "rules", "FILE", "use the variant in a rule file", .value = &shared.rules},
		{0, "encoding", "NAME", "read this encoding, and do not guess",
		 .value = &tool->encoding},
		{'h', "help", NULL, "show this help", .flag = &shared.help},
		{0, "version", NULL, "show the version", .flag = &shared.version},
		{0},
	};
	const struct cli_option *const tables[] = {options, jobs + !command->has_jobs, common};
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
		answer(tool, &text);
	use_options(tool, &shared);
}

int cli_finish(struct cli_tool *tool)
{
	cli_close(tool);
	pdn_catalogue_free(tool->catalogue);
	free(tool->own_rules);
	return (int)tool->status;
}
