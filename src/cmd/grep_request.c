#include "cmd/grep_request.h"

#include "cli/format.h"
#include "cli/tool.h"
#include "cli/where.h"

static const char default_columns[] = "file,game,ply,White,Black,Result,Date,Event";

static const char *const option_names[PDN_CONDITION_KINDS] = {
	[PDN_IF_GAMES] = "--games",	[PDN_IF_DATE] = "--date",
	[PDN_IF_TAG] = "--tag",		[PDN_IF_PLAYER] = "--player",
	[PDN_IF_COMMENT] = "--comment", [PDN_IF_WINNER] = "--winner",
	[PDN_IF_LOSER] = "--loser",	[PDN_IF_PLIES] = "--plies",
	[PDN_IF_OPENING] = "--opening", [PDN_IF_POSITION] = "--position",
	[PDN_IF_PATTERN] = "--pattern", [PDN_IF_MATERIAL] = "--material",
};

static const struct cli_command command = {
	.name = "pdn-grep",
	.operands = "[FILE...]",
	.purpose = "Selects the games that meet every condition.",
	.example = "pdn-grep -i --winner tinsley --date 1970..1979 games.pdn",
	.has_jobs = true,
	.is_live = true,
};

/* The options as they were typed. */
struct given {
	struct pdn_buffer conditions[PDN_CONDITION_KINDS];
	struct pdn_buffer queries;
	const char *to, *format, *columns, *most;
	bool ignore_case, ignore_accents, either_colour;
	bool counts, lists, quiet, marks;
};

/*
 * A game that is not replayed has its variant from its first few moves. That tells which player is
 * White, but not one variant from a close relative.
 */
static bool needs_replay(const struct pdn_field *field)
{
	return (field->needs & ~(unsigned)PDN_NEEDS_PLACE) != 0 &&
	       !(field->is_tag && pdn_names_player(field->tag.tag_id));
}

static void read_conditions(const struct cli_tool *tool, struct grep_request *request,
			    struct given *given)
{
	const struct pdn_condition_options options = {
		.catalogue = tool->catalogue,
		.variant = tool->variant,
		.regex_flags = cli_regex_flags(given->ignore_case, given->ignore_accents),
		.date_order = tool->date_order,
		.either_colour = given->either_colour};

	for (enum pdn_condition_kind kind = 0; kind < PDN_CONDITION_KINDS; kind++) {
		struct pdn_buffer *const list = &given->conditions[kind];

		for (size_t i = 0; i < cli_argument_count(list); i++) {
			const char *const text = cli_argument(list, i);
			struct pdn_error error = {0};

			if (pdn_filter_add(&request->filter, kind, text, &options, &error))
				continue;
			if (error.kind == PDN_NO_MEMORY)
				cli_fatal(tool, "out of memory");
			cli_fatal_at(tool, option_names[kind], text, error.where, error.message);
		}
		pdn_buffer_free(list);
	}
	for (size_t i = 0; i < request->filter.count; i++) {
		const struct pdn_tag_query tag = request->filter.conditions[i].tag;

		if (request->filter.conditions[i].kind == PDN_IF_TAG)
			cli_use_field(
				&request->fields,
				&(struct pdn_field){.name = tag.name, .tag = tag, .is_tag = true});
	}
	request->replays |=
		request->valid || request->invalid || pdn_filter_needs_replay(&request->filter);
	request->last_game = request->invert ? UINT64_MAX : pdn_filter_last_game(&request->filter);
}

static void read_queries(const struct cli_tool *tool, struct grep_request *request,
			 struct given *given)
{
	const unsigned flags = cli_regex_flags(given->ignore_case, given->ignore_accents);

	for (size_t i = 0; i < cli_argument_count(&given->queries); i++) {
		struct pdn_where *const where =
			cli_where(tool, cli_argument(&given->queries, i), flags);
		const struct pdn_field *field;

		for (size_t j = 0; (field = pdn_where_field(where, j)) != NULL; j++) {
			cli_use_field(&request->fields, field);
			request->replays |= needs_replay(field);
		}
		request->replays |=
			(pdn_where_needs(where) & (PDN_NEEDS_REPLAY | PDN_NEEDS_PLY)) != 0;
		if (!pdn_filter_add_where(&request->filter, where))
			cli_fatal(tool, "out of memory");
	}
	pdn_buffer_free(&given->queries);
}

/* Only a tag that the user has named, for rows that are printed, is worth a warning. */
static void read_columns(const struct cli_tool *tool, struct grep_request *request,
			 const char *list)
{
	struct pdn_columns *const columns = &request->columns;
	struct pdn_error error = {0};

	if (list != NULL && request->output == GREP_ROWS)
		cli_read_columns(tool, &request->fields, "--columns", list, columns);
	else if (!pdn_columns_read(columns, pdn_text_of(list != NULL ? list : default_columns),
				   false, &error))
		cli_fatal(tool, "--columns: %s", error.message);
	for (size_t i = 0; i < columns->count && request->output == GREP_ROWS; i++)
		request->replays |= needs_replay(&columns->fields[i]);
}

static enum grep_output output_of(const struct given *given, bool rows)
{
	if (given->quiet)
		return GREP_NOTHING;
	if (given->lists)
		return GREP_FILES;
	if (given->counts)
		return GREP_COUNTS;
	return rows ? GREP_ROWS : GREP_GAMES;
}

static void choose_output(struct cli_tool *tool, struct grep_request *request,
			  const struct given *given)
{
	const bool asks_for_rows = given->format != NULL || given->columns != NULL;
	const bool asks_for_games = given->to != NULL || given->marks;
	const bool rows = asks_for_rows || (!asks_for_games && (cli_output_ends(tool, ".csv") ||
								cli_output_ends(tool, ".tsv")));

	if (asks_for_rows && asks_for_games)
		cli_fatal(tool, "%s is for games, and %s prints rows",
			  given->marks ? "--mark" : "--to",
			  given->format != NULL ? "--format" : "--columns");
	request->output = output_of(given, rows);
	request->replays |= request->output == GREP_GAMES;
	if (rows)
		read_columns(tool, request, given->columns);
	if (request->output == GREP_ROWS || given->format != NULL)
		request->row_format = cli_table_format(tool, given->format);
	if (!rows)
		request->write_options = cli_write_options(tool, given->to);
	request->write_options.marks_match = given->marks;
}

void grep_read_request(struct cli_tool *tool, struct grep_request *request, int argc, char **argv)
{
	struct given given = {0};
	struct pdn_buffer *const lists = given.conditions;
	/* clang-format off */
	const struct cli_option options[] = {
		{0, "tag", "NAME=REGEX", "a tag's value matches", .list = &lists[PDN_IF_TAG]},
		{0, "player", "REGEX", "either player matches", .list = &lists[PDN_IF_PLAYER]},
		{0, "winner", "REGEX", "the winner matches", .list = &lists[PDN_IF_WINNER]},
		{0, "loser", "REGEX", "the loser matches", .list = &lists[PDN_IF_LOSER]},
		{0, "comment", "REGEX", "a comment matches", .list = &lists[PDN_IF_COMMENT]},
		{'i', "ignore-case", NULL, "in every REGEX and QUERY", .flag = &given.ignore_case},
		{0, "ignore-accents", NULL, "likewise", .flag = &given.ignore_accents},
		{0, "date", "FROM..TO", "as in 1970..1979.06", .list = &lists[PDN_IF_DATE]},
		{0, "plies", "MIN..MAX", "the length of the game", .list = &lists[PDN_IF_PLIES]},
		{0, "games", "LIST", "by number, as in 3,7-9", .list = &lists[PDN_IF_GAMES]},
		{0, "opening", "MOVES", "it starts so", .list = &lists[PDN_IF_OPENING]},
		{0, "position", "FEN", "it reaches this position", .list = &lists[PDN_IF_POSITION]},
		{0, "pattern", "FEN", "or these pieces among others", .list = &lists[PDN_IF_PATTERN]},
		{0, "material", "M+K:M+K", "or these men and kings", .list = &lists[PDN_IF_MATERIAL]},
		{0, "either-colour", NULL, "also with the sides changed", .flag = &given.either_colour},
		{0, "where", "QUERY", "as in 'captures >= 5'", .list = &given.queries},
		CLI_OPENING_NAMES_OPTION(&request->fields),
		{0, "valid", NULL, "every move is checked, and none is wrong", .flag = &request->valid},
		{0, "invalid", NULL, "pdn-check finds an error", .flag = &request->invalid},
		{'v', "invert-match", NULL, "select the other games", .flag = &request->invert},
		{'c', "count", NULL, "print how many are selected", .flag = &given.counts},
		{'l', "files-with-matches", NULL, "print the files with any", .flag = &given.lists},
		{'m', "max-count", "N", "leave a file after N", .value = &given.most},
		{'q', "quiet", NULL, "print nothing", .flag = &given.quiet},
		{0, "to", "FORMAT", "write pdn, xml, json or html", .value = &given.to},
		{0, "mark", NULL, "put {match} at the ply of the match", .flag = &given.marks},
		{0, "format", "FORMAT", "print rows: text, tsv, csv or json", .value = &given.format},
		{0, "columns", "LIST", "print rows of these fields", .value = &given.columns},
		{0, "no-header", NULL, "leave out their header", .flag = &request->no_header},
		{0},
	};
	/* clang-format on */

	cli_start(tool, &command, options, argc, argv);
	choose_output(tool, request, &given);
	request->most =
		given.most != NULL ? cli_number(tool, "-m", given.most, 0, UINT32_MAX) : UINT64_MAX;
	if (given.lists && request->most > 1)
		request->most = 1;
	read_conditions(tool, request, &given);
	read_queries(tool, request, &given);
	cli_fields_ready(tool, &request->fields);
}

void grep_demand_fits(const struct cli_tool *tool, const struct grep_request *request)
{
	for (size_t i = 0; i < request->filter.count; i++) {
		const struct pdn_condition *const condition = &request->filter.conditions[i];

		cli_demand_fit(tool, option_names[condition->kind], &condition->trial);
	}
}
