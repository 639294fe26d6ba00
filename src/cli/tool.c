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

static void say(const struct pdn_tool *tool, const char *format, va_list arguments)
	PDN_PRINTF(2, 0);

/* Needs no memory, since the lack of it may be the news. */
static void say(const struct pdn_tool *tool, const char *format, va_list arguments)
{
	char message[MESSAGE_MAX];
	char bytes[MESSAGE_MAX * 8];
	struct pdn_buffer line = {.data = bytes, .capacity = sizeof bytes};

	vsnprintf(message, sizeof message, format, arguments);
	pdn_put_printable(&line, pdn_text_of(message), "");
	fprintf(stderr, "%s: %s\n", tool->command->name, pdn_buffer_string(&line));
}

void pdn_tool_say(const struct pdn_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(tool, format, arguments);
	va_end(arguments);
}

void pdn_tool_complain(struct pdn_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(tool, format, arguments);
	va_end(arguments);
	tool->status = PDN_TROUBLE;
}

void pdn_tool_refuse(const struct pdn_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(tool, format, arguments);
	va_end(arguments);
	pdn_guarded_close(tool->sink);
	_Exit(PDN_TROUBLE);
}

void pdn_tool_refuse_at(const struct pdn_tool *tool, const char *option, const char *argument,
			size_t offset, const char *why)
{
	const struct pdn_text whole = pdn_text_of(argument);
	struct pdn_buffer shown = {0};

	pdn_put_printable(&shown, pdn_text_clip(whole, offset), "");

	const size_t column = pdn_utf8_width(pdn_buffer_text(&shown));

	shown.length = 0;
	pdn_put_printable(&shown, whole, "");
	pdn_tool_say(tool, "%s: %s", option, why);
	fprintf(stderr, "    %s\n    %*s^\n", pdn_buffer_string(&shown), (int)column, "");
	pdn_guarded_close(tool->sink);
	_Exit(PDN_TROUBLE);
}

unsigned pdn_tool_choice(const struct pdn_tool *tool, const char *option, const char *argument,
			 const char *choices)
{
	const int choice = argument != NULL ? pdn_text_choice(pdn_text_of(argument), choices) : 0;

	if (choice < 0)
		pdn_tool_refuse(tool, "%s takes %s, not '%s'", option, choices, argument);
	return (unsigned)choice;
}

uint64_t pdn_tool_number(const struct pdn_tool *tool, const char *option, const char *argument,
			 uint64_t least, uint64_t most)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_of(argument), most, &number) || number < least)
		pdn_tool_refuse(tool, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
				option, least, most, argument);
	return number;
}

struct pdn_text pdn_tool_fen(const struct pdn_tool *tool, const char *option, const char *argument)
{
	const struct pdn_text fen = pdn_text_of(argument);
	struct pdn_fault fault = {0};

	if (!pdn_check_sought_fen(tool->catalogue, tool->variant, fen, &fault))
		pdn_tool_refuse_at(tool, option, argument, fault.where, fault.message);
	return fen;
}

const struct pdn_variant *pdn_tool_variant(const struct pdn_tool *tool, const char *name)
{
	const struct pdn_variant *const variant =
		pdn_catalogue_find(tool->catalogue, pdn_text_of(name));
	struct pdn_buffer near = {0};

	if (variant != NULL)
		return variant;
	pdn_put_near_names(&near, tool->catalogue, pdn_text_of(name));
	pdn_tool_refuse(tool, "unknown variant '%s'; %s%s%spdn-rules lists them all", name,
			near.length > 0 ? "near it: " : "", pdn_buffer_string(&near),
			near.length > 0 ? "; " : "");
}

static void load_rules(struct pdn_tool *tool, const char *name)
{
	struct pdn_fault fault = {0};
	struct pdn_source *const source = pdn_source_open(name, &fault);
	const struct pdn_text text =
		source != NULL ? pdn_source_peek(source, RULE_FILE_MAX) : pdn_text_of("");

	if (text.length == RULE_FILE_MAX)
		pdn_fail(&fault, "too large for a rule file");
	if (pdn_failed(&fault))
		pdn_tool_refuse(tool, "%s: %s", name, fault.message);
	tool->variant = tool->own_rules = malloc(sizeof *tool->own_rules);
	if (tool->own_rules == NULL)
		pdn_tool_refuse(tool, "out of memory");
	if (!pdn_rules_read(tool->own_rules, text, tool->catalogue, &fault))
		pdn_tool_refuse(tool, "%s:%zu: %s", name, fault.where, fault.message);
	pdn_source_close(source);
}

static void check_encoding(const struct pdn_tool *tool)
{
	iconv_t converter = iconv_open("UTF-8", tool->encoding);

	if ((intptr_t)converter == -1 || tool->encoding[0] == '\0')
		pdn_tool_refuse(tool, "unknown encoding '%s'; iconv -l lists them all",
				tool->encoding);
	iconv_close(converter);
}

static void use_options(struct pdn_tool *tool, const struct shared_options *shared)
{
	struct pdn_fault fault = {0};

	tool->catalogue = pdn_catalogue_new(&fault);
	if (tool->catalogue == NULL)
		pdn_tool_refuse(tool, "%s", fault.message);
	if (shared->variant != NULL && shared->rules != NULL)
		pdn_tool_refuse(tool, "give --variant or --rules, not both");
	if (shared->variant != NULL)
		tool->variant = pdn_tool_variant(tool, shared->variant);
	if (shared->rules != NULL)
		load_rules(tool, shared->rules);
	if (tool->encoding != NULL)
		check_encoding(tool);
	tool->output_is_dash = tool->output != NULL && strcmp(tool->output, "-") == 0;
	if (tool->output_is_dash)
		tool->output = NULL;
	tool->rule_file = shared->rules;
	pdn_tool_protect_rules(tool);
	tool->threads = shared->jobs != NULL ? (unsigned)pdn_tool_number(tool, "-j", shared->jobs,
									 1, PDN_THREADS_MAX)
					     : pdn_core_count();
}

_Noreturn static void answer(struct pdn_tool *tool, struct pdn_buffer *text)
{
	tool->output = NULL;
	pdn_tool_open(tool);
	pdn_tool_drain(tool, text);
	_Exit(pdn_tool_finish(tool));
}

void pdn_tool_start(struct pdn_tool *tool, const struct pdn_command *command,
		    const struct pdn_option *options, int argc, char **argv)
{
	static const char *const standard_input[] = {"-"};
	struct shared_options shared = {0};
	const struct pdn_option jobs[] = {
		{'j', "jobs", "N", "use N threads (default: every core)", .value = &shared.jobs},
		{0},
	};
	const struct pdn_option common[] = {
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
	const struct pdn_option *const tables[] = {options, jobs + !command->has_jobs, common};
	struct pdn_buffer text = {0};

#ifdef HAVE_MALLOPT
	/* A heap for each thread would take 64 MiB of a limited address space. */
	mallopt(M_ARENA_MAX, 1);
#endif
	signal(SIGXFSZ, SIG_IGN);
	*tool = (struct pdn_tool){.command = command, .files = standard_input, .file_count = 1};
	tool->operand_count = pdn_read_options(tool, tables, argc, argv);
	if (tool->operand_count > 0) {
		tool->files = (const char *const *)argv + 1;
		tool->file_count = tool->operand_count;
	}
	if (shared.help)
		pdn_put_help(&text, command, tables);
	else if (shared.version)
		pdn_putf(&text, "%s (pdnkit) %s\n", command->name, PACKAGE_VERSION);
	if (shared.help || shared.version)
		answer(tool, &text);
	use_options(tool, &shared);
}

int pdn_tool_finish(struct pdn_tool *tool)
{
	pdn_tool_close(tool);
	pdn_catalogue_free(tool->catalogue);
	free(tool->own_rules);
	return (int)tool->status;
}
