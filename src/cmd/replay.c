/* pdn-replay: a row or a picture for each ply. */
#include "cli/loop.h"
#include "cmd/ply_row.h"
#include "cmd/replay_pictures.h"
#include "io/threads.h"

#include <inttypes.h>

/* A longer game is written as it is delivered, so that its rows never pile up in memory. */
enum { LONG_GAME = 4096, PILE_MAX = 64 << 10 };

enum { FAILURES_SHOWN = 10, CACHE_LINE = 64 };

struct thread {
	_Alignas(CACHE_LINE) struct cli_chooser chooser;
};

struct replayer {
	struct cli_tool tool;
	struct replay_request request;
	struct replay_pictures pictures;
	uint64_t failures;
	struct pdn_buffer out;
	struct pdn_moves moves;
	struct cli_chooser chooser; /* for games that are written as they are delivered */
	struct thread threads[PDN_THREADS_MAX];
};

static bool is_done_early(const struct replayer *replayer, const struct pdn_entry *entry)
{
	return replayer->request.output == REPLAY_ROWS && entry->replay->plies < LONG_GAME;
}

static void start_game(const struct replayer *replayer, const struct pdn_entry *entry,
		       struct pdn_moves *moves, struct cli_chooser *chooser,
		       struct pdn_plies *plies)
{
	const struct pdn_buffer scratch = chooser->subject.scratch;
	const bool shows_claims =
		replayer->request.output != REPLAY_ROWS ||
		(replayer->request.format == PDN_JSON && replayer->request.columns.count == 0);

	chooser->subject = cli_subject(&replayer->request.fields, entry, moves);
	chooser->subject.scratch = scratch;
	cli_chooser_start(chooser, &replayer->request.choice, plies, shows_claims);
}

static void put_row(struct pdn_buffer *out, const struct replayer *replayer,
		    struct pdn_subject *subject)
{
	if (replayer->request.columns.count > 0)
		pdn_put_columns_row(out, replayer->request.format, &replayer->request.columns,
				    subject);
	else
		cli_put_ply_row(out, replayer->request.format, subject->file, subject->plies);
}

/* The commonest request does not pay for choosing. */
static void put_usual_rows(const struct replayer *replayer, const struct pdn_entry *entry,
			   const struct pdn_worker_context *worker)
{
	struct pdn_plies plies;

	pdn_plies_start(&plies, entry->replay, PDN_EVERY_PLY, replayer->request.format == PDN_JSON,
			pdn_referee_moves(worker->referee));
	while (pdn_plies_next(&plies))
		cli_put_ply_row(worker->out, replayer->request.format, entry->file, &plies);
}

/* The result, if there is one, is the error number with which the query gave up. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct replayer *const replayer = context;
	struct cli_chooser *const chooser = &replayer->threads[worker->thread].chooser;
	struct pdn_plies plies;

	if (!is_done_early(replayer, entry))
		return;
	if (replayer->request.is_usual) {
		put_usual_rows(replayer, entry, worker);
		return;
	}
	start_game(replayer, entry, pdn_referee_moves(worker->referee), chooser, &plies);
	while (cli_chooser_next(chooser, &replayer->request.choice))
		put_row(worker->out, replayer, &chooser->subject);
	if (chooser->matcher.error_number == 0)
		return;

	int *const result = pdn_new_result(worker, sizeof *result);

	if (result != NULL)
		*result = chooser->matcher.error_number;
}

static void report_undecided(struct replayer *replayer, const struct pdn_entry *entry,
			     int error_number)
{
	const struct pdn_game *const game = entry->replay->game;
	struct pdn_error error = {0};

	pdn_regex_explain(error_number, &error);
	replayer->tool.keeps_old_output = true;
	if (++replayer->failures <= FAILURES_SHOWN)
		cli_error(&replayer->tool,
			  "%s:%" PRIu64 ": the rest of game %" PRIu64
			  " is left out, since a regular expression gave up: %s",
			  entry->file, pdn_line_of(game, game->place), entry->replay->number,
			  error.message);
}

static void write_game(struct replayer *replayer, const struct pdn_entry *entry)
{
	struct cli_chooser *const chooser = &replayer->chooser;
	struct pdn_plies plies;

	start_game(replayer, entry, &replayer->moves, chooser, &plies);
	while (cli_chooser_next(chooser, &replayer->request.choice)) {
		if (replayer->request.output == REPLAY_ROWS)
			put_row(&replayer->out, replayer, &chooser->subject);
		else if (!replay_draw(&replayer->pictures, &replayer->out, &chooser->subject))
			break;
		if (replayer->out.length > PILE_MAX && !cli_drain(&replayer->tool, &replayer->out))
			break;
	}
	cli_drain(&replayer->tool, &replayer->out);
	if (chooser->matcher.error_number != 0)
		report_undecided(replayer, entry, chooser->matcher.error_number);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct replayer *const replayer = context;

	cli_fields_see(&replayer->request.fields, entry->replay);
	if (is_done_early(replayer, entry))
		cli_write(&replayer->tool, entry->output);
	else
		write_game(replayer, entry);
	if (entry->result != NULL)
		report_undecided(replayer, entry, *(const int *)entry->result);
	return replayer->pictures.is_done ? PDN_STOP : PDN_GO_ON;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct replayer *const replayer = context;

	(void)error;
	if (replayer->request.output == REPLAY_FILES)
		cli_file_set_keep(&replayer->pictures.files.set, file);
	return PDN_GO_ON;
}

static void write_header(struct replayer *replayer)
{
	if (replayer->request.columns.count > 0)
		pdn_put_columns_header(&replayer->out, replayer->request.format,
				       &replayer->request.columns);
	else
		cli_put_ply_header(&replayer->out, replayer->request.format);
	cli_drain(&replayer->tool, &replayer->out);
}

static int finish(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->failures > FAILURES_SHOWN)
		cli_error(tool, "a regular expression gave up on %" PRIu64 " games in all",
			  replayer->failures);
	if (replayer->request.output != REPLAY_ROWS)
		replay_pictures_finish(&replayer->pictures);
	cli_fields_finish(tool, &replayer->request.fields);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		cli_chooser_free(&replayer->threads[i].chooser);
	cli_chooser_free(&replayer->chooser);
	replay_request_free(&replayer->request);
	pdn_buffer_free(&replayer->out);
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct replayer replayer;
	struct cli_tool *const tool = &replayer.tool;
	struct replay_request *const request = &replayer.request;
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &replayer,
					      .work = work,
					      .deliver = deliver,
					      .end_file = end_file},
				.report_level = CLI_REPORT_ERRORS};

	replay_read_request(tool, request, argc, argv);
	tool->file_template = request->files_text;
	cli_open(tool);
	if (request->output != REPLAY_ROWS)
		replay_pictures_start(&replayer.pictures, tool, request);
	else if (!request->no_header)
		write_header(&replayer);
	cli_loop_run(&loop);
	return finish(&replayer);
}
