/* pdn-replay: a row or a picture for each ply. */
#include "base/utf8.h"
#include "cli/fields.h"
#include "cli/loop.h"
#include "cli/where.h"
#include "cmd/ply_choice.h"
#include "cmd/ply_row.h"
#include "draw/svg.h"
#include "draw/terminal.h"
#include "io/threads.h"

#include <inttypes.h>

/* A longer game is written as it is delivered, so that its rows never pile up in memory. */
enum { LONG_GAME = 4096, PILE_MAX = 64 << 10 };

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.has_jobs = true,
	.is_live = true,
};

enum { FAILURES_SHOWN = 10, CACHE_LINE = 64 };

enum picture { ROWS, BOARDS, SVG };

struct thread {
	_Alignas(CACHE_LINE) struct cli_chooser chooser;
};

struct replayer {
	struct cli_tool tool;
	enum pdn_table_format format;
	enum picture picture;
	struct cli_ply_choice choice;
	struct cli_fields fields;
	struct pdn_columns columns; /* empty for the default ones */
	bool is_plain;		    /* every ply, in the default columns */
	uint64_t drawn;
	uint64_t failures;
	struct pdn_buffer out;
	struct pdn_buffer caption;
	struct pdn_moves moves;
	struct cli_chooser chooser; /* for games that are written as they are delivered */
	struct thread threads[PDN_THREADS_MAX];
};

/* What the options said. */
struct request {
	const char *format, *ply, *where, *columns;
	bool board, no_header, ignore_case, ignore_accents;
};

static bool is_done_early(const struct replayer *replayer, const struct pdn_entry *entry)
{
	return replayer->picture == ROWS && entry->replay->plies < LONG_GAME;
}

static void start_game(const struct replayer *replayer, const struct pdn_entry *entry,
		       struct pdn_moves *moves, struct cli_chooser *chooser,
		       struct pdn_plies *plies)
{
	const struct pdn_buffer scratch = chooser->subject.scratch;
	const bool shows_claims = replayer->picture != ROWS ||
				  (replayer->format == PDN_JSON && replayer->columns.count == 0);

	chooser->subject = cli_subject(&replayer->fields, entry, moves);
	chooser->subject.scratch = scratch;
	cli_chooser_start(chooser, &replayer->choice, plies, shows_claims);
}

static void put_row(struct pdn_buffer *out, const struct replayer *replayer,
		    struct pdn_subject *subject)
{
	if (replayer->columns.count > 0)
		pdn_put_columns_row(out, replayer->format, &replayer->columns, subject);
	else
		cli_put_ply_row(out, replayer->format, subject->file, subject->plies);
}

/* The commonest request does not pay for choosing. */
static void put_plain_rows(const struct replayer *replayer, const struct pdn_entry *entry,
			   const struct pdn_worker_context *worker)
{
	struct pdn_plies plies;

	pdn_plies_start(&plies, entry->replay, PDN_EVERY_PLY, replayer->format == PDN_JSON,
			pdn_referee_moves(worker->referee));
	while (pdn_plies_next(&plies))
		cli_put_ply_row(worker->out, replayer->format, entry->file, &plies);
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
	if (replayer->is_plain) {
		put_plain_rows(replayer, entry, worker);
		return;
	}
	start_game(replayer, entry, pdn_referee_moves(worker->referee), chooser, &plies);
	while (cli_chooser_next(chooser, &replayer->choice))
		put_row(worker->out, replayer, &chooser->subject);
	if (chooser->matcher.error_number == 0)
		return;

	int *const result = pdn_new_result(worker, sizeof *result);

	if (result != NULL)
		*result = chooser->matcher.error_number;
}

static void draw(struct replayer *replayer, const struct pdn_entry *entry,
		 const struct pdn_plies *plies)
{
	struct pdn_buffer *const out = &replayer->out;
	struct pdn_diagram diagram;

	if (!cli_ply_diagram(plies, &replayer->caption, &diagram))
		return;
	out->failed |= replayer->caption.failed;
	if (replayer->picture == BOARDS) {
		pdn_put_string(out, replayer->drawn > 0 ? "\n" : "");
		pdn_put_printable(out, pdn_text_of(entry->file), "");
		pdn_putf(out, ": game %" PRIu64 ", ply %u\n", entry->replay->number, plies->ply);
		pdn_put_board(out, &diagram, replayer->tool.colour);
	} else if (replayer->drawn == 0) {
		pdn_put_svg(out, &diagram);
	}
	replayer->drawn++;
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
	while (cli_chooser_next(chooser, &replayer->choice)) {
		if (replayer->picture == ROWS)
			put_row(&replayer->out, replayer, &chooser->subject);
		else
			draw(replayer, entry, &plies);
		if (replayer->picture == SVG || (replayer->out.length > PILE_MAX &&
						 !cli_drain(&replayer->tool, &replayer->out)))
			break;
	}
	cli_drain(&replayer->tool, &replayer->out);
	if (chooser->matcher.error_number != 0)
		report_undecided(replayer, entry, chooser->matcher.error_number);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct replayer *const replayer = context;

	cli_fields_see(&replayer->fields, entry->replay);
	if (is_done_early(replayer, entry))
		cli_write(&replayer->tool, entry->output);
	else
		write_game(replayer, entry);
	if (entry->result != NULL)
		report_undecided(replayer, entry, *(const int *)entry->result);
	if (replayer->picture != SVG || replayer->drawn < 2)
		return PDN_GO_ON;
	cli_warn(&replayer->tool, "only the first game is drawn; pdn-grep --games picks another");
	return PDN_STOP;
}

static void choose_output(struct replayer *replayer, const struct request *request)
{
	struct cli_tool *const tool = &replayer->tool;
	const char *const format = request->format;
	const bool svg =
		format != NULL ? cli_choice(tool, "--format", format, "svg|" PDN_TABLE_FORMATS) == 0
			       : cli_output_ends(tool, ".svg");

	tool->writes = svg ? CLI_WRITES_SVG : 0;
	replayer->format = svg ? PDN_TEXT : cli_table_format(tool, format);
	if (request->board && !svg && replayer->format != PDN_TEXT)
		cli_fatal(tool, "--board draws text, and cannot be a table");
	replayer->picture = svg ? SVG : request->board ? BOARDS : ROWS;
	tool->wants_colour = replayer->picture == BOARDS;
	if (request->columns == NULL)
		return;
	if (replayer->picture != ROWS)
		cli_fatal(tool, "--columns is for rows, and a picture has none");
	cli_read_columns(tool, &replayer->fields, "--columns", request->columns,
			 &replayer->columns);
}

static void choose_plies(struct replayer *replayer, const struct request *request)
{
	struct cli_ply_choice *const choice = &replayer->choice;
	const char *const usual = request->where != NULL     ? "0.."
				  : replayer->picture == SVG ? "last"
							     : "1..";
	const struct pdn_field *field = NULL;

	cli_read_ply_range(&replayer->tool, request->ply != NULL ? request->ply : usual, choice);
	if (request->where == NULL)
		return;
	choice->where = cli_where(&replayer->tool, request->where,
				  cli_regex_flags(request->ignore_case, request->ignore_accents));
	for (size_t i = 0; (field = pdn_where_field(choice->where, i)) != NULL; i++)
		cli_use_field(&replayer->fields, field);
}

static void write_header(struct replayer *replayer)
{
	if (replayer->columns.count > 0)
		pdn_put_columns_header(&replayer->out, replayer->format, &replayer->columns);
	else
		cli_put_ply_header(&replayer->out, replayer->format);
	cli_drain(&replayer->tool, &replayer->out);
}

static int finish(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->picture != ROWS && replayer->drawn == 0 && tool->status != CLI_TROUBLE) {
		cli_warn(tool, "no game has that position to draw");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	if (replayer->failures > FAILURES_SHOWN)
		cli_error(tool, "a regular expression gave up on %" PRIu64 " games in all",
			  replayer->failures);
	cli_fields_finish(tool, &replayer->fields);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		cli_chooser_free(&replayer->threads[i].chooser);
	cli_chooser_free(&replayer->chooser);
	pdn_where_free(replayer->choice.where);
	pdn_columns_free(&replayer->columns);
	pdn_buffer_free(&replayer->out);
	pdn_buffer_free(&replayer->caption);
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct replayer replayer;
	struct cli_tool *const tool = &replayer.tool;
	struct cli_loop loop = {
		.tool = tool,
		.callbacks = {.context = &replayer, .work = work, .deliver = deliver},
		.report_level = CLI_REPORT_ERRORS};
	struct request request = {0};
	const struct cli_option options[] = {
		{0, "ply", "N|A..B|last", "only these positions; 0 is the start",
		 .value = &request.ply},
		{0, "where", "QUERY", "only the plies that meet it; see pdn-fields(7)",
		 .value = &request.where},
		{'i', "ignore-case", NULL, "in the query's regular expressions",
		 .flag = &request.ignore_case},
		{0, "ignore-accents", NULL, "likewise", .flag = &request.ignore_accents},
		{0, "columns", "LIST", "these fields as the columns", .value = &request.columns},
		CLI_OPENING_NAMES_OPTION(&replayer.fields),
		{0, "board", NULL, "draw the board as text", .flag = &request.board},
		{0, "format", "FORMAT", "tsv, csv, json, or svg for one diagram",
		 .value = &request.format},
		{0, "no-header", NULL, "leave out the header", .flag = &request.no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(&replayer, &request);
	choose_plies(&replayer, &request);
	replayer.is_plain = request.ply == NULL && request.where == NULL && request.columns == NULL;
	cli_fields_ready(tool, &replayer.fields);
	cli_open(tool);
	if (replayer.picture == ROWS && !request.no_header)
		write_header(&replayer);
	cli_loop_run(&loop);
	return finish(&replayer);
}
