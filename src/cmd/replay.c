/*
 * pdn-replay: a row or a picture for each ply that --ply and --where choose. Rows are made on the
 * worker threads. Pictures are drawn as the games are delivered, since each depends on how many
 * came before it; so are the rows of a very long game, which would otherwise pile up in memory.
 */
#include "base/utf8.h"
#include "cli/fields.h"
#include "cli/file_names.h"
#include "cli/file_set.h"
#include "cli/loop.h"
#include "draw/diagram.h"
#include "draw/svg.h"
#include "draw/terminal.h"
#include "io/threads.h"
#include "replay/referee.h"
#include "write/caption.h"
#include "write/html/sheet.h"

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
	struct cli_fields fields;
	enum replay_output output;

	/* The plies to choose. */
	uint32_t first, last;
	bool only_end;		 /* of each game, in place of the range */
	struct pdn_where *where; /* or null */
	uint64_t failures;	 /* games on which a regex of the query gave up */

	/* For rows. */
	struct pdn_columns columns;
	bool no_header;

	/* For pictures. */
	bool flip, plain, mono;
	const char *caption_text; /* null for the default caption */
	struct pdn_template caption_template;
	struct pdn_buffer caption;
	uint64_t drawn;
	bool is_done; /* no later game is wanted */
	bool warned_of_guess, warned_of_doubt;

	/* For --files, which appear together or not at all. */
	const char *files_text;
	struct pdn_template files_template;
	struct cli_file_names names;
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
	.has_jobs = true,
	.is_live = true,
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
	const char *format, *ply, *where, *columns;
	bool board, ignore_case, ignore_accents;
};

static enum replay_output output_of(const struct cli_tool *tool, const struct given *given)
{
	if (given->format != NULL) {
		cli_choice(tool, "--format", given->format, PDN_TABLE_FORMATS "|svg|html");
		if (strcmp(given->format, "svg") == 0)
			return REPLAY_SVG;
		if (strcmp(given->format, "html") == 0)
			return REPLAY_SHEET;
	} else if (cli_output_ends(tool, ".svg")) {
		return REPLAY_SVG;
	} else if (cli_output_ends(tool, ".html") || cli_output_ends(tool, ".htm")) {
		return REPLAY_SHEET;
	}
	return given->board ? REPLAY_BOARDS : REPLAY_ROWS;
}

static void choose_files(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;
	if (given->board || (given->format != NULL && strcmp(given->format, "svg") != 0))
		cli_fatal(tool, "--files writes SVG, and no other format");
	cli_read_template(tool, &replayer->fields, "--files", replayer->files_text, NULL,
			  &replayer->files_template);
	if (strchr(replayer->files_text, '{') == NULL)
		cli_fatal(tool, "%s: the template needs a field, as in '{game}-{ply}.svg'",
			  replayer->files_text);

	const char *const fault = cli_template_fault(&replayer->files_template);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", replayer->files_text, fault);
	cli_demand_ending(tool, replayer->files_text, CLI_WRITES_SVG);
	if (cli_table_format(tool, NULL) == PDN_JSON || cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is plain text", tool->output);
	replayer->output = REPLAY_FILES;
}

static void choose_output(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->files_text != NULL) {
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
		replayer->columns.format = cli_table_format(tool, given->format);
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
	cli_read_columns(tool, &replayer->fields, given->columns, &pdn_ply_row, &replayer->columns);
	if (replayer->caption_text != NULL)
		cli_read_template(tool, &replayer->fields, "--caption", replayer->caption_text,
				  NULL, &replayer->caption_template);
}

static void choose_plies(struct replayer *replayer, const struct given *given)
{
	struct cli_tool *const tool = &replayer->tool;
	const bool is_text = replayer->output == REPLAY_ROWS || replayer->output == REPLAY_BOARDS;
	const char *const usual = given->where != NULL ? "0.." : is_text ? "1.." : "last";
	const struct pdn_field *field = NULL;

	read_ply_range(replayer, given->ply != NULL ? given->ply : usual);
	if (given->where == NULL)
		return;
	replayer->where = cli_where(tool, given->where,
				    cli_regex_flags(given->ignore_case, given->ignore_accents));
	for (size_t i = 0; (field = pdn_where_field(replayer->where, i)) != NULL; i++)
		cli_use_field(&replayer->fields, field);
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
		{'i', "ignore-case", NULL, "in the query's regular expressions",
		 .flag = &given.ignore_case},
		{0, "ignore-accents", NULL, "likewise", .flag = &given.ignore_accents},
		{0, "columns", "LIST", "these fields as the columns", .value = &given.columns},
		CLI_OPENING_NAMES_OPTION(&replayer->fields),
		{0, "board", NULL, "draw the board as text", .flag = &given.board},
		{0, "format", "FORMAT", "tsv, csv, json, svg (a diagram), html (a sheet)",
		 .value = &given.format},
		{0, "no-header", NULL, "leave out the header", .flag = &replayer->no_header},
		{0, "files", "TEMPLATE", "write each position to an SVG file of its own",
		 .value = &replayer->files_text},
		{'f', "force", NULL, "with --files, replace files that exist",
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
	cli_fields_ready(tool, &replayer->fields);
}

/* Tells the set which files it must not replace. The tool's output must be open. */
static void start_files(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;
	struct cli_file_set *const set = &replayer->set;

	set->options = cli_output_options_for(tool, replayer->files_text);
	for (size_t i = 0; i < tool->file_count; i++)
		cli_file_set_keep(set, tool->files[i]);
	cli_file_set_keep(set, tool->rule_file);
	cli_file_set_keep(set, replayer->fields.opening_file);
	cli_file_set_avoid(set, cli_output_name(&tool->out));
}

/* The subject names the file. False after a failure, which write_files reports. */
static bool add_file(struct replayer *replayer, struct pdn_subject *subject,
		     const struct pdn_diagram *diagram)
{
	static const struct pdn_template_hooks hooks = {.put = cli_put_pattern_value};
	const char *name = NULL;

	replayer->pattern.length = replayer->picture.length = 0;
	pdn_put_svg(&replayer->picture, diagram);
	pdn_put_template(&replayer->pattern, &replayer->files_template, subject, &hooks);
	if (!replayer->pattern.failed && !replayer->picture.failed)
		name = cli_new_file_name(&replayer->names, pdn_buffer_text(&replayer->pattern));
	if (name == NULL)
		cli_fatal(&replayer->tool, "out of memory");
	return cli_file_set_add(&replayer->set, name, pdn_buffer_text(&replayer->picture)) != NULL;
}

/* Writes the files and lists them, or says why not. */
static void write_files(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;
	struct cli_file_set *const set = &replayer->set;
	const bool is_whole = !tool->keeps_old_output && tool->status != CLI_TROUBLE;
	const bool has_files = cli_file_set_at(set, 0) != NULL;

	if (is_whole && has_files && cli_file_set_commit(set)) {
		const struct cli_set_file *file;

		for (size_t i = 0; (file = cli_file_set_at(set, i)) != NULL; i++) {
			pdn_put_printable(&replayer->out, pdn_text_of(file->name), "");
			pdn_put_char(&replayer->out, '\n');
			cli_drain(tool, &replayer->out);
		}
		return;
	}
	if (pdn_failed(&set->error))
		cli_error(tool, "%s%s%s", set->culprit != NULL ? set->culprit : "",
			  set->culprit != NULL ? ": " : "", set->error.message);
	else if (has_files)
		cli_warn(tool,
			 "no file is written, since an input was not read whole or has no games");
	cli_raise(tool, CLI_FINDING);
	cli_output_close(&tool->out);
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

	if (replayer->caption.failed)
		cli_fatal(&replayer->tool, "out of memory");
	replayer->drawn++;
	if (output == REPLAY_BOARDS)
		put_board(replayer, subject, &diagram);
	else if (output == REPLAY_SHEET)
		pdn_put_sheet_diagram(&replayer->out, &diagram, replayer->drawn);
	else if (output == REPLAY_FILES)
		replayer->is_done = !add_file(replayer, subject, &diagram);
	else
		pdn_put_svg(&replayer->out, &diagram);
	return output != REPLAY_SVG && !replayer->is_done;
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
		write_files(replayer);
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

	*subject = cli_subject(&replayer->fields, entry, moves);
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

	cli_fields_see(&replayer->fields, entry->replay);
	if (is_for_a_worker(replayer, entry))
		cli_write(&replayer->tool, entry->output);
	else
		error_number = write_game(replayer, entry);
	if (error_number != 0 && ++replayer->failures <= FAILURES_SHOWN)
		cli_report_undecided(&replayer->tool, entry, "the rest of ", error_number);
	return replayer->is_done ? PDN_STOP : PDN_GO_ON;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct replayer *const replayer = context;

	(void)error;
	if (replayer->output == REPLAY_FILES)
		cli_file_set_keep(&replayer->set, file);
	return PDN_GO_ON;
}

static int finish(struct replayer *replayer)
{
	struct cli_tool *const tool = &replayer->tool;

	if (replayer->failures > FAILURES_SHOWN)
		cli_error(tool, "a regular expression gave up on %" PRIu64 " games in all",
			  replayer->failures);
	if (replayer->output != REPLAY_ROWS)
		finish_pictures(replayer);
	cli_fields_finish(tool, &replayer->fields);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		chooser_free(&replayer->threads[i]);
	chooser_free(&replayer->chooser);
	pdn_where_free(replayer->where);
	pdn_columns_free(&replayer->columns);
	pdn_template_free(&replayer->caption_template);
	pdn_template_free(&replayer->files_template);
	cli_file_set_free(&replayer->set);
	cli_file_names_free(&replayer->names);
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
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &replayer,
					      .work = work,
					      .deliver = deliver,
					      .end_file = end_file},
				.report_level = CLI_REPORT_ERRORS};

	read_options(&replayer, argc, argv);
	tool->file_template = replayer.files_text;
	cli_open(tool);
	if (replayer.output == REPLAY_FILES)
		start_files(&replayer);
	else if (replayer.output == REPLAY_ROWS && !replayer.no_header)
		cli_write_header(tool, &replayer.columns);
	cli_loop_run(&loop);
	return finish(&replayer);
}
