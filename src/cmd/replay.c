/*
 * pdn-replay: a row or a picture for each ply that --ply and --where choose. Rows are made on the
 * worker threads. Pictures are drawn as the games are delivered, since each depends on how many
 * came before it; so are the rows of a very long game, which would otherwise pile up in memory.
 */
#include "base/utf8.h"
#include "cli/file_set.h"
#include "cli/loop.h"
#include "draw/diagram.h"
#include "draw/svg.h"
#include "io/threads.h"
#include "replay/referee.h"
#include "write/caption.h"
#include "write/html/html.h"

#include <inttypes.h>

enum { LONG_GAME = 4096, PILE_MAX = 64 << 10, FAILURES_SHOWN = 10, CACHE_LINE = 64 };

enum replay_output { REPLAY_ROWS, REPLAY_BOARDS, REPLAY_SVG, REPLAY_SHEET, REPLAY_FILES };

/* One thread's walk through the chosen plies of a game. */
struct chooser {
	_Alignas(CACHE_LINE) struct pdn_subject subject;
	struct pdn_where_scratch scratch;
	struct pdn_matcher matcher;
	struct pdn_plies *plies;
	bool at_start;
	bool ended;
};

struct replayer {
	struct cli_tool tool;
	enum replay_output output;

	/* The plies to choose. */
	uint32_t first, last;
	bool only_end;		 /* of each game, in place of the range */
	struct pdn_where *where; /* or null */
	uint64_t failures;	 /* games on which a regex of the query gave up */

	/* For rows. */
	struct pdn_columns columns;

	/* For pictures. */
	bool flip, plain, mono;
	const char *caption_text; /* null for the default caption */
	struct pdn_template caption_template;
	struct pdn_buffer caption;
	uint64_t drawn;
	bool is_done; /* no later game is wanted */
	bool warned_of_guess, warned_of_doubt;

	/* For --files, which appear together or not at all. */
	struct cli_file_set set;
	struct pdn_buffer pattern;
	struct pdn_buffer picture;

	/* For games that are written as they are delivered. */
	struct pdn_buffer out;
	struct pdn_moves moves;
	struct chooser chooser;

	struct chooser threads[PDN_THREADS_MAX];
};

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_FIELDS | CLI_NO_HEADER | CLI_REGEX | CLI_LINE_BUFFERED,
};

/* Reads the digits at *offset, if there are any, and steps over them. */
static void read_bound(const struct cli_tool *tool, const char *text, size_t *offset,
		       uint32_t *bound)
{
	const struct pdn_text digits = {text + *offset, strspn(text + *offset, "0123456789")};
	uint64_t number = 0;

	if (digits.length == 0)
		return;
	if (!pdn_text_number(digits, UINT32_MAX, &number))
		cli_fatal_at(tool, "--ply", text, *offset, "the number is too large");
	*bound = (uint32_t)number;
	*offset += digits.length;
}

/* Sets the range from the argument of --ply, or exits and points at the mistake. */
static void read_ply_range(struct replayer *replayer, const char *text)
{
	const struct cli_tool *const tool = &replayer->tool;
	size_t offset = 0;

	replayer->last = UINT32_MAX;
	replayer->only_end = strcmp(text, "last") == 0;
	if (replayer->only_end)
		return;
	read_bound(tool, text, &offset, &replayer->first);
	if (strncmp(text + offset, "..", 2) == 0) {
		offset += 2;
		read_bound(tool, text, &offset, &replayer->last);
	} else {
		replayer->last = replayer->first;
	}
	if (text[offset] != '\0' || strspn(text, ".") == offset)
		cli_fatal_at(tool, "--ply", text, offset,
			     "expected a number, a range such as 10..40, or 'last'");
	if (replayer->first > replayer->last)
		cli_fatal_at(tool, "--ply", text, 0, "the range ends before it begins");
}

/* The options as they were typed. */
struct given {
	const char *ply, *where, *columns;
	bool board;
};

/* The choices of --format that follow those of a table. */
enum { FORMAT_SVG = PDN_JSON + 1, FORMAT_HTML };

static enum replay_output output_of(const struct cli_tool *tool, const struct given *given)
{
	const struct cli_choice format = tool->format;

	if (format.given ? format.index == FORMAT_SVG : cli_output_ends(tool, ".svg"))
		return REPLAY_SVG;
	if (format.given ? format.index == FORMAT_HTML
			 : cli_output_ends(tool, ".html") || cli_output_ends(tool, ".htm"))
		return REPLAY_SHEET;
	return given->board ? REPLAY_BOARDS : REPLAY_ROWS;
}

static void choose_files(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;
	if (given->board || (tool->format.given && tool->format.index != FORMAT_SVG))
		cli_fatal(tool, "--files writes SVG, and no other format");
	cli_read_template(tool, "--files", tool->file_template, NULL, &replayer->set.template);
	if (strchr(tool->file_template, '{') == NULL)
		cli_fatal(tool, "%s: the template needs a field, as in '{game}-{ply}.svg'",
			  tool->file_template);

	const char *const fault = cli_template_fault(&replayer->set.template);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", tool->file_template, fault);
	cli_demand_ending(tool, tool->file_template, CLI_WRITES_SVG);
	if (cli_output_ends(tool, ".json") || cli_output_ends(tool, ".jsonl") ||
	    cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is plain text", tool->output);
	tool->writes = CLI_WRITES_TABLE;
	replayer->output = REPLAY_FILES;
}

static void choose_output(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;

	if (tool->file_template != NULL) {
		choose_files(replayer, given);
		return;
	}
	if (replayer->set.may_replace)
		cli_fatal(tool, "--force is for --files");
	replayer->output = output_of(tool, given);
	if (replayer->output == REPLAY_SVG)
		tool->writes = CLI_WRITES_SVG;
	else if (replayer->output == REPLAY_SHEET)
		tool->writes = CLI_WRITES_SHEET;
	else
		replayer->columns.format = cli_table_format(tool);
	if (replayer->output != REPLAY_BOARDS)
		return;
	if (replayer->columns.format != PDN_TEXT)
		cli_fatal(tool, "--board draws text, and cannot be a table");
	tool->wants_colour = !replayer->mono;
}

static void choose_content(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;
	const char *const for_pictures = replayer->flip			  ? "--flip"
					 : replayer->plain		  ? "--plain"
					 : replayer->mono		  ? "--mono"
					 : replayer->caption_text != NULL ? "--caption"
									  : NULL;

	if (replayer->output == REPLAY_ROWS && for_pictures != NULL)
		cli_fatal(tool, "%s is for pictures; add --board, --files or --format svg or html",
			  for_pictures);
	if (replayer->output != REPLAY_ROWS && given->columns != NULL)
		cli_fatal(tool, "--columns is for rows, and a picture has none");
	cli_read_columns(tool, given->columns, &pdn_ply_row, &replayer->columns);
	if (replayer->caption_text != NULL)
		cli_read_template(tool, "--caption", replayer->caption_text, NULL,
				  &replayer->caption_template);
}

static void choose_plies(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;
	const bool is_text = replayer->output == REPLAY_ROWS || replayer->output == REPLAY_BOARDS;
	const char *const usual = given->where != NULL ? "0.." : is_text ? "1.." : "last";

	read_ply_range(replayer, given->ply != NULL ? given->ply : usual);
	if (given->where != NULL)
		replayer->where = cli_where(tool, given->where);
}

static void read_options(struct replayer *replayer, int argc, char **argv)
{
	struct cli_tool *const tool = &replayer->tool;
	struct given given = {0};
	const struct cli_option options[] = {
		{0, "ply", "N|A..B|last", "only these positions; 0 is the start",
		 .value = &given.ply},
		{0, "where", "QUERY", "only the plies that meet it; see pdn-fields(7)",
		 .value = &given.where},
		{0, "columns", "LIST", "these fields as the columns", CLI_OUTPUT,
		 .value = &given.columns},
		{0, "board", NULL, "draw the board as text", CLI_OUTPUT, .flag = &given.board},
		{0, "format", PDN_TABLE_FORMATS "|svg|html",
		 "rows, one diagram (svg) or a sheet of them (html)", CLI_OUTPUT,
		 .choice = &tool->format},
		{0, "files", "TEMPLATE", "write each position to an SVG file of its own",
		 CLI_OUTPUT, .value = &tool->file_template},
		{'f', "force", NULL, "with --files, replace files that exist", CLI_OUTPUT,
		 .flag = &replayer->set.may_replace},
		{0, "flip", NULL, "draw the board from the other side", .flag = &replayer->flip},
		{0, "plain", NULL, "do not mark the last move", .flag = &replayer->plain},
		{0, "mono", NULL, "draw in black and white", .flag = &replayer->mono},
		{0, "caption", "TEMPLATE", "the caption, with fields such as {White}",
		 .value = &replayer->caption_text},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(replayer, &given);
	choose_content(replayer, &given);
	choose_plies(replayer, &given);
}

/* The subject names the file. */
static void add_file(struct replayer *replayer, struct pdn_subject *subject,
		     const struct pdn_diagram *diagram)
{
	static const struct pdn_template_hooks hooks = {.put = cli_put_pattern_value};
	struct cli_file_set *const set = &replayer->set;

	replayer->pattern.length = replayer->picture.length = 0;
	pdn_put_svg(&replayer->picture, diagram);
	pdn_put_template(&replayer->pattern, &set->template, subject, &hooks);
	cli_demand_memory(&replayer->tool, !replayer->pattern.failed && !replayer->picture.failed);
	cli_file_set_add(set, cli_new_file_name(&set->names, pdn_buffer_text(&replayer->pattern)),
			 pdn_buffer_text(&replayer->picture));
}

/* The default caption mentions a guessed board and an ambiguous capture; --caption does not. */
static void warn_of_guesses(struct replayer *replayer, const struct pdn_subject *subject)
{
	const struct pdn_replay *const replay = subject->replay;
	const uint64_t line = pdn_line_of(replay->game, replay->game->place);

	if (replay->origin == PDN_GUESSED && replayer->output == REPLAY_BOARDS &&
	    !replayer->warned_of_guess) {
		replayer->warned_of_guess = true;
		cli_warn(&replayer->tool,
			 "%s:%" PRIu64 ": the board is a guess; --variant names it", subject->file,
			 line);
	}
	if (pdn_ply_in_doubt(subject->plies) && !replayer->warned_of_doubt) {
		replayer->warned_of_doubt = true;
		cli_warn(&replayer->tool,
			 "%s:%" PRIu64
			 ": ply %u is drawn under one reading of an ambiguous capture",
			 subject->file, line, subject->plies->ply);
	}
}

static struct pdn_text caption_of(struct replayer *replayer, struct pdn_subject *subject)
{
	replayer->caption.length = 0;
	if (replayer->caption_text == NULL) {
		pdn_put_caption(&replayer->caption, subject->plies);
	} else {
		pdn_put_template(&replayer->caption, &replayer->caption_template, subject, NULL);
		warn_of_guesses(replayer, subject);
	}
	return pdn_buffer_text(&replayer->caption);
}

static struct pdn_diagram diagram_of(const struct replayer *replayer, const struct pdn_plies *plies,
				     struct pdn_text caption)
{
	const struct pdn_position *const before = pdn_ply_before(plies);

	return (struct pdn_diagram){.variant = plies->replay->form,
				    .position = pdn_ply_position(plies),
				    .notation = plies->replay->form->notation,
				    .before = before,
				    .move = before != NULL ? &pdn_ply_step(plies)->move : NULL,
				    .caption = caption,
				    .over = pdn_is_finished(pdn_ply_outcome(plies)),
				    .guessed = replayer->caption_text != NULL &&
					       plies->replay->origin == PDN_GUESSED,
				    .flipped = replayer->flip,
				    .plain = replayer->plain,
				    .mono = replayer->mono};
}

static void put_board(struct replayer *replayer, const struct pdn_subject *subject,
		      const struct pdn_diagram *diagram)
{
	struct pdn_buffer *const out = &replayer->out;

	pdn_put_string(out, replayer->drawn > 1 ? "\n" : "");
	pdn_put_printable(out, pdn_text_of(subject->file), "");
	pdn_putf(out, ": game %" PRIu64 ", ply %u\n", subject->replay->number, subject->plies->ply);
	pdn_put_board(out, diagram, replayer->tool.colour);
}

/* Draws the subject's ply, if it has a position. False if no more of this game is wanted. */
static bool draw(struct replayer *replayer, struct pdn_subject *subject)
{
	const enum replay_output output = replayer->output;

	if (pdn_ply_position(subject->plies) == NULL)
		return false;
	if (output == REPLAY_SVG && replayer->drawn > 0) {
		cli_warn(&replayer->tool, "only the first game is drawn; pdn-grep --games picks "
					  "another, and --files draws them all");
		replayer->is_done = true;
		return false;
	}

	const struct pdn_diagram diagram =
		diagram_of(replayer, subject->plies, caption_of(replayer, subject));

	cli_demand_memory(&replayer->tool, !replayer->caption.failed);
	replayer->drawn++;
	if (output == REPLAY_BOARDS)
		put_board(replayer, subject, &diagram);
	else if (output == REPLAY_SHEET)
		pdn_put_sheet_diagram(&replayer->out, &diagram, replayer->drawn);
	else if (output == REPLAY_FILES)
		add_file(replayer, subject, &diagram);
	else
		pdn_put_svg(&replayer->out, &diagram);
	return output != REPLAY_SVG;
}

static void finish_pictures(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->drawn == 0 && tool->status != CLI_TROUBLE) {
		cli_warn(tool, "no game has that position to draw%s",
			 replayer->first == 1 ? "; the start is --ply 0" : "");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	if (replayer->output == REPLAY_SHEET && replayer->drawn > 0)
		cli_write(tool, pdn_text_of(pdn_sheet_foot()));
	if (replayer->output == REPLAY_FILES)
		cli_file_set_finish(&replayer->set);
}

/* Begins a game. The chooser borrows the plies, and moves them on. */
static void start_game(const struct replayer *replayer, const struct pdn_entry *entry,
		       struct pdn_moves *moves, struct chooser *chooser, struct pdn_plies *plies)
{
	struct pdn_subject *const subject = &chooser->subject;
	const struct pdn_buffer scratch = subject->scratch;
	/* Only pictures and the default rows of JSON show that a draw can be claimed. */
	const bool tracks_draws =
		replayer->output != REPLAY_ROWS || replayer->columns.put_members != NULL;

	*subject = cli_subject(&replayer->tool, entry, moves);
	subject->scratch = scratch;
	chooser->matcher.error_number = 0;
	chooser->plies = plies;
	chooser->at_start = true;
	chooser->ended =
		replayer->first > entry->replay->plies ||
		(replayer->where != NULL &&
		 !pdn_where_begin(replayer->where, subject, &chooser->scratch, &chooser->matcher));
	pdn_plies_start(plies, entry->replay, PDN_EVERY_PLY, tracks_draws, moves);
	subject->plies = plies;
}

/* False after the last chosen ply, or once the query has set matcher.error_number. */
static bool next_ply(const struct replayer *replayer, struct chooser *chooser)
{
	struct pdn_plies *const plies = chooser->plies;

	while (!chooser->ended && (chooser->at_start || pdn_plies_next(plies))) {
		const bool is_last = plies->ply == plies->replay->plies;
		const bool in_range = replayer->only_end ? is_last : plies->ply >= replayer->first;

		chooser->at_start = false;
		chooser->ended = is_last || plies->ply == replayer->last;
		if (replayer->only_end && is_last)
			pdn_plies_take_end(plies);
		/* "for" and "then" must see the plies before the range too. */
		const bool met = replayer->where == NULL ||
				 pdn_where_step(replayer->where, &chooser->subject,
						&chooser->scratch, &chooser->matcher);

		if (chooser->matcher.error_number != 0)
			return false;
		if (met && in_range)
			return true;
	}
	return false;
}

static void chooser_free(struct chooser *chooser)
{
	pdn_buffer_free(&chooser->subject.scratch);
	pdn_where_scratch_free(&chooser->scratch);
	pdn_matcher_free(&chooser->matcher);
}

static bool is_for_a_worker(const struct replayer *replayer, const struct pdn_entry *entry)
{
	return replayer->output == REPLAY_ROWS && entry->replay->plies < LONG_GAME;
}

/* The result, if there is one, is the error number with which the query gave up. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct replayer *const replayer = context;
	struct chooser *const chooser = &replayer->threads[worker->thread];
	struct pdn_plies plies;

	if (!is_for_a_worker(replayer, entry))
		return;
	start_game(replayer, entry, pdn_referee_moves(worker->referee), chooser, &plies);
	while (next_ply(replayer, chooser))
		pdn_put_columns_row(worker->out, &replayer->columns, &chooser->subject);
	if (chooser->matcher.error_number == 0)
		return;

	int *const result = pdn_new_result(worker, sizeof *result);

	if (result != NULL)
		*result = chooser->matcher.error_number;
}

/* Returns the error number with which the query gave up, or 0. */
static int write_game(struct replayer *replayer, const struct pdn_entry *entry)
{
	struct chooser *const chooser = &replayer->chooser;
	struct pdn_plies plies;

	start_game(replayer, entry, &replayer->moves, chooser, &plies);
	while (next_ply(replayer, chooser)) {
		if (replayer->output == REPLAY_ROWS)
			pdn_put_columns_row(&replayer->out, &replayer->columns, &chooser->subject);
		else if (!draw(replayer, &chooser->subject))
			break;
		if (replayer->out.length > PILE_MAX && !cli_drain(&replayer->tool, &replayer->out))
			break;
	}
	cli_drain(&replayer->tool, &replayer->out);
	return chooser->matcher.error_number;
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct replayer *const replayer = context;
	int error_number = entry->result != NULL ? *(const int *)entry->result : 0;

	if (is_for_a_worker(replayer, entry))
		cli_write(&replayer->tool, entry->output);
	else
		error_number = write_game(replayer, entry);
	if (error_number != 0 && ++replayer->failures <= FAILURES_SHOWN)
		cli_report_undecided(&replayer->tool, entry, "the rest of ", error_number);
	return replayer->is_done ? PDN_STOP : PDN_GO_ON;
}

static int finish(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->failures > FAILURES_SHOWN)
		cli_error(tool, "a regular expression gave up on %" PRIu64 " games in all",
			  replayer->failures);
	if (replayer->output != REPLAY_ROWS)
		finish_pictures(replayer);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		chooser_free(&replayer->threads[i]);
	chooser_free(&replayer->chooser);
	pdn_where_free(replayer->where);
	pdn_columns_free(&replayer->columns);
	pdn_template_free(&replayer->caption_template);
	pdn_buffer_free(&replayer->caption);
	pdn_buffer_free(&replayer->pattern);
	pdn_buffer_free(&replayer->picture);
	pdn_buffer_free(&replayer->out);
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

	read_options(&replayer, argc, argv);
	cli_open(tool);
	if (replayer.output == REPLAY_FILES)
		cli_file_set_start(&replayer.set, tool);
	else if (replayer.output == REPLAY_ROWS)
		cli_write_header(tool, &replayer.columns);
	cli_loop_run(&loop);
	return finish(&replayer);
}
