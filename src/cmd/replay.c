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
#include "write/caption.h"
#include "write/html/html.h"

#include <inttypes.h>

enum { LONG_GAME = 4096, PILE_MAX = 64 << 10, FAILURES_SHOWN = 10 };

enum replay_output { REPLAY_ROWS, REPLAY_BOARDS, REPLAY_SVG, REPLAY_SHEET, REPLAY_FILES };

struct replayer {
	struct cli_tool tool;
	enum replay_output output;

	/* The plies to choose. */
	struct cli_ply_range range;
	struct pdn_where *where; /* or null */
	uint64_t failures;	 /* games on which a regex of the query gave up */

	/* For rows. */
	struct pdn_columns columns;

	/* For pictures. */
	bool flip, plain, mono;
	const char *caption_text; /* null for the default caption */
	struct pdn_template caption_template;
	struct pdn_buffer caption;
	struct pdn_sheet sheet;
	uint64_t drawn;
	bool is_done; /* no later game is wanted */
	bool warned_of_guess, warned_of_doubt;

	/* For --files, which appear together or not at all. */
	struct cli_file_set set;
	struct pdn_buffer pattern;
	struct pdn_buffer picture;

	/* For games that are written as they are delivered. */
	struct pdn_buffer out;
};

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_NO_HEADER | CLI_REGEX |
		  CLI_LINE_BUFFERED,
};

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
	if (format.given ? format.index == FORMAT_HTML : cli_output_is_html(tool))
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
	if (replayer->output != REPLAY_SHEET && replayer->sheet.with_solutions)
		cli_fatal(tool, "--solutions needs --format html");
	cli_demand_title(tool, replayer->output == REPLAY_SHEET, "--format html");
	replayer->sheet.title = tool->document.title;
	cli_read_columns(tool, given->columns, &pdn_ply_row, &replayer->columns);
	if (replayer->caption_text != NULL)
		cli_read_template(tool, "--caption", replayer->caption_text, NULL,
				  &replayer->caption_template);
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
		{0, "title", "TEXT", "head the sheet (default: the Event)",
		 .value = &tool->document.title},
		{0, "solutions", NULL, "end the sheet with the moves that follow",
		 .flag = &replayer->sheet.with_solutions},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(replayer, &given);
	choose_content(replayer, &given);

	const bool is_text = replayer->output == REPLAY_ROWS || replayer->output == REPLAY_BOARDS;
	const char *const usual = given.where != NULL		   ? "0.."
				  : is_text			   ? "1.."
				  : replayer->sheet.with_solutions ? "0"
								   : "last";

	replayer->range = cli_ply_range(tool, given.ply != NULL ? given.ply : usual);
	if (given.where != NULL)
		replayer->where = cli_where(tool, given.where);
}

/* The subject names the file. */
static void add_file(struct replayer *replayer, struct pdn_subject *subject,
		     const struct pdn_diagram *diagram)
{
	struct cli_file_set *const set = &replayer->set;

	replayer->pattern.length = replayer->picture.length = 0;
	pdn_put_svg(&replayer->picture, diagram);
	pdn_put_template(&replayer->pattern, &set->template, subject, cli_put_pattern_value);
	cli_demand_memory(&replayer->tool, !replayer->pattern.failed && !replayer->picture.failed);
	cli_file_set_add(set, cli_new_file_name(&set->names, pdn_buffer_text(&replayer->pattern)),
			 pdn_buffer_text(&replayer->picture));
}

/* The default caption mentions a guessed board and an ambiguous capture; --caption does not. */
static void warn_of_guesses(struct replayer *replayer, const struct pdn_entry *entry,
			    const struct pdn_plies *plies)
{
	if (entry->replay->origin == PDN_GUESSED && replayer->output == REPLAY_BOARDS &&
	    !replayer->warned_of_guess) {
		replayer->warned_of_guess = true;
		cli_warn_at(&replayer->tool, entry, "the board is a guess; --variant names it");
	}
	if (pdn_ply_in_doubt(plies) && !replayer->warned_of_doubt) {
		replayer->warned_of_doubt = true;
		cli_warn_at(&replayer->tool, entry,
			    "ply %u is drawn under one reading of an ambiguous capture",
			    plies->ply);
	}
}

static struct pdn_text caption_of(struct replayer *replayer, const struct pdn_entry *entry,
				  struct pdn_subject *subject)
{
	replayer->caption.length = 0;
	if (replayer->caption_text == NULL) {
		pdn_put_caption(&replayer->caption, subject->plies);
	} else {
		pdn_put_template(&replayer->caption, &replayer->caption_template, subject, NULL);
		warn_of_guesses(replayer, entry, subject->plies);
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
static bool draw(struct replayer *replayer, const struct pdn_entry *entry,
		 struct pdn_subject *subject)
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
		diagram_of(replayer, subject->plies, caption_of(replayer, entry, subject));

	cli_demand_memory(&replayer->tool, !replayer->caption.failed);
	replayer->drawn++;
	if (output == REPLAY_BOARDS)
		put_board(replayer, subject, &diagram);
	else if (output == REPLAY_SHEET)
		pdn_sheet_add(&replayer->out, &replayer->sheet, &diagram, subject->plies);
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
			 replayer->range.first == 1 ? "; the start is --ply 0" : "");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	pdn_sheet_finish(&replayer->out, &replayer->sheet);
	cli_drain(tool, &replayer->out);
	if (replayer->output == REPLAY_FILES)
		cli_file_set_finish(&replayer->set);
}

/* Puts the subject's ply as a row or a picture. False if no more of this game is wanted. */
static bool put_ply(struct replayer *replayer, const struct pdn_entry *entry,
		    struct pdn_subject *subject, const struct pdn_worker_context *worker)
{
	struct pdn_buffer *const out = worker != NULL ? worker->out : &replayer->out;

	if (replayer->output == REPLAY_ROWS)
		pdn_put_columns_row(out, &replayer->columns, subject);
	else if (!draw(replayer, entry, subject))
		return false;
	return worker != NULL || out->length <= PILE_MAX || cli_drain(&replayer->tool, out);
}

/*
 * Puts the chosen plies of a game. The worker is null if the game is being delivered. Returns the
 * error number with which the query gave up, or 0.
 */
static int put_plies(struct replayer *replayer, const struct pdn_entry *entry,
		     const struct pdn_worker_context *worker)
{
	struct cli_scratch *const scratch = cli_scratch_for(&replayer->tool, entry, worker);
	const struct pdn_where *const where = replayer->where;
	const int *const error_number = &scratch->where.matcher.error_number;
	const uint32_t end = entry->replay->plies;
	const uint32_t first = replayer->range.only_end ? end : replayer->range.first;
	const uint32_t last = replayer->range.last < end ? replayer->range.last : end;
	/* Only pictures and the default rows of JSON show that a draw can be claimed. */
	const bool tracks_draws =
		replayer->output != REPLAY_ROWS || replayer->columns.put_members != NULL;
	struct pdn_plies plies;

	if (first > end ||
	    (where != NULL && !pdn_where_begin(where, &scratch->subject, &scratch->where)))
		return *error_number;
	pdn_plies_start(&plies, entry->replay, PDN_EVERY_PLY, tracks_draws, scratch->subject.moves);
	scratch->subject.plies = &plies;
	do {
		if (replayer->range.only_end && plies.ply == end)
			pdn_plies_take_end(&plies);

		/* "for" and "then" must see the plies before the range too. */
		const bool met = where == NULL || pdn_where_step(where, &scratch->where);

		if (*error_number != 0 || (met && plies.ply >= first &&
					   !put_ply(replayer, entry, &scratch->subject, worker)))
			break;
	} while (plies.ply != last && pdn_plies_next(&plies));
	scratch->subject.plies = NULL;
	return *error_number;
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
	const int error_number =
		is_for_a_worker(replayer, entry) ? put_plies(replayer, entry, worker) : 0;
	int *const result = error_number != 0 ? pdn_new_result(worker, sizeof *result) : NULL;

	if (result != NULL)
		*result = error_number;
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct replayer *const replayer = context;
	int error_number = entry->result != NULL ? *(const int *)entry->result : 0;

	if (is_for_a_worker(replayer, entry)) {
		cli_write(&replayer->tool, entry->output);
	} else {
		error_number = put_plies(replayer, entry, NULL);
		cli_drain(&replayer->tool, &replayer->out);
	}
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
