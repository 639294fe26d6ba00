/* pdn-grep: select games. */
#include "cli/loop.h"
#include "cmd/grep_request.h"
#include "io/threads.h"

#include <inttypes.h>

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
