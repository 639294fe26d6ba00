/*
 * pdn-grep: select games. Each option that selects, and each --where, is compiled to a query, and a
 * game must meet them all. A game is replayed only if a query or the output needs its moves, and
 * even then not if its tags already rule it out.
 */
#include "cli/loop.h"

#include <inttypes.h>

enum { FAILURES_SHOWN = 5 };

enum grep_output { GREP_GAMES, GREP_ROWS, GREP_COUNTS, GREP_FILES, GREP_NOTHING };

struct query {
	struct pdn_where *where;
	struct cli_use use;
	struct pdn_fen_fit fit; /* without a FEN unless it is --position or --pattern */
};

struct grep {
	struct cli_tool tool;
	PDN_VECTOR(struct query) queries;
	const struct pdn_where *locator; /* the query that gives a match its ply, or null */
	bool valid, invalid, invert;
	bool replays;
	uint64_t most;	    /* games to select from a file */
	uint64_t last_game; /* the highest number that can be selected */

	enum grep_output output;
	struct pdn_columns columns;

	uint64_t in_file; /* games selected from the current file */
	uint64_t failures;
	bool any;
	bool left_early; /* some games may not have been seen */
};

static const struct pdn_default_row default_row = {
	.fields = "file,game,ply,White,Black,Result,Date,Event"};

static const struct cli_command command = {
	.name = "pdn-grep",
	.operands = "[FILE...]",
	.purpose = "Selects the games that meet every condition.",
	.example = "pdn-grep -i --winner tinsley --date 1970..1979 games.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_TO |
		  CLI_REGEX | CLI_LINE_BUFFERED,
};

/* The options as they were typed. */
struct given {
	struct cli_uses conditions[PDN_CONDITIONS];
	struct cli_uses queries;
	const char *columns, *most;
	bool either_colour;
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

static bool is_about_plies(const struct pdn_where *where)
{
	return where != NULL && (where->needs & PDN_NEEDS_PLY);
}

static void add_query(struct grep *grep, struct pdn_where *where, const struct cli_use *use)
{
	struct query query = {.where = where, .use = *use};

	for (size_t i = 0; i < where->fields.count; i++) {
		cli_use_field(&grep->tool, where->fields.at[i]);
		grep->replays |= needs_replay(where->fields.at[i]);
	}
	grep->replays |= (where->needs & PDN_NEEDS_REPLAY) != 0;
	if (!grep->invert && where->last_game < grep->last_game)
		grep->last_game = where->last_game;
	if (where->position != NULL)
		query.fit.fen = where->position->goal.fen;
	/* The first --where about plies locates a match, or else the first position. */
	if ((grep->locator == NULL && where->position != NULL) ||
	    (is_about_plies(where) && !is_about_plies(grep->locator)))
		grep->locator = where;
	PDN_PUSH(&grep->queries, query);
	cli_demand_memory(&grep->tool, !grep->queries.failed);
}

static void read_queries(struct grep *grep, struct given *given)
{
	struct cli_tool *const tool = &grep->tool;
	const struct pdn_condition_settings settings = {.catalogue = tool->catalogue,
							.variant = tool->input.variant,
							.regex_flags = tool->regex_flags,
							.date_order = tool->input.date_order,
							.either_colour = given->either_colour};

	for (enum pdn_condition kind = 0; kind < PDN_CONDITIONS; kind++) {
		struct cli_uses *const list = &given->conditions[kind];

		for (size_t i = 0; i < list->count; i++) {
			const struct cli_use *const use = &list->at[i];
			struct pdn_error error = {0};
			struct pdn_where *const where =
				pdn_where_of_option(kind, use->argument, &settings, &error);

			if (where == NULL)
				cli_refuse(tool, use->label, use->argument, &error);
			add_query(grep, where, use);
		}
		PDN_VECTOR_FREE(list);
	}
	for (size_t i = 0; i < given->queries.count; i++)
		add_query(grep, cli_where(tool, given->queries.at[i].argument),
			  &given->queries.at[i]);
	PDN_VECTOR_FREE(&given->queries);
}

/* With -c, -l or -q no rows are printed, but a mistake in the list is still refused. */
static void read_columns(struct grep *grep, const char *list)
{
	struct pdn_error error = {0};

	if (grep->output == GREP_ROWS) {
		cli_read_columns(&grep->tool, list, &default_row, &grep->columns);
		for (size_t i = 0; i < grep->columns.count; i++)
			grep->replays |= needs_replay(&grep->columns.fields[i]);
	} else if (list != NULL &&
		   !pdn_columns_read(&grep->columns, pdn_text_of(list), NULL, &error)) {
		cli_fatal(&grep->tool, "--columns: %s", error.message);
	}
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

static void choose_output(struct grep *grep, const struct given *given)
{
	struct cli_tool *const tool = &grep->tool;
	const bool asks_for_rows = tool->format.given || given->columns != NULL;
	const bool asks_for_games = tool->to.given || given->marks;
	const bool rows = asks_for_rows || (!asks_for_games && (cli_output_ends(tool, ".csv") ||
								cli_output_ends(tool, ".tsv")));

	if (asks_for_rows && asks_for_games)
		cli_fatal(tool, "%s is for games, and %s prints rows",
			  given->marks ? "--mark" : "--to",
			  tool->format.given ? "--format" : "--columns");
	grep->output = output_of(given, rows);
	grep->replays |= grep->output == GREP_GAMES;
	if (rows)
		read_columns(grep, given->columns);
	if (grep->output == GREP_ROWS || tool->format.given)
		grep->columns.format = cli_table_format(tool);
	if (!rows)
		cli_choose_writer(tool);
	tool->write.marks_match = given->marks;
}

/*
 * Only the games that reach the first --position need to be read, unless their numbers decide. It
 * is then tested first, so that no other condition can fail on a game that an index would skip.
 */
static void choose_goal(struct grep *grep)
{
	if (grep->invert || grep->last_game != UINT64_MAX)
		return;
	for (size_t i = 0; i < grep->queries.count; i++) {
		const struct query query = grep->queries.at[i];

		if (query.where->position != NULL &&
		    query.where->position->kind == PDN_SEEK_POSITION) {
			grep->tool.input.goal = &query.where->position->goal;
			grep->queries.at[i] = grep->queries.at[0];
			grep->queries.at[0] = query;
			return;
		}
	}
}

static void read_options(struct grep *grep, int argc, char **argv)
{
	struct cli_tool *const tool = &grep->tool;
	struct given given = {0};
	struct cli_uses *const lists = given.conditions;
	/* clang-format off */
	const struct cli_option options[] = {
		{0, "tag", "NAME=REGEX", "a tag's value matches", .uses = &lists[PDN_IF_TAG]},
		{0, "player", "REGEX", "either player matches", .uses = &lists[PDN_IF_PLAYER]},
		{0, "winner", "REGEX", "the winner matches", .uses = &lists[PDN_IF_WINNER]},
		{0, "loser", "REGEX", "the loser matches", .uses = &lists[PDN_IF_LOSER]},
		{0, "comment", "REGEX", "a comment matches", .uses = &lists[PDN_IF_COMMENT]},
		{0, "date", "FROM..TO", "as in 1970..1979.06", .uses = &lists[PDN_IF_DATE]},
		{0, "plies", "MIN..MAX", "the length of the game", .uses = &lists[PDN_IF_PLIES]},
		{0, "games", "LIST", "by number, as in 3,7-9", .uses = &lists[PDN_IF_GAMES]},
		{0, "opening", "MOVES", "it starts so", .uses = &lists[PDN_IF_OPENING]},
		{0, "position", "FEN", "it reaches this position", .uses = &lists[PDN_IF_POSITION]},
		{0, "pattern", "FEN", "or these pieces among others", .uses = &lists[PDN_IF_PATTERN]},
		{0, "material", "M+K:M+K", "or these men and kings", .uses = &lists[PDN_IF_MATERIAL]},
		{0, "either-colour", NULL, "also with the sides changed", .flag = &given.either_colour},
		{0, "where", "QUERY", "as in 'captures >= 5'", .uses = &given.queries},
		{0, "valid", NULL, "every move is checked, and none is wrong", .flag = &grep->valid},
		{0, "invalid", NULL, "pdn-check finds an error", .flag = &grep->invalid},
		{'v', "invert-match", NULL, "select the other games", .flag = &grep->invert},
		{'c', "count", NULL, "print how many are selected", CLI_OUTPUT, .flag = &given.counts},
		{'l', "files-with-matches", NULL, "print the files with any", CLI_OUTPUT, .flag = &given.lists},
		{'m', "max-count", "N", "leave a file after N", CLI_OUTPUT, .value = &given.most},
		{'q', "quiet", NULL, "print nothing", CLI_OUTPUT, .flag = &given.quiet},
		{0, "mark", NULL, "put {match} at the ply of the match", CLI_OUTPUT, .flag = &given.marks},
		{0, "columns", "LIST", "print rows of these fields", CLI_OUTPUT, .value = &given.columns},
		{0},
	};
	/* clang-format on */

	cli_start(tool, &command, options, argc, argv);
	choose_output(grep, &given);
	grep->most = cli_number_or(tool, "-m", given.most, 0, UINT32_MAX, UINT64_MAX);
	if (given.lists && grep->most > 1)
		grep->most = 1;
	grep->replays |= grep->valid || grep->invalid;
	grep->last_game = UINT64_MAX;
	read_queries(grep, &given);
	choose_goal(grep);
}

/* Whether a game is worth a replay. */
static bool wants(void *context, unsigned thread, struct pdn_game *game)
{
	struct grep *const grep = context;
	struct pdn_where_scratch *const scratch = &grep->tool.scratch[thread].where;

	if (!grep->replays || grep->invert)
		return grep->replays;
	scratch->matcher.error_number = 0;
	for (size_t i = 0; i < grep->queries.count; i++)
		if (!pdn_where_may_hold(grep->queries.at[i].where, game, scratch))
			return false;
	return true;
}

/* Whether the game meets every condition. If so, *ply is where the locator, if any, was met. */
static bool matches(const struct grep *grep, struct cli_scratch *scratch, int64_t *ply)
{
	const enum pdn_status status = pdn_status_of(scratch->subject.replay);
	int64_t located = *ply;

	if ((grep->valid && status != PDN_VALID) || (grep->invalid && status != PDN_INVALID))
		return false;
	for (size_t i = 0; i < grep->queries.count; i++) {
		const struct pdn_where *const where = grep->queries.at[i].where;
		uint32_t found;

		if (!pdn_where_find(where, &scratch->subject, &scratch->where, &found) ||
		    scratch->where.matcher.error_number != 0)
			return false;
		if (where == grep->locator)
			located = found;
	}
	*ply = located;
	return true;
}

static void put_selected(const struct grep *grep, struct pdn_replay *replay,
			 struct pdn_subject *subject, int64_t ply,
			 const struct pdn_worker_context *worker)
{
	if (grep->output == GREP_GAMES) {
		struct pdn_write_options options = grep->tool.write;

		options.match_ply = ply == PDN_LAST_PLY ? replay->plies : (uint32_t)ply;
		pdn_put_game(worker->out, replay, &options, worker->referee);
	} else if (grep->output == GREP_ROWS) {
		struct pdn_plies plies;

		if (grep->columns.needs & PDN_NEEDS_PLY) {
			pdn_plies_start(&plies, replay, ply, false, subject->moves);
			if (pdn_plies_next(&plies))
				subject->plies = &plies;
		}
		pdn_put_columns_row(worker->out, &grep->columns, subject);
		subject->plies = NULL;
	}
}

/* The result is an int: 0 for a selected game, or the number with which a regex gave up on it. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct grep *const grep = context;
	int64_t ply = PDN_LAST_PLY;

	if ((grep->replays && !entry->replay->wanted) || entry->replay->misses_goal)
		return;

	struct cli_scratch *const scratch = cli_scratch_for(&grep->tool, entry, worker);
	const bool selected = matches(grep, scratch, &ply) != grep->invert;
	const int error_number = scratch->where.matcher.error_number;
	int *const result =
		selected || error_number != 0 ? pdn_new_result(worker, sizeof *result) : NULL;

	if (result != NULL)
		*result = error_number;
	if (result != NULL && error_number == 0)
		put_selected(grep, entry->replay, &scratch->subject, ply, worker);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct grep *const grep = context;
	const int *const error_number = entry->result;

	for (size_t i = 0; i < grep->queries.count; i++)
		pdn_try_query_fen(&grep->queries.at[i].fit, pdn_board_of(entry->replay));
	if (error_number != NULL && *error_number != 0) {
		if (++grep->failures <= FAILURES_SHOWN)
			cli_report_undecided(&grep->tool, entry, "", *error_number);
	} else if (error_number != NULL && grep->in_file < grep->most) {
		grep->any = true;
		grep->in_file++;
		cli_write_game(&grep->tool, entry->output);
	}

	const bool stops = grep->any && grep->output == GREP_NOTHING;

	if (!stops && grep->in_file < grep->most && entry->replay->number < grep->last_game)
		return PDN_GO_ON;
	grep->left_early = true;
	return stops ? PDN_STOP : PDN_NEXT_FILE;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct grep *const grep = context;
	const enum grep_output output = grep->output;
	const bool named =
		grep->tool.input.file_count > 1 || strcmp(file, grep->tool.input.files[0]) != 0;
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

	for (size_t i = 0; i < grep->queries.count && !grep->any; i++)
		cli_demand_fit(&grep->tool, grep->queries.at[i].use.label,
			       &grep->queries.at[i].fit);
}

static int finish(struct grep *grep)
{
	struct cli_tool *const tool = &grep->tool;

	if (grep->failures > FAILURES_SHOWN)
		cli_warn(tool, "so are %" PRIu64 " more", grep->failures - FAILURES_SHOWN);
	if (tool->status != CLI_TROUBLE || (grep->output == GREP_NOTHING && grep->any))
		tool->status = grep->any ? CLI_SUCCESS : CLI_FINDING;
	/* A tag that is yet to be met may be in a game that was not read. */
	grep->tool.fields.saw_game &= !grep->left_early;
	for (size_t i = 0; i < grep->queries.count; i++)
		pdn_where_free(grep->queries.at[i].where);
	PDN_VECTOR_FREE(&grep->queries);
	pdn_columns_free(&grep->columns);
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct grep grep;
	struct cli_tool *const tool = &grep.tool;

	read_options(&grep, argc, argv);

	struct cli_loop loop = {
		.tool = tool,
		.callbacks = {.context = &grep,
			      .wants = wants,
			      .work = work,
			      .deliver = deliver,
			      .end_file = end_file,
			      .needs_no_variant = !grep.replays,
			      .needs_sides = grep.tool.fields.needs & PDN_NEEDS_VARIANT},
		.report_level = CLI_REPORT_LOSSES,
		.selects = true,
		.writes_games = grep.output == GREP_GAMES,
		.after_pass = check_fens,
		.quiet = grep.output == GREP_NOTHING};

	cli_open(tool);
	if (grep.output == GREP_ROWS) {
		cli_protect_inputs(tool, "the rows");
		cli_write_header(tool, &grep.columns);
	}
	cli_loop_run(&loop);
	if (loop.replaces_input && !grep.any && !tool->keeps_old_output) {
		cli_warn(tool, "%s: not written, since no game was selected", tool->output);
		cli_output_close(&tool->out);
	}
	return finish(&grep);
}
