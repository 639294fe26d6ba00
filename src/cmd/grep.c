/* pdn-grep: select games. */
#include "cli/fields.h"
#include "cli/loop.h"
#include "cli/main_output.h"
#include "cli/tool.h"
#include "io/threads.h"
#include "query/filter.h"
#include "replay/referee.h"
#include "write/options.h"

#include <inttypes.h>

/* What the command line asks of pdn-grep. */

enum grep_output { GREP_GAMES, GREP_ROWS, GREP_COUNTS, GREP_FILES, GREP_NOTHING };

struct grep_request {
	struct pdn_filter filter;
	struct cli_fields fields;
	bool valid, invalid, invert;
	bool replays;
	uint64_t most;	    /* games to select from a file */
	uint64_t last_game; /* the highest number that can be selected */

	enum grep_output output;
	struct pdn_write_options write_options;
	struct pdn_columns columns;
	enum pdn_table_format row_format;
	bool no_header;
};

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

/* Starts the tool and fills a zeroed request, or exits. */
static void grep_read_request(struct cli_tool *tool, struct grep_request *request, int argc,
			      char **argv)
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

/* Exits if the FEN of a condition has suited no game's board. */
static void grep_demand_fits(const struct cli_tool *tool, const struct grep_request *request)
{
	for (size_t i = 0; i < request->filter.count; i++) {
		const struct pdn_condition *const condition = &request->filter.conditions[i];

		cli_demand_fit(tool, option_names[condition->kind], &condition->trial);
	}
}

enum { FAILURES_SHOWN = 5 };

struct grep {
	struct cli_tool tool;
	struct grep_request request;
	uint64_t in_file;
	uint64_t failures;
	bool any;
	bool left_early; /* some games may not have been seen */
	struct pdn_filter_scratch scratch[PDN_THREADS_MAX];
	struct pdn_buffer field_text[PDN_THREADS_MAX]; /* lent to each subject in turn */
};

static bool wants(void *context, unsigned thread, struct pdn_game *game)
{
	struct grep *const grep = context;
	const struct grep_request *const request = &grep->request;

	return request->replays && (request->invert || pdn_filter_may_hold(&request->filter, game,
									   &grep->scratch[thread]));
}

static void put_row(struct pdn_buffer *out, const struct grep_request *request,
		    struct pdn_subject *subject, const struct pdn_match *match)
{
	struct pdn_plies plies;

	if (request->columns.needs & PDN_NEEDS_PLY) {
		pdn_plies_start(&plies, subject->replay,
				match->has_ply ? (int64_t)match->ply : PDN_LAST_PLY, false,
				subject->moves);
		if (pdn_plies_next(&plies))
			subject->plies = &plies;
	}
	pdn_put_columns_row(out, request->row_format, &request->columns, subject);
	subject->plies = NULL;
}

static void put_game(const struct pdn_worker_context *worker, const struct grep_request *request,
		     struct pdn_replay *replay, const struct pdn_match *match)
{
	struct pdn_write_options options = request->write_options;

	options.match_ply = match->ply;
	pdn_put_game(worker->out, replay, &options, worker->referee);
}

/* The result is a struct pdn_match, for a game that is selected or cannot be decided. */
static void judge(struct grep *grep, struct pdn_replay *replay, struct pdn_subject *subject,
		  const struct pdn_worker_context *worker)
{
	const struct grep_request *const request = &grep->request;
	const enum pdn_status status = pdn_status_of(replay);
	const bool ruled_out = (request->valid && status != PDN_VALID) ||
			       (request->invalid && status != PDN_INVALID);
	const struct pdn_match match = ruled_out ? (struct pdn_match){.ply = replay->plies}
						 : pdn_filter_match(&request->filter, subject,
								    &grep->scratch[worker->thread]);

	if (match.regex_error == 0 && match.holds == request->invert)
		return;

	struct pdn_match *const result = pdn_new_result(worker, sizeof *result);

	if (result == NULL)
		return;
	*result = match;
	if (match.regex_error == 0 && request->output == GREP_GAMES)
		put_game(worker, request, replay, &match);
	else if (match.regex_error == 0 && request->output == GREP_ROWS)
		put_row(worker->out, request, subject, &match);
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct grep *const grep = context;

	if (grep->request.replays && !entry->replay->wanted)
		return;

	struct pdn_subject subject =
		cli_subject(&grep->request.fields, entry, pdn_referee_moves(worker->referee));

	subject.scratch = grep->field_text[worker->thread];
	judge(grep, entry->replay, &subject, worker);
	grep->field_text[worker->thread] = subject.scratch;
}

static void report_undecided(struct grep *grep, const struct pdn_entry *entry, int regex_error)
{
	const struct pdn_game *const game = entry->replay->game;
	struct pdn_error error = {0};

	pdn_regex_explain(regex_error, &error);
	grep->tool.keeps_old_output = true;
	if (++grep->failures <= FAILURES_SHOWN)
		cli_error(&grep->tool,
			  "%s:%" PRIu64 ": game %" PRIu64
			  " is left out, since a regular expression gave up: %s",
			  entry->file, pdn_line_of(game, game->place), entry->replay->number,
			  error.message);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct grep *const grep = context;
	struct grep_request *const request = &grep->request;
	const struct pdn_match *const match = entry->result;

	pdn_filter_try_fens(&request->filter, entry->replay);
	cli_fields_see(&request->fields, entry->replay);
	if (match != NULL && match->regex_error != 0) {
		report_undecided(grep, entry, match->regex_error);
	} else if (match != NULL && grep->in_file < request->most) {
		grep->any = true;
		grep->in_file++;
		cli_write_game(&grep->tool, entry->output);
	}

	const bool stops = grep->any && request->output == GREP_NOTHING;

	if (!stops && grep->in_file < request->most && entry->replay->number < request->last_game)
		return PDN_GO_ON;
	grep->left_early = true;
	return stops ? PDN_STOP : PDN_NEXT_FILE;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct grep *const grep = context;
	const enum grep_output output = grep->request.output;
	const bool named = grep->tool.file_count > 1 || strcmp(file, grep->tool.files[0]) != 0;
	struct pdn_buffer line = {0};

	if (output == GREP_FILES && grep->in_file > 0)
		pdn_putf(&line, "%s\n", file);
	else if (output == GREP_COUNTS && (!pdn_failed(error) || grep->in_file > 0))
		pdn_putf(&line, "%s%s%" PRIu64 "\n", named ? file : "", named ? ":" : "",
			 grep->in_file);
	cli_drain(&grep->tool, &line);
	pdn_buffer_free(&line);
	grep->in_file = 0;
	return PDN_GO_ON;
}

/* If nothing was selected, the reason may be a FEN that is for another board. */
static void check_fens(void *context)
{
	const struct grep *const grep = context;

	if (!grep->any)
		grep_demand_fits(&grep->tool, &grep->request);
}

static void write_header(struct cli_tool *tool, const struct grep_request *request)
{
	struct pdn_buffer header = {0};

	cli_protect_inputs(tool, "the rows");
	pdn_put_columns_header(&header, request->row_format, &request->columns);
	cli_drain(tool, &header);
	pdn_buffer_free(&header);
}

static int finish(struct grep *grep)
{
	struct cli_tool *const tool = &grep->tool;
	struct grep_request *const request = &grep->request;

	if (grep->failures > FAILURES_SHOWN)
		cli_warn(tool, "so are %" PRIu64 " more", grep->failures - FAILURES_SHOWN);
	if (tool->status != CLI_TROUBLE || (request->output == GREP_NOTHING && grep->any))
		tool->status = grep->any ? CLI_SUCCESS : CLI_FINDING;
	/* A tag that is yet to be met may be in a game that was not read. */
	request->fields.saw_game &= !grep->left_early;
	cli_fields_finish(tool, &request->fields);
	pdn_filter_free(&request->filter);
	pdn_columns_free(&request->columns);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++) {
		pdn_filter_scratch_free(&grep->scratch[i]);
		pdn_buffer_free(&grep->field_text[i]);
	}
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct grep grep;
	struct cli_tool *const tool = &grep.tool;
	const struct grep_request *const request = &grep.request;

	grep_read_request(tool, &grep.request, argc, argv);

	struct cli_loop loop = {
		.tool = tool,
		.callbacks = {.context = &grep,
			      .wants = wants,
			      .work = work,
			      .deliver = deliver,
			      .end_file = end_file,
			      .needs_no_variant = !request->replays,
			      .needs_sides = request->fields.needs & PDN_NEEDS_VARIANT},
		.report_level = CLI_REPORT_LOSSES,
		.selects = true,
		.writes_games = request->output == GREP_GAMES,
		.write_options = &request->write_options,
		.after_pass = check_fens,
		.quiet = request->output == GREP_NOTHING};

	cli_open(tool);
	if (request->output == GREP_ROWS && !request->no_header)
		write_header(tool, request);
	cli_loop_run(&loop);
	tool->keeps_old_output |= loop.replaces_input && !grep.any;
	return finish(&grep);
}
