#include "cmd/edit_request.h"

#include "analysis/edit_read.h"
#include "cli/format.h"
#include "cli/tool.h"
#include "cli/where.h"

#include <stdlib.h>

enum { OPTION_NAME_MAX = 32 };

static const struct cli_command command = {
	.name = "pdn-edit",
	.operands = "[FILE...]",
	.purpose = "Changes the tags of games, in the order of the options.",
	.example = "pdn-edit --set 'Opening={opening}' -o new.pdn old.pdn",
	.has_jobs = true,
	.is_live = true,
};

struct given {
	struct pdn_buffer edits, queries;
	const char *to, *format;
	bool ignore_case, ignore_accents;
};

static struct pdn_edit read_names(struct cli_tool *tool, const char *file)
{
	struct pdn_error error = {0};
	struct pdn_names_table names = {0};

	for (size_t i = 0; i < tool->file_count; i++)
		if (strcmp(file, "-") == 0 && strcmp(tool->files[i], "-") == 0)
			cli_fatal(tool, "the names and the games cannot both be on standard input");
	cli_protect_file(tool, file, "table of names");
	if (!pdn_names_table_read(&names, file, &error))
		cli_fatal(tool, "%s", error.message);
	if (names.decoding.guesses > 0) {
		cli_warn(tool, "%s: warning: the table is not UTF-8, and is read as %s", file,
			 names.decoding.encoding);
		if (tool->replaced.is_known)
			cli_protect_only_copy(
				tool, tool->output,
				"the table's encoding is only a guess; save it as CSV UTF-8");
	}
	return pdn_edit_of_names(names);
}

/* The order holds for --where too. */
static struct pdn_edit read_dates(struct cli_tool *tool, const char *order)
{
	tool->date_order = cli_date_order(tool, order);
	return pdn_edit_of_dates(tool->date_order);
}

static void read_edit(struct cli_tool *tool, struct pdn_edit *edit, enum pdn_edit_kind kind,
		      const struct cli_use *use, bool ignore_case)
{
	struct pdn_error error = {0};
	char bytes[OPTION_NAME_MAX];
	struct pdn_buffer option = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_putf(&option, "--%s", use->option->name);
	if (kind == PDN_EDIT_NAMES)
		*edit = read_names(tool, use->argument);
	else if (kind == PDN_EDIT_DATES)
		*edit = read_dates(tool, use->argument);
	else if (!pdn_edit_read(edit, kind, pdn_text_of(use->argument), ignore_case, &error))
		cli_fatal_at(tool, pdn_buffer_string(&option), use->argument, error.where,
			     error.message);
}

/* A tag that an edit looks for is a field too, so that a slip in its name gets a warning. */
static void use_fields(struct cli_fields *fields, const struct pdn_edit *edit)
{
	const struct pdn_field tag = {.name = edit->tag.name, .tag = edit->tag, .is_tag = true};

	if (edit->kind >= PDN_EDIT_DELETE && edit->kind <= PDN_EDIT_REPLACE && !edit->has_stars &&
	    !edit->means_players)
		cli_use_field(fields, &tag);
	for (size_t i = 0; i < edit->template.count; i++)
		if (edit->template.parts[i].kind == PDN_PART_FIELD)
			cli_use_field(fields, &edit->template.parts[i].field);
}

static void read_edits(struct cli_tool *tool, struct edit_request *request,
		       const struct given *given, const struct cli_option *options)
{
	const struct cli_use *const uses = (const void *)given->edits.data;

	request->count = given->edits.length / sizeof *uses;
	request->edits = calloc(request->count + 1, sizeof *request->edits);
	if (request->edits == NULL)
		cli_fatal(tool, "out of memory");
	for (size_t i = 0; i < request->count; i++) {
		read_edit(tool, &request->edits[i], (enum pdn_edit_kind)(uses[i].option - options),
			  &uses[i], given->ignore_case);
		use_fields(&request->fields, &request->edits[i]);
	}
}

static void read_queries(struct cli_tool *tool, struct edit_request *request,
			 const struct given *given)
{
	request->query_count = cli_argument_count(&given->queries);
	request->queries = calloc(request->query_count + 1, sizeof(struct pdn_where *));
	if (request->queries == NULL)
		cli_fatal(tool, "out of memory");
	if (given->ignore_accents && request->query_count == 0)
		cli_warn(tool, "warning: --ignore-accents has no effect without --where");
	for (size_t i = 0; i < request->query_count; i++) {
		request->queries[i] =
			cli_where(tool, cli_argument(&given->queries, i),
				  cli_regex_flags(given->ignore_case, given->ignore_accents));
		for (size_t j = 0; pdn_where_field(request->queries[i], j) != NULL; j++)
			cli_use_field(&request->fields, pdn_where_field(request->queries[i], j));
	}
}

void edit_read_request(struct cli_tool *tool, struct edit_request *request, int argc, char **argv)
{
	struct given given = {0};
	/* clang-format off */
	const struct cli_option options[] = {
		[PDN_EDIT_SET] = {0, "set", "NAME=TEMPLATE", "give a tag this value", .sequence = &given.edits},
		[PDN_EDIT_DEFAULT] = {0, "default", "NAME=TEMPLATE", "likewise, if it is missing or ?", .sequence = &given.edits},
		[PDN_EDIT_DELETE] = {0, "delete", "NAME", "remove a tag; * matches any letters", .sequence = &given.edits},
		[PDN_EDIT_RENAME] = {0, "rename", "OLD=NEW", "give a tag another name", .sequence = &given.edits},
		[PDN_EDIT_REPLACE] = {0, "replace", "NAME=/REGEX/TEXT/", "replace every match in a tag", .sequence = &given.edits},
		[PDN_EDIT_NAMES] = {0, "names", "FILE", "respell players by a table of pdn-stat --names", .sequence = &given.edits},
		[PDN_EDIT_DATES] = {0, "date-order", "ORDER", "read dates as dmy or mdy; write YYYY.MM.DD", .sequence = &given.edits},
		{0, "where", "QUERY", "change only the games that meet it", .list = &given.queries},
		{'i', "ignore-case", NULL, "in --where and --replace", .flag = &given.ignore_case},
		{0, "ignore-accents", NULL, "in --where", .flag = &given.ignore_accents},
		CLI_OPENING_NAMES_OPTION(&request->fields),
		{0, "to", "FORMAT", "pdn, xml, json or html (default: by -o, else pdn)", .value = &given.to},
		{'n', "dry-run", NULL, "list the changes, and write no games", .flag = &request->dry_run},
		{0, "format", "FORMAT", "of that list: text, tsv, csv or json", .value = &given.format},
		{0, "no-header", NULL, "leave out the names of its columns", .flag = &request->no_header},
		{0},
	};
	/* clang-format on */

	cli_start(tool, &command, options, argc, argv);
	if (!request->dry_run && (given.format != NULL || request->no_header))
		cli_fatal(tool, "%s needs --dry-run",
			  given.format != NULL ? "--format" : "--no-header");
	if (request->dry_run)
		request->row_format = cli_table_format(tool, given.format);
	else
		request->write_options = cli_write_options(tool, given.to);
	read_edits(tool, request, &given, options);
	read_queries(tool, request, &given);
	pdn_buffer_free(&given.edits);
	pdn_buffer_free(&given.queries);
	cli_fields_ready(tool, &request->fields);
}

void edit_request_finish(const struct cli_tool *tool, struct edit_request *request)
{
	cli_fields_finish(tool, &request->fields);
	for (size_t i = 0; i < request->count; i++)
		pdn_edit_free(&request->edits[i]);
	for (size_t i = 0; i < request->query_count; i++)
		pdn_where_free(request->queries[i]);
	free(request->edits);
	free(request->queries);
}
