/* pdn-replay: a row or a picture for each ply. */
#include "base/utf8.h"
#include "cli/fields.h"
#include "cli/file_names.h"
#include "cli/file_set.h"
#include "cli/loop.h"
#include "cli/main_output.h"
#include "cli/messages.h"
#include "cli/ply_row.h"
#include "cli/state.h"
#include "cli/tool.h"
#include "draw/diagram.h"
#include "draw/svg.h"
#include "draw/terminal.h"
#include "io/threads.h"
#include "query/where.h"
#include "replay/referee.h"
#include "write/caption.h"
#include "write/html/sheet.h"
#include "write/table.h"

#include <inttypes.h>

/* Which plies of a game --ply and --where choose. */

struct cli_ply_choice {
	uint32_t first, last;
	bool only_end;		 /* of each game, in place of the range */
	struct pdn_where *where; /* or null */
};

/* What one thread chooses with. A zeroed one is ready, once its subject has been set. */
struct cli_chooser {
	struct pdn_subject subject;
	struct pdn_where_scratch scratch;
	struct pdn_matcher matcher;
	struct pdn_plies *plies;
	bool at_start;
	bool ended;
};

static const char expected[] = "expected a number, a range such as 10..40, or 'last'";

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
static void read_ply_range(const struct cli_tool *tool, const char *text,
			   struct cli_ply_choice *choice)
{
	size_t offset = 0;

	choice->first = 0;
	choice->last = UINT32_MAX;
	choice->only_end = strcmp(text, "last") == 0;
	if (choice->only_end)
		return;
	read_bound(tool, text, &offset, &choice->first);
	if (strncmp(text + offset, "..", 2) == 0) {
		offset += 2;
		read_bound(tool, text, &offset, &choice->last);
	} else {
		choice->last = choice->first;
	}
	if (text[offset] != '\0' || strspn(text, ".") == offset)
		cli_fatal_at(tool, "--ply", text, offset, expected);
	if (choice->first > choice->last)
		cli_fatal_at(tool, "--ply", text, 0, "the range ends before it begins");
}

/* Begins the subject's game. The chooser borrows the plies, and moves them on. */
static void chooser_start(struct cli_chooser *chooser, const struct cli_ply_choice *choice,
			  struct pdn_plies *plies, bool tracks_draws)
{
	struct pdn_subject *const subject = &chooser->subject;

	chooser->matcher.error_number = 0;
	chooser->plies = plies;
	chooser->at_start = true;
	subject->plies = NULL;
	chooser->ended =
		choice->first > subject->replay->plies ||
		(choice->where != NULL &&
		 !pdn_where_begin(choice->where, subject, &chooser->scratch, &chooser->matcher));
	pdn_plies_start(plies, subject->replay, PDN_EVERY_PLY, tracks_draws, subject->moves);
	subject->plies = plies;
}

/* False after the last chosen ply, or once the query has set matcher.error_number. */
static bool chooser_next(struct cli_chooser *chooser, const struct cli_ply_choice *choice)
{
	struct pdn_plies *const plies = chooser->plies;

	while (!chooser->ended && (chooser->at_start || pdn_plies_next(plies))) {
		const bool is_last = plies->ply == plies->replay->plies;
		const bool in_range = choice->only_end ? is_last : plies->ply >= choice->first;

		chooser->at_start = false;
		chooser->ended = is_last || plies->ply == choice->last;
		if (choice->only_end && is_last)
			pdn_plies_take_end(plies);
		/* "for" and "then" must see the plies before the range too. */
		const bool met = choice->where == NULL ||
				 pdn_where_step(choice->where, &chooser->subject, &chooser->scratch,
						&chooser->matcher);

		if (chooser->matcher.error_number != 0)
			return false;
		if (met && in_range)
			return true;
	}
	return false;
}

static void chooser_free(struct cli_chooser *chooser)
{
	pdn_buffer_free(&chooser->subject.scratch);
	pdn_where_scratch_free(&chooser->scratch);
	pdn_matcher_free(&chooser->matcher);
}

/* What the options of pdn-replay ask for. */

enum replay_output { REPLAY_ROWS, REPLAY_BOARDS, REPLAY_SVG, REPLAY_SHEET, REPLAY_FILES };

/* It starts zeroed. */
struct replay_request {
	enum replay_output output;
	struct cli_ply_choice choice;
	struct cli_fields fields;

	/* For rows. */
	enum pdn_table_format format;
	struct pdn_columns columns; /* empty for the default ones */
	bool is_usual;		    /* every ply, in the default columns */
	bool no_header;

	/* For pictures. */
	bool flip, plain, mono;
	const char *caption_text; /* null for the default caption */
	struct pdn_template caption;
	const char *files_text; /* or null */
	struct pdn_template files;
	bool force;
};

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.has_jobs = true,
	.is_live = true,
};

/* The options that are yet to be understood. */
struct words {
	const char *format, *ply, *where, *columns;
	bool board, ignore_case, ignore_accents;
};

static enum replay_output output_of(const struct cli_tool *tool, const struct words *words)
{
	if (words->format != NULL) {
		cli_choice(tool, "--format", words->format, PDN_TABLE_FORMATS "|svg|html");
		if (strcmp(words->format, "svg") == 0)
			return REPLAY_SVG;
		if (strcmp(words->format, "html") == 0)
			return REPLAY_SHEET;
	} else if (cli_output_ends(tool, ".svg")) {
		return REPLAY_SVG;
	} else if (cli_output_ends(tool, ".html") || cli_output_ends(tool, ".htm")) {
		return REPLAY_SHEET;
	}
	return words->board ? REPLAY_BOARDS : REPLAY_ROWS;
}

static void choose_files(struct cli_tool *tool, struct replay_request *request,
			 const struct words *words)
{
	if (words->board || (words->format != NULL && strcmp(words->format, "svg") != 0))
		cli_fatal(tool, "--files writes SVG, and no other format");
	cli_read_template(tool, &request->fields, "--files", request->files_text, NULL,
			  &request->files);
	if (strchr(request->files_text, '{') == NULL)
		cli_fatal(tool, "%s: the template needs a field, as in '{game}-{ply}.svg'",
			  request->files_text);

	const char *const fault = cli_template_fault(&request->files);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", request->files_text, fault);
	cli_demand_ending(tool, request->files_text, CLI_WRITES_SVG);
	if (cli_table_format(tool, NULL) == PDN_JSON || cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is plain text", tool->output);
	request->output = REPLAY_FILES;
}

static void choose_output(struct cli_tool *tool, struct replay_request *request,
			  const struct words *words)
{
	if (request->files_text != NULL) {
		choose_files(tool, request, words);
		return;
	}
	if (request->force)
		cli_fatal(tool, "--force is for --files");
	request->output = output_of(tool, words);
	if (request->output == REPLAY_SVG)
		tool->writes = CLI_WRITES_SVG;
	else if (request->output == REPLAY_SHEET)
		tool->writes = CLI_WRITES_SHEET;
	else
		request->format = cli_table_format(tool, words->format);
	if (request->output != REPLAY_BOARDS)
		return;
	if (request->format != PDN_TEXT)
		cli_fatal(tool, "--board draws text, and cannot be a table");
	tool->wants_colour = !request->mono;
}

static void choose_content(struct cli_tool *tool, struct replay_request *request,
			   const struct words *words)
{
	const char *const for_pictures = request->flip			 ? "--flip"
					 : request->plain		 ? "--plain"
					 : request->mono		 ? "--mono"
					 : request->caption_text != NULL ? "--caption"
									 : NULL;

	if (request->output == REPLAY_ROWS && for_pictures != NULL)
		cli_fatal(tool, "%s is for pictures; add --board, --files or --format svg or html",
			  for_pictures);
	if (request->output != REPLAY_ROWS && words->columns != NULL)
		cli_fatal(tool, "--columns is for rows, and a picture has none");
	if (words->columns != NULL)
		cli_read_columns(tool, &request->fields, "--columns", words->columns,
				 &request->columns);
	if (request->caption_text != NULL)
		cli_read_template(tool, &request->fields, "--caption", request->caption_text, NULL,
				  &request->caption);
}

static void choose_plies(struct cli_tool *tool, struct replay_request *request,
			 const struct words *words)
{
	struct cli_ply_choice *const choice = &request->choice;
	const bool is_text = request->output == REPLAY_ROWS || request->output == REPLAY_BOARDS;
	const char *const usual = words->where != NULL ? "0.." : is_text ? "1.." : "last";
	const struct pdn_field *field = NULL;

	read_ply_range(tool, words->ply != NULL ? words->ply : usual, choice);
	if (words->where == NULL)
		return;
	choice->where = cli_where(tool, words->where,
				  cli_regex_flags(words->ignore_case, words->ignore_accents));
	for (size_t i = 0; (field = pdn_where_field(choice->where, i)) != NULL; i++)
		cli_use_field(&request->fields, field);
}

/* Starts the tool. Exits after --help or a mistake. */
static void replay_read_request(struct cli_tool *tool, struct replay_request *request, int argc,
				char **argv)
{
	struct words words = {0};
	const struct cli_option options[] = {
		{0, "ply", "N|A..B|last", "only these positions; 0 is the start",
		 .value = &words.ply},
		{0, "where", "QUERY", "only the plies that meet it; see pdn-fields(7)",
		 .value = &words.where},
		{'i', "ignore-case", NULL, "in the query's regular expressions",
		 .flag = &words.ignore_case},
		{0, "ignore-accents", NULL, "likewise", .flag = &words.ignore_accents},
		{0, "columns", "LIST", "these fields as the columns", .value = &words.columns},
		CLI_OPENING_NAMES_OPTION(&request->fields),
		{0, "board", NULL, "draw the board as text", .flag = &words.board},
		{0, "format", "FORMAT", "tsv, csv, json, svg (a diagram), html (a sheet)",
		 .value = &words.format},
		{0, "no-header", NULL, "leave out the header", .flag = &request->no_header},
		{0, "files", "TEMPLATE", "write each position to an SVG file of its own",
		 .value = &request->files_text},
		{'f', "force", NULL, "with --files, replace files that exist",
		 .flag = &request->force},
		{0, "flip", NULL, "draw the board from the other side", .flag = &request->flip},
		{0, "plain", NULL, "do not mark the last move", .flag = &request->plain},
		{0, "mono", NULL, "draw in black and white", .flag = &request->mono},
		{0, "caption", "TEMPLATE", "the caption, with fields such as {White}",
		 .value = &request->caption_text},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(tool, request, &words);
	choose_content(tool, request, &words);
	choose_plies(tool, request, &words);
	request->is_usual = words.ply == NULL && words.where == NULL && words.columns == NULL;
	cli_fields_ready(tool, &request->fields);
}

/* Frees all but the fields. */
static void replay_request_free(struct replay_request *request)
{
	pdn_where_free(request->choice.where);
	pdn_columns_free(&request->columns);
	pdn_template_free(&request->caption);
	pdn_template_free(&request->files);
}

/* The files of pdn-replay --files, which appear together or not at all. */

/* It starts zeroed, and must not be moved. */
struct replay_files {
	struct cli_tool *tool;
	const struct pdn_template *template;
	struct cli_file_names names;
	struct cli_file_set set;
	struct pdn_buffer pattern;
	struct pdn_buffer picture;
};

/* The tool's output must be open. */
static void replay_files_start(struct replay_files *files, struct cli_tool *tool,
			       const struct replay_request *request)
{
	struct cli_file_set *const set = &files->set;

	files->tool = tool;
	files->template = &request->files;
	set->may_replace = request->force;
	set->options = cli_output_options_for(tool, request->files_text);
	for (size_t i = 0; i < tool->file_count; i++)
		cli_file_set_keep(set, tool->files[i]);
	cli_file_set_keep(set, tool->rule_file);
	cli_file_set_keep(set, request->fields.opening_file);
	cli_file_set_avoid(set, cli_output_name(&tool->out));
}

/* The subject names the file. False after a failure, which replay_files_finish reports. */
static bool replay_files_add(struct replay_files *files, struct pdn_subject *subject,
			     const struct pdn_diagram *diagram)
{
	static const struct pdn_template_hooks hooks = {.put = cli_put_pattern_value};
	const char *name = NULL;

	files->pattern.length = files->picture.length = 0;
	pdn_put_svg(&files->picture, diagram);
	pdn_put_template(&files->pattern, files->template, subject, &hooks);
	if (!files->pattern.failed && !files->picture.failed)
		name = cli_new_file_name(&files->names, pdn_buffer_text(&files->pattern));
	if (name == NULL)
		cli_fatal(files->tool, "out of memory");
	return cli_file_set_add(&files->set, name, pdn_buffer_text(&files->picture)) != NULL;
}

static void list_files(struct replay_files *files)
{
	struct pdn_buffer line = {0};
	const struct cli_set_file *file;

	for (size_t i = 0; (file = cli_file_set_at(&files->set, i)) != NULL; i++) {
		pdn_put_printable(&line, pdn_text_of(file->name), "");
		pdn_put_char(&line, '\n');
		cli_drain(files->tool, &line);
	}
	pdn_buffer_free(&line);
}

static void write_files(struct replay_files *files)
{
	struct cli_tool *const tool = files->tool;
	struct cli_file_set *const set = &files->set;
	const bool is_whole = !tool->keeps_old_output && tool->status != CLI_TROUBLE;
	const bool has_files = cli_file_set_at(set, 0) != NULL;

	if (is_whole && has_files && cli_file_set_commit(set)) {
		list_files(files);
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

/* Writes the files and lists them, or says why not; and frees. */
static void replay_files_finish(struct replay_files *files)
{
	write_files(files);
	cli_file_set_free(&files->set);
	cli_file_names_free(&files->names);
	pdn_buffer_free(&files->pattern);
	pdn_buffer_free(&files->picture);
}

/* The pictures of pdn-replay: boards as text, one diagram, a sheet of them, or a file for each. */

/* It starts zeroed, must not be moved, and borrows the tool and the request. */
struct replay_pictures {
	struct cli_tool *tool;
	const struct replay_request *request;
	uint64_t drawn;
	bool is_done; /* no later game is wanted */
	bool warned_of_guess, warned_of_doubt;
	struct pdn_buffer caption;
	struct replay_files files;
};

/* The tool's output must be open. */
static void replay_pictures_start(struct replay_pictures *pictures, struct cli_tool *tool,
				  const struct replay_request *request)
{
	pictures->tool = tool;
	pictures->request = request;
	if (request->output == REPLAY_FILES)
		replay_files_start(&pictures->files, tool, request);
}

/* Under the user's own caption, says once what the picture will not. */
static void warn_of_guesses(struct replay_pictures *pictures, const struct pdn_subject *subject)
{
	const struct pdn_replay *const replay = subject->replay;
	const uint64_t line = pdn_line_of(replay->game, replay->game->place);

	if (replay->origin == PDN_GUESSED && pictures->request->output == REPLAY_BOARDS &&
	    !pictures->warned_of_guess) {
		pictures->warned_of_guess = true;
		cli_warn(pictures->tool, "%s:%" PRIu64 ": the board is a guess; --variant names it",
			 subject->file, line);
	}
	if (pdn_ply_in_doubt(subject->plies) && !pictures->warned_of_doubt) {
		pictures->warned_of_doubt = true;
		cli_warn(pictures->tool,
			 "%s:%" PRIu64
			 ": ply %u is drawn under one reading of an ambiguous capture",
			 subject->file, line, subject->plies->ply);
	}
}

static struct pdn_text caption_of(struct replay_pictures *pictures, struct pdn_subject *subject)
{
	pictures->caption.length = 0;
	if (pictures->request->caption_text == NULL) {
		pdn_put_caption(&pictures->caption, subject->plies);
	} else {
		pdn_put_template(&pictures->caption, &pictures->request->caption, subject, NULL);
		warn_of_guesses(pictures, subject);
	}
	return pdn_buffer_text(&pictures->caption);
}

static struct pdn_diagram diagram_of(const struct replay_request *request,
				     const struct pdn_plies *plies, struct pdn_text caption)
{
	const struct pdn_position *const before = pdn_ply_before(plies);

	return (struct pdn_diagram){.variant = plies->replay->form,
				    .position = pdn_ply_position(plies),
				    .notation = plies->replay->form->notation,
				    .before = before,
				    .move = before != NULL ? &pdn_ply_step(plies)->move : NULL,
				    .caption = caption,
				    .over = pdn_is_finished(pdn_ply_outcome(plies)),
				    .guessed = request->caption_text != NULL &&
					       plies->replay->origin == PDN_GUESSED,
				    .flipped = request->flip,
				    .plain = request->plain,
				    .mono = request->mono};
}

static void put_board(struct pdn_buffer *out, const struct replay_pictures *pictures,
		      const struct pdn_subject *subject, const struct pdn_diagram *diagram)
{
	pdn_put_string(out, pictures->drawn > 1 ? "\n" : "");
	pdn_put_printable(out, pdn_text_of(subject->file), "");
	pdn_putf(out, ": game %" PRIu64 ", ply %u\n", subject->replay->number, subject->plies->ply);
	pdn_put_board(out, diagram, pictures->tool->colour);
}

/* Draws the subject's ply, if it has a position. False if no more of this game is wanted. */
static bool replay_draw(struct replay_pictures *pictures, struct pdn_buffer *out,
			struct pdn_subject *subject)
{
	const enum replay_output output = pictures->request->output;

	if (pdn_ply_position(subject->plies) == NULL)
		return false;
	if (output == REPLAY_SVG && pictures->drawn > 0) {
		cli_warn(pictures->tool, "only the first game is drawn; pdn-grep --games picks "
					 "another, and --files draws them all");
		pictures->is_done = true;
		return false;
	}

	const struct pdn_diagram diagram =
		diagram_of(pictures->request, subject->plies, caption_of(pictures, subject));

	if (pictures->caption.failed)
		cli_fatal(pictures->tool, "out of memory");
	pictures->drawn++;
	if (output == REPLAY_BOARDS)
		put_board(out, pictures, subject, &diagram);
	else if (output == REPLAY_SHEET)
		pdn_put_sheet_diagram(out, &diagram, pictures->drawn);
	else if (output == REPLAY_FILES)
		pictures->is_done = !replay_files_add(&pictures->files, subject, &diagram);
	else
		pdn_put_svg(out, &diagram);
	return output != REPLAY_SVG && !pictures->is_done;
}

/* Ends the output, reports what went wrong, and frees. */
static void replay_pictures_finish(struct replay_pictures *pictures)
{
	struct cli_tool *const tool = pictures->tool;

	if (pictures->drawn == 0 && tool->status != CLI_TROUBLE) {
		cli_warn(tool, "no game has that position to draw%s",
			 pictures->request->choice.first == 1 ? "; the start is --ply 0" : "");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	if (pictures->request->output == REPLAY_SHEET && pictures->drawn > 0)
		cli_write(tool, pdn_text_of(pdn_sheet_foot()));
	if (pictures->request->output == REPLAY_FILES)
		replay_files_finish(&pictures->files);
	pdn_buffer_free(&pictures->caption);
}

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
	chooser_start(chooser, &replayer->request.choice, plies, shows_claims);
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
	while (chooser_next(chooser, &replayer->request.choice))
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
	while (chooser_next(chooser, &replayer->request.choice)) {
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
		chooser_free(&replayer->threads[i].chooser);
	chooser_free(&replayer->chooser);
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
