/* pdn-grep: select games. */
#include "cli/loop.h"
#include "io/threads.h"
#include "query/filter.h"

#include <inttypes.h>

enum { FAILURES_SHOWN = 5 };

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

struct grep {
	struct cli_tool tool;
	struct pdn_write_options write_options;
	struct pdn_filter filter;
	bool valid, invalid, invert, counts, lists, quiet;
	bool writes;
	bool replays;
	uint64_t most;
	uint64_t last_game;
	uint64_t in_file;
	uint64_t failures;
	bool any;
	struct pdn_matcher matchers[PDN_THREADS_MAX];
};

static bool wants(void *context, unsigned thread, struct pdn_game *game)
{
	struct grep *const grep = context;

	return grep->replays &&
	       (grep->invert || pdn_filter_may_hold(&grep->filter, game, &grep->matchers[thread]));
}

/* The result is a struct pdn_match, for a game that is selected or cannot be decided. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct grep *const grep = context;
	const bool ruled_out = pdn_is_valid(entry->replay) ? grep->invalid : grep->valid;
	struct pdn_match match = {.ply = entry->replay->plies};

	if (grep->replays && !entry->replay->wanted)
		return;
	if (!ruled_out)
		match = pdn_filter_match(&grep->filter, entry->replay,
					 &grep->matchers[worker->thread],
					 pdn_referee_moves(worker->referee));
	if (match.regex_error == 0 && match.holds == grep->invert)
		return;

	struct pdn_match *const result = pdn_new_result(worker, sizeof *result);

	if (result == NULL)
		return;
	*result = match;
	if (match.regex_error == 0 && grep->writes)
		pdn_put_game(worker->out, entry->replay, &grep->write_options, worker->referee);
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
	const struct pdn_match *const match = entry->result;

	pdn_filter_try_fens(&grep->filter, entry->replay);
	if (match != NULL && match->regex_error != 0) {
		report_undecided(grep, entry, match->regex_error);
	} else if (match != NULL && grep->in_file < grep->most) {
		grep->any = true;
		grep->in_file++;
		cli_write(&grep->tool, entry->output);
	}
	if (grep->any && grep->quiet)
		return PDN_STOP;
	return grep->in_file >= grep->most || entry->replay->number >= grep->last_game
		       ? PDN_NEXT_FILE
		       : PDN_GO_ON;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct grep *const grep = context;
	const bool named = grep->tool.file_count > 1 || strcmp(file, grep->tool.files[0]) != 0;
	struct pdn_buffer line = {0};

	if (grep->lists && grep->in_file > 0)
		pdn_putf(&line, "%s\n", file);
	else if (grep->counts && !grep->lists && !grep->quiet &&
		 (!pdn_failed(error) || grep->in_file > 0))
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

	for (size_t i = 0; i < grep->filter.count && !grep->any; i++) {
		const struct pdn_condition *const condition = &grep->filter.conditions[i];

		cli_demand_fit(&grep->tool, option_names[condition->kind], &condition->trial);
	}
}

static void read_conditions(struct grep *grep, struct pdn_buffer *arguments, bool ignore_case,
			    bool either_colour)
{
	const struct cli_tool *const tool = &grep->tool;
	const struct pdn_condition_options options = {.catalogue = tool->catalogue,
						      .variant = tool->variant,
						      .ignore_case = ignore_case,
						      .either_colour = either_colour};

	for (enum pdn_condition_kind kind = 0; kind < PDN_CONDITION_KINDS; kind++) {
		for (size_t i = 0; i < cli_argument_count(&arguments[kind]); i++) {
			const char *const text = cli_argument(&arguments[kind], i);
			struct pdn_error error = {0};

			if (pdn_filter_add(&grep->filter, kind, text, &options, &error))
				continue;
			if (error.kind == PDN_NO_MEMORY)
				cli_fatal(tool, "out of memory");
			cli_fatal_at(tool, option_names[kind], text, error.where, error.message);
		}
		pdn_buffer_free(&arguments[kind]);
	}
	grep->replays |= pdn_filter_needs_replay(&grep->filter);
	grep->last_game = grep->invert ? UINT64_MAX : pdn_filter_last_game(&grep->filter);
}

static void read_options(struct grep *grep, int argc, char **argv)
{
	struct pdn_buffer given[PDN_CONDITION_KINDS] = {{0}};
	const char *to = NULL;
	const char *most = NULL;
	bool ignore_case = false;
	bool either_colour = false;
	/* clang-format off */
	const struct cli_option options[] = {
		{0, "tag", "NAME=REGEX", "a tag's value matches", .list = &given[PDN_IF_TAG]},
		{0, "player", "REGEX", "either player matches", .list = &given[PDN_IF_PLAYER]},
		{0, "winner", "REGEX", "the winner matches", .list = &given[PDN_IF_WINNER]},
		{0, "loser", "REGEX", "the loser matches", .list = &given[PDN_IF_LOSER]},
		{0, "comment", "REGEX", "a comment matches", .list = &given[PDN_IF_COMMENT]},
		{'i', "ignore-case", NULL, "in every REGEX", .flag = &ignore_case},
		{0, "date", "FROM..TO", "as in 1970..1979.06", .list = &given[PDN_IF_DATE]},
		{0, "plies", "MIN..MAX", "the length of the game", .list = &given[PDN_IF_PLIES]},
		{0, "games", "LIST", "by number, as in 3,7-9", .list = &given[PDN_IF_GAMES]},
		{0, "opening", "MOVES", "it starts so", .list = &given[PDN_IF_OPENING]},
		{0, "position", "FEN", "it reaches this position", .list = &given[PDN_IF_POSITION]},
		{0, "pattern", "FEN", "or these pieces among others", .list = &given[PDN_IF_PATTERN]},
		{0, "material", "M+K:M+K", "or these men and kings", .list = &given[PDN_IF_MATERIAL]},
		{0, "either-colour", NULL, "also with the sides changed", .flag = &either_colour},
		{0, "valid", NULL, "pdn-check finds no error", .flag = &grep->valid},
		{0, "invalid", NULL, "it finds one", .flag = &grep->invalid},
		{'v', "invert-match", NULL, "select the other games", .flag = &grep->invert},
		{'c', "count", NULL, "print how many are selected", .flag = &grep->counts},
		{'l', "files-with-matches", NULL, "print the files with any", .flag = &grep->lists},
		{'m', "max-count", "N", "leave a file after N", .value = &most},
		{'q', "quiet", NULL, "print nothing", .flag = &grep->quiet},
		{0, "to", "FORMAT", "write pdn, xml or json", .value = &to},
		{0},
	};
	/* clang-format on */

	cli_start(&grep->tool, &command, options, argc, argv);
	grep->write_options = (struct pdn_write_options){.catalogue = grep->tool.catalogue,
							 .format = cli_format(&grep->tool, to),
							 .names_variant = true};
	grep->writes = !grep->counts && !grep->lists && !grep->quiet;
	grep->replays = grep->writes || grep->valid || grep->invalid;
	grep->most = most != NULL ? cli_number(&grep->tool, "-m", most, 0, UINT32_MAX) : UINT64_MAX;
	if (grep->lists && grep->most > 1)
		grep->most = 1;
	read_conditions(grep, given, ignore_case, either_colour);
}

int main(int argc, char **argv)
{
	static struct grep grep;
	struct cli_tool *const tool = &grep.tool;

	read_options(&grep, argc, argv);

	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &grep,
					      .wants = wants,
					      .work = work,
					      .deliver = deliver,
					      .end_file = end_file,
					      .needs_no_variant = !grep.replays},
				.report_level = CLI_REPORT_LOSSES,
				.writes_games = grep.writes,
				.write_options = &grep.write_options,
				.after_pass = check_fens,
				.quiet = grep.quiet};

	cli_open(tool);
	cli_loop_run(&loop);
	tool->keeps_old_output |= loop.replaces_input && !grep.any;
	if (grep.failures > FAILURES_SHOWN)
		cli_warn(tool, "so are %" PRIu64 " more", grep.failures - FAILURES_SHOWN);
	if (tool->status != CLI_TROUBLE || (grep.quiet && grep.any))
		tool->status = grep.any ? CLI_SUCCESS : CLI_FINDING;
	pdn_filter_free(&grep.filter);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		pdn_matcher_free(&grep.matchers[i]);
	return cli_finish(tool);
}
