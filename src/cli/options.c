#include "cli/options.h"

#include "cli/messages.h"

enum { HELP_COLUMN = 28 };

struct parser {
	const struct cli_tool *tool;
	const struct cli_option *const *tables;
	char **next;
};

/* By its letter if that is not NUL, else by its name. */
static const struct cli_option *find(const struct parser *parser, char letter, struct pdn_text name)
{
	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = parser->tables[i]; option->help != NULL;
		     option++)
			if (letter != '\0' ? option->letter == letter
					   : pdn_text_is(name, option->name))
				return option;
	return NULL;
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

	const struct cli_use use = {option, argument};
	struct pdn_buffer *const list = option->list != NULL ? option->list : option->sequence;

	if (list == NULL)
		*option->value = argument;
	else if (list == option->list)
		pdn_put(list, &argument, sizeof argument);
	else
		pdn_put(list, &use, sizeof use);
	if (list != NULL && list->failed)
		cli_fatal(parser->tool, "out of memory");
}

_Noreturn static void refuse_name(const struct parser *parser, struct pdn_text name)
{
	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = parser->tables[i]; option->help != NULL;
		     option++)
			if (strncmp(option->name, name.at, name.length) == 0 ||
			    pdn_text_distance(name, pdn_text_of(option->name)) == 1)
				cli_fatal(parser->tool, "unknown option --%.*s; do you mean --%s?",
					  PDN_SHOW(name), option->name);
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

static void put_option(struct pdn_buffer *out, const struct cli_option *option)
{
	const size_t start = out->length;

	if (option->letter != '\0')
		pdn_putf(out, "  -%c, --%s", option->letter, option->name);
	else
		pdn_putf(out, "      --%s", option->name);
	if (option->argument != NULL)
		pdn_putf(out, " %s", option->argument);

	const size_t width = out->length - start;

	pdn_put_repeated(out, ' ', width + 2 < HELP_COLUMN ? HELP_COLUMN - width : 2);
	pdn_putf(out, "%s\n", option->help);
}

void cli_put_help(struct pdn_buffer *out, const struct cli_command *command,
		  const struct cli_option *const tables[CLI_OPTION_TABLES])
{
	const struct parser parser = {.tables = tables};

	pdn_putf(out, "Usage: %s [OPTION...]%s%s\n%s\n\n", command->name,
		 command->operands[0] != '\0' ? " " : "", command->operands, command->purpose);
	for (size_t i = 0; i < CLI_OPTION_TABLES; i++)
		for (const struct cli_option *option = tables[i]; option->help != NULL; option++)
			if (find(&parser, '\0', pdn_text_of(option->name)) == option)
				put_option(out, option);
	pdn_putf(out, "\nExample: %s\n", command->example);
}
