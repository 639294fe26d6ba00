/*
 * Reads a command line by tables of options, and makes the help from the same tables. The bash
 * completion reads the help, so it too knows every option and every list of choices.
 */
#include "cli/options.h"

#include "cli/tool.h"

#include <stdio.h>

enum { HELP_COLUMN = 28 };

struct parser {
	const struct cli_tool *tool;
	const struct cli_option *const *tables;
	char **next;
};

static bool is_offered(const struct parser *parser, const struct cli_option *option)
{
	const unsigned shared = parser->tool->command->shared;

	return (option->only_with == 0 || (shared & option->only_with) != 0) &&
	       (option->letter != 'o' || !(shared & CLI_NO_OUTPUT));
}

/* By its letter if that is not NUL, else by its name. */
static const struct cli_option *find(const struct parser *parser, char letter, struct pdn_text name)
{
	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = parser->tables[i]; option->help != NULL;
		     option++)
			if (is_offered(parser, option) &&
			    (letter != '\0' ? option->letter == letter
					    : pdn_text_is(name, option->name)))
				return option;
	return NULL;
}

/* Users mix up --to, which writes games, and --format, which writes reports. Null for any other. */
static const struct cli_option *twin_of(const struct parser *parser, struct pdn_text name)
{
	if (pdn_text_choice(name, "to|format") < 0)
		return NULL;
	return find(parser, '\0', pdn_text_of(pdn_text_is(name, "to") ? "format" : "to"));
}

static void choose(const struct parser *parser, const struct cli_option *option,
		   const char *argument)
{
	const int index = pdn_text_choice(pdn_text_of(argument), option->argument);
	const struct cli_option *const twin = twin_of(parser, pdn_text_of(option->name));

	if (index < 0 && twin != NULL &&
	    pdn_text_choice(pdn_text_of(argument), twin->argument) >= 0)
		cli_fatal(parser->tool, "--%s takes %s, not '%s'; do you mean --%s %s?",
			  option->name, option->argument, argument, twin->name, argument);
	if (index < 0)
		cli_fatal(parser->tool, "--%s takes %s, not '%s'", option->name, option->argument,
			  argument);
	*option->choice = (struct cli_choice){.given = true, .index = (unsigned)index};
}

static void apply(struct parser *parser, const struct cli_option *option, const char *argument)
{
	if (option->argument == NULL) {
		if (argument != NULL)
			cli_fatal(parser->tool, "--%s takes no argument", option->name);
		*option->flag = true;
		return;
	}
	if (argument == NULL && (argument = *parser->next++) == NULL)
		cli_fatal(parser->tool, "--%s needs an argument: %s", option->name,
			  option->argument);
	if (option->value != NULL) {
		*option->value = argument;
	} else if (option->choice != NULL) {
		choose(parser, option, argument);
	} else {
		struct cli_use use = {.option = option, .argument = argument};

		snprintf(use.label, sizeof use.label, "--%s", option->name);
		PDN_PUSH(option->uses, use);
		cli_demand_memory(parser->tool, !option->uses->failed);
	}
}

_Noreturn static void refuse_name(const struct parser *parser, struct pdn_text name)
{
	const struct cli_option *near = twin_of(parser, name);

	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = parser->tables[i];
		     near == NULL && option->help != NULL; option++)
			if (is_offered(parser, option) &&
			    (strncmp(option->name, name.at, name.length) == 0 ||
			     pdn_text_distance(name, pdn_text_of(option->name)) == 1))
				near = option;
	if (near != NULL)
		cli_fatal(parser->tool, "unknown option --%.*s; do you mean --%s?", PDN_SHOW(name),
			  near->name);
	cli_fatal(parser->tool, "unknown option --%.*s; see --help", PDN_SHOW(name));
}

static void read_name(struct parser *parser, const char *word)
{
	const struct pdn_text name = {word, strcspn(word, "=")};
	const struct cli_option *const option = find(parser, '\0', name);

	if (option == NULL)
		refuse_name(parser, name);
	apply(parser, option, word[name.length] == '=' ? word + name.length + 1 : NULL);
}

static void read_letters(struct parser *parser, const char *letters)
{
	for (; *letters != '\0'; letters++) {
		const struct cli_option *const option = find(parser, *letters, pdn_text_of(""));

		if (option == NULL)
			cli_fatal(parser->tool, "unknown option -%c; see --help", *letters);
		if (option->argument != NULL) {
			apply(parser, option, letters[1] != '\0' ? letters + 1 : NULL);
			return;
		}
		apply(parser, option, NULL);
	}
}

size_t cli_read_options(const struct cli_tool *tool,
			const struct cli_option *const tables[CLI_OPTION_TABLES], int argc,
			char **argv)
{
	struct parser parser = {.tool = tool, .tables = tables, .next = argv + (argc > 0)};
	bool ended = false;
	size_t count = 0;

	while (*parser.next != NULL) {
		char *const word = *parser.next++;

		if (ended || word[0] != '-' || word[1] == '\0')
			argv[++count] = word;
		else if (word[1] != '-')
			read_letters(&parser, word + 1);
		else if (word[2] != '\0')
			read_name(&parser, word + 2);
		else
			ended = true;
	}
	return count;
}

static void put_option(struct pdn_buffer *out, const struct parser *parser,
		       const struct cli_option *option)
{
	const size_t start = out->length;

	if (option->letter != '\0' && find(parser, option->letter, pdn_text_of("")) == option)
		pdn_putf(out, "  -%c, --%s", option->letter, option->name);
	else
		pdn_putf(out, "      --%s", option->name);
	if (option->argument != NULL)
		pdn_putf(out, " %s", option->argument);

	const size_t width = out->length - start;

	if (width + 2 > HELP_COLUMN)
		pdn_put_char(out, '\n');
	pdn_put_repeated(out, ' ', width + 2 > HELP_COLUMN ? HELP_COLUMN : HELP_COLUMN - width);
	pdn_putf(out, "%s\n", option->help);
}

static void put_group(struct pdn_buffer *out, const struct parser *parser, enum cli_group group)
{
	static const char *const headings[] = {"Options", "Output", "Input", "General"};
	const size_t start = out->length;

	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = parser->tables[i]; option->help != NULL;
		     option++) {
			if (option->group != group ||
			    find(parser, '\0', pdn_text_of(option->name)) != option)
				continue;
			if (out->length == start)
				pdn_putf(out, "\n%s:\n", headings[group]);
			put_option(out, parser, option);
		}
}

void cli_put_help(struct pdn_buffer *out, const struct cli_tool *tool,
		  const struct cli_option *const tables[CLI_OPTION_TABLES])
{
	const struct cli_command *const command = tool->command;
	const struct parser parser = {.tool = tool, .tables = tables};

	pdn_putf(out, "Usage: %s [OPTION...]%s%s\n%s\n", command->name,
		 command->operands[0] != '\0' ? " " : "", command->operands, command->purpose);
	for (enum cli_group group = 0; group < CLI_GROUPS; group++)
		put_group(out, &parser, group);
	pdn_putf(out, "\nExample: %s\n", command->example);
}
