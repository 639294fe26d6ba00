/* pdn-grep: select games. */
#include "cli/loop.h"
#include "cmd/grep_condition.h"
#include "io/threads.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FAILURES_SHOWN = 5 };

/* What work makes of a game starts with one of these, or is empty. */
enum { SELECTED = 'y', UNDECIDED = '?' };

static const struct cli_command command = {
	"pdn-grep", "[FILE...]", "Selects the games that meet every condition.",
	"pdn-grep -i --winner tinsley --date 1970..1979 games.pdn", true};

struct grep {
	struct cli_tool tool;
	struct pdn_write_options write_options;
	struct pdn_condition *conditions;
	size_t condition_count;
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
	struct pdn_matcher *const matcher = &grep->matchers[thread];

	matcher->error_number = 0;
	for (size_t i = 0; i < grep->condition_count && grep->replays && !grep->invert; i++)
		if (!pdn_condition_may_hold(&grep->conditions[i], game, matcher))
			return matcher->error_number != 0;
	return grep->replays;
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct grep *const grep = context;
	struct pdn_matcher *const matcher = &grep->matchers[worker->thread];
	struct pdn_moves *const moves = pdn_referee_moves(worker->referee);
	bool holds = !(pdn_is_valid(entry->replay) ? grep->invalid : grep->valid);

	if (grep->replays && !entry->replay->wanted)
		return;
	matcher->error_number = 0;
	for (size_t i = 0; i < grep->condition_count && holds; i++)
		holds = pdn_condition_holds(&grep->conditions[i], entry->replay, matcher, moves);
	if (!holds && matcher->error_number != 0) {
		struct pdn_error error = {0};

		pdn_regex_explain(matcher->error_number, &error);
		pdn_putf(worker->out, "%c%s", UNDECIDED, error.message);
	} else if (holds != grep->invert) {
		pdn_put_char(worker->out, SELECTED);
		if (grep->writes)
			pdn_put_game(worker->out, entry->replay, &grep->write_options,
				     worker->referee);
	}
}

static void report_undecided(struct grep *grep, const struct pdn_entry *entry)
{
	const struct pdn_game *const game = entry->replay->game;

	grep->tool.keeps_old_output = true;
	if (++grep->failures <= FAILURES_SHOWN)
		cli_error(&grep->tool,
			  "%s:%" PRIu64 ": game %" PRIu64
			  " is left out, since a regular expression gave up: %.*s",
			  entry->file, pdn_line_of(game, game->place), entry->replay->number,
			  PDN_SHOW(pdn_text_after(entry->output, 1)));
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct grep *const grep = context;

	for (size_t i = 0; i < grep->condition_count; i++)
		pdn_try_query_fen(&grep->conditions[i].trial, entry->replay);
	if (entry->output.length > 0 && entry->output.at[0] == UNDECIDED) {
		report_undecided(grep, entry);
	} else if (entry->output.length > 0 && grep->in_file < grep->most) {
		grep->any = true;
		grep->in_file++;
		cli_write(&grep->tool, pdn_text_after(entry->output, 1));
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
	struct pdn_buffer line = {0};

	if (grep->lists && grep->in_file > 0)
		pdn_putf(&line, "%s\n", file);
	else if (grep->counts && !grep->lists && !grep->quiet &&
		 (!pdn_failed(error) || grep->in_file > 0))
		pdn_putf(&line, "%s%s%" PRIu64 "\n", grep->tool.file_count > 1 ? file : "",
			 grep->tool.file_count > 1 ? ":" : "", grep->in_file);
	cli_drain(&grep->tool, &line);
	pdn_buffer_free(&line);
	grep->in_file = 0;
	return PDN_GO_ON;
}

static void read_conditions(struct grep *grep, struct pdn_buffer *arguments, bool ignore_case,
			    bool either_colour)
{
	size_t total = 1;

	for (size_t kind = 0; kind < CLI_CONDITION_KINDS; kind++)
		total += cli_argument_count(&arguments[kind]);
	grep->conditions = calloc(total, sizeof *grep->conditions);
	if (grep->conditions == NULL)
		cli_fatal(&grep->tool, "out of memory");
	grep->last_game = UINT64_MAX;
	for (enum pdn_condition_kind kind = 0; kind < CLI_CONDITION_KINDS; kind++) {
		for (size_t i = 0; i < cli_argument_count(&arguments[kind]); i++) {
			struct pdn_condition *const condition =
				&grep->conditions[grep->condition_count++];

			condition->kind = kind;
			condition->query.either_colour = either_colour;
			pdn_condition_read(condition, &grep->tool,
					   cli_argument(&arguments[kind], i), ignore_case);
			grep->replays |= pdn_condition_needs_replay(condition);
			if (!grep->invert && pdn_condition_last_game(condition) < grep->last_game)
				grep->last_game = pdn_condition_last_game(condition);
		}
		pdn_buffer_free(&arguments[kind]);
	}
}

static void read_options(struct grep *grep, int argc, char **argv)
{
	struct pdn_buffer given[CLI_CONDITION_KINDS] = {{0}};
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
	grep->write_options = (struct pdn_write_options){
		grep->tool.catalogue, cli_format(&grep->tool, to), .names_variant = true};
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

	struct cli_loop loop = {tool,
				{&grep, wants, work, deliver, NULL, end_file, !grep.replays},
				CLI_REPORT_LOSSES,
				grep.writes,
				.quiet = grep.quiet};

	cli_open(tool);
	cli_write(tool, pdn_text_of(grep.writes ? pdn_format_head(grep.write_options.format) : ""));
	cli_loop_run(&loop);
	for (size_t i = 0; i < grep.condition_count && !grep.any; i++)
		cli_demand_fit(tool,
			       grep.conditions[i].kind == PDN_IF_PATTERN ? "--pattern"
									 : "--position",
			       &grep.conditions[i].trial);
	cli_write(tool, pdn_text_of(grep.writes ? pdn_format_foot(grep.write_options.format) : ""));
	tool->keeps_old_output |= loop.replaces_input && !grep.any;
	if (grep.failures > FAILURES_SHOWN)
		cli_warn(tool, "so are %" PRIu64 " more", grep.failures - FAILURES_SHOWN);
	if (tool->status != CLI_TROUBLE || (grep.quiet && grep.any))
		tool->status = grep.any ? CLI_SUCCESS : CLI_FINDING;
	for (size_t i = 0; i < grep.condition_count; i++)
		pdn_condition_free(&grep.conditions[i]);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		pdn_matcher_free(&grep.matchers[i]);
	free(grep.conditions);
	return cli_finish(tool);
}
