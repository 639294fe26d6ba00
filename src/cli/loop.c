/*
 * Runs the pipeline for a command, and wraps the command's callbacks in what every command does
 * alike: it prints diagnostics, sets the exit status, shows progress, and writes the beginning and
 * end of a document. It also watches for anything that the output would lose, and then stops an
 * input from being replaced.
 */
#include "cli/loop.h"

#include "base/bounds.h"
#include "cli/file_set.h"
#include "cli/ranking.h"
#include "replay/identify.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROGRESS_STRIDE = 4096, WARNING_MAX = 512, PIECES_IN_MEMORY = 32 << 20 };

/* The line must not get in the way of data that reaches the terminal, perhaps through a pipe. */
static bool may_show_progress(const struct cli_loop *loop)
{
	const struct cli_tool *const tool = loop->tool;

	if (loop->quiet || !isatty(STDERR_FILENO))
		return false;
	if (tool->terminal)
		return loop->report_level == CLI_REPORT_AS_DATA;
	return tool->output != NULL || lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0;
}

static void show_progress(struct cli_loop *loop)
{
	if (++loop->games % PROGRESS_STRIDE == 0 && loop->shows_progress)
		cli_progress_show(loop->tool, &loop->progress, "%" PRIu64 " games", loop->games);
}

static void print_report(struct cli_loop *loop, bool as_data)
{
	struct pdn_buffer *const text = &loop->reporter.text;

	if (text->failed) {
		cli_progress_clear(&loop->progress);
		cli_error(loop->tool, "out of memory; some messages are lost");
		pdn_buffer_free(text);
	}
	if (text->length == 0)
		return;
	cli_progress_clear(&loop->progress);
	if (as_data)
		cli_drain(loop->tool, text);
	else
		fwrite(text->data, 1, text->length, stderr);
	text->length = 0;
}

/* With --line-buffered, someone waits for what has been written so far. */
static void flush_if_live(const struct cli_loop *loop)
{
	if (loop->tool->input.live)
		cli_output_flush(&loop->tool->out);
}

/* Some games have not been read whole, so an output of games must not replace a file. */
static void note_loss(const struct cli_loop *loop)
{
	loop->tool->status = CLI_TROUBLE;
	loop->tool->keeps_old_output |= loop->writes_games;
}

static bool on_wants(void *context, unsigned thread, struct pdn_game *game)
{
	const struct pdn_callbacks *const callbacks = &((struct cli_loop *)context)->callbacks;

	return callbacks->wants(callbacks->context, thread, game) || game->partial;
}

static enum pdn_flow on_begin_batch(void *context, const struct pdn_batch_start *start)
{
	const struct pdn_callbacks *const callbacks = &((struct cli_loop *)context)->callbacks;

	return callbacks->begin_batch(callbacks->context, start);
}

static void on_work(void *context, const struct pdn_entry *entry,
		    const struct pdn_worker_context *worker)
{
	const struct cli_loop *const loop = context;

	if (loop->tool->fields.needs & PDN_NEEDS_REFERENCE)
		pdn_find_known_copies(&loop->tool->reference.copies, entry->replay, worker->arena);
	if (loop->callbacks.work != NULL && (!loop->writes_games || !entry->replay->game->partial))
		loop->callbacks.work(loop->callbacks.context, entry, worker);
}

/* Prints a warning about a game, even if the command leaves the other warnings out. */
static void force_warning(struct cli_loop *loop, const struct pdn_entry *entry, enum pdn_code code,
			  struct pdn_place place, const char *message)
{
	char words[WARNING_MAX];
	struct pdn_buffer text = pdn_buffer_fixed(words, sizeof words);
	struct pdn_diagnostic warning = {.severity = PDN_WARNING, .code = code, .place = place};

	pdn_putf(&text, "game %" PRIu64 ": %s", entry->replay->number, message);
	warning.message = pdn_buffer_string(&text);
	warning.place.line = (uint32_t)pdn_line_of(entry->replay->game, place);
	cli_report_notice(&loop->reporter, entry->file, &warning, true);
	print_report(loop, false);
}

/* Gives the warnings about a game that matter even where the others are left out. */
static void force_warnings(struct cli_loop *loop, const struct pdn_entry *entry)
{
	for (const struct pdn_diagnostic *item = entry->replay->game->diagnostics.first;
	     item != NULL; item = item->next)
		if (item->severity == PDN_WARNING &&
		    (item->code == PDN_UNKNOWN_VARIANT ||
		     (item->code == PDN_NOT_KEPT && loop->writes_games)))
			force_warning(loop, entry, item->code, item->place, item->message);
}

static bool loses_layout(const struct cli_loop *loop, const struct pdn_entry *entry)
{
	/* A command without work writes its games as they are delivered. */
	return entry->replay->as_typed && loop->writes_games &&
	       loop->tool->write.format != PDN_TO_PDN &&
	       (entry->output.length > 0 || loop->callbacks.work == NULL);
}

/*
 * A game is lost if the file is damaged there, or if it is to be written and is partial. That is
 * trouble, and is printed at every level. Any other invalid game is a finding, except at
 * CLI_REPORT_LOSSES, which looks only at partial games.
 */
static void report_game(struct cli_loop *loop, const struct pdn_entry *entry)
{
	const struct pdn_game *const game = entry->replay->game;
	const bool lost = game->damaged || (game->partial && loop->writes_games);
	const bool silent = loop->report_level == CLI_REPORT_NOTHING && !lost;

	if (lost)
		note_loss(loop);
	if (!loop->quiet && (silent || loop->reporter.errors_only))
		force_warnings(loop, entry);
	if (!loop->quiet && !loop->replaces_input && loses_layout(loop, entry))
		force_warning(loop, entry, PDN_NOT_KEPT, game->place,
			      "only PDN can keep its layout; name that with --layout");
	if (loop->replaces_input && entry->replay->as_typed && loop->tool->write.strip != 0)
		force_warning(loop, entry, PDN_LAYOUT, game->place,
			      "it stays as typed, in spite of --strip, as it may have a layout; "
			      "give -o another name");
	if (loop->report_level == CLI_REPORT_LOSSES && !game->partial)
		return;
	if (loop->demands_checked ? pdn_status_of(entry->replay) != PDN_VALID
				  : pdn_is_invalid(entry->replay))
		cli_raise(loop->tool, CLI_FINDING);
	if (silent)
		return;
	cli_report_game(&loop->reporter, entry);
	print_report(loop, loop->report_level == CLI_REPORT_AS_DATA);
}

/* Whether the games wait in the spool, since the beginning of the document depends on them all. */
static bool holds_games_back(const struct cli_tool *tool)
{
	return tool->document.writer != NULL && tool->document.writer->preview != NULL;
}

static void demand_spool(const struct cli_tool *tool)
{
	if (pdn_failed(tool->pieces.error))
		cli_fatal(tool, "keeping the page's games in %s: %s", tool->pieces.directory,
			  tool->pieces.error->message);
}

bool cli_write_game(struct cli_tool *tool, struct pdn_text game)
{
	if (game.length == 0)
		return true;
	if (!holds_games_back(tool))
		return cli_write(tool, game);
	tool->document.writer->preview(&tool->document, game);
	pdn_spool_push(&tool->pieces, game);
	demand_spool(tool);
	return true;
}

static const char not_kept_loss[] = "part of it would not be kept; give -o another name";

/* What writing the game would lose of its input, in the words of cli_protect_only_copy; or null. */
static const char *loss_in_game(const struct cli_loop *loop, const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;

	if (replay->game->is_trial)
		return "a trial of Ludii cannot be written back; give -o another name";
	if (pdn_diagnostics_have(&replay->game->diagnostics, PDN_NOT_KEPT))
		return not_kept_loss;
	if (loses_layout(loop, entry))
		return "only PDN can keep the layout of a game; give --layout, or -o another name";
	return NULL;
}

void cli_protect_from_growth(const struct cli_loop *loop, const char *file, struct pdn_text game)
{
	if (loop->replaces_input && loop->tool->write.format == PDN_TO_PDN &&
	    pdn_text_trim(game).length > PDN_GAME_BYTES_MAX)
		cli_protect_only_copy(
			loop->tool, file,
			"a game would grow too large to be read again; give -o another name");
}

/* As loss_in_game, for a warning about the input as a whole. */
static const char *loss_in_notice(const struct pdn_diagnostic *notice)
{
	if (notice->code == PDN_ENCODING && notice->severity == PDN_WARNING)
		return notice->place.line == 0
			       ? "its encoding is only a guess; name it with --encoding"
			       : "--encoding would garble its UTF-8; leave that out, or give -o "
				 "another name";
	return notice->code == PDN_NOT_KEPT ? not_kept_loss : NULL;
}

static void warn_if_overruled(struct cli_loop *loop, const struct pdn_entry *entry)
{
	const struct cli_tool *const tool = loop->tool;
	const struct pdn_variant *const own = pdn_overruled_variant(entry->replay, tool->catalogue);

	if (own == NULL)
		return;
	loop->told_overruled = true;
	cli_progress_clear(&loop->progress);
	cli_warn_at(tool, entry, "game %" PRIu64 " is tagged %s, but --%s reads every game as %s",
		    entry->replay->number, own->name, tool->rule_file != NULL ? "rules" : "variant",
		    tool->input.variant->name);
	if (loop->selects)
		cli_warn(tool, "to select games by their variant, use --where 'variant == \"%s\"'",
			 tool->input.variant->name);
}

/* Gives the summary of the file that has ended, if that is still due. */
static void sum_up(struct cli_loop *loop)
{
	if (loop->ended_file == NULL)
		return;
	cli_report_end(&loop->reporter, loop->ended_file, loop->has_summary);
	print_report(loop, loop->report_level == CLI_REPORT_AS_DATA);
	loop->ended_file = NULL;
}

static enum pdn_flow on_deliver(void *context, const struct pdn_entry *entry)
{
	struct cli_loop *const loop = context;
	enum pdn_flow flow = PDN_GO_ON;

	sum_up(loop);
	if (loop->tool->input.variant != NULL && !loop->told_overruled && !loop->quiet)
		warn_if_overruled(loop, entry);
	cli_fields_see(loop->tool, entry->replay);
	if (loop->review != NULL)
		loop->review(loop->callbacks.context, entry);
	report_game(loop, entry);
	if (loop->replaces_input && loss_in_game(loop, entry) != NULL)
		cli_protect_only_copy(loop->tool, entry->file, loss_in_game(loop, entry));
	cli_protect_from_growth(loop, entry->file, entry->output);
	if (loop->ranking != NULL && entry->output.length > 0)
		cli_ranking_add(loop->tool, loop->ranking, entry);
	if (loop->callbacks.deliver != NULL)
		flow = loop->callbacks.deliver(loop->callbacks.context, entry);
	else
		cli_write_game(loop->tool, entry->output);
	if (entry->replay->game->date_doubt.year != 0 && !loop->quiet)
		cli_warn_of_date(loop->tool, entry, entry->replay->game->date_doubt);
	flush_if_live(loop);
	show_progress(loop);
	return pdn_failed(&loop->tool->out.error) ? PDN_STOP : flow;
}

/*
 * An error about a file is trouble, and goes to standard error even when the loop is quiet. That a
 * file holds no game is only a finding, but its text too would be lost if an output of games
 * replaced a file. An empty file has no text to lose.
 */
static void on_notice(void *context, const char *file, const struct pdn_diagnostic *notice)
{
	struct cli_loop *const loop = context;
	const bool trouble = notice->severity == PDN_ERROR && notice->code != PDN_NO_GAMES;
	const bool changes_text = notice->code == PDN_ENCODING || notice->code == PDN_STRAY_TEXT ||
				  notice->code == PDN_NOT_KEPT;

	sum_up(loop);
	if (trouble) {
		note_loss(loop);
	} else if (notice->severity == PDN_ERROR) {
		loop->met_no_games = true;
		loop->tool->keeps_old_output |=
			loop->writes_games && strcmp(notice->message, PDN_EMPTY_FILE) != 0;
		cli_raise(loop->tool, CLI_FINDING);
	}
	if (loop->quiet && !trouble && !loop->replaces_input)
		return;
	cli_report_notice(&loop->reporter, file, notice, loop->writes_games && changes_text);
	print_report(loop, loop->report_level == CLI_REPORT_AS_DATA && !trouble);
	if (loop->replaces_input && loss_in_notice(notice) != NULL)
		cli_protect_only_copy(loop->tool, file, loss_in_notice(notice));
	flush_if_live(loop);
}

static enum pdn_flow on_end_file(void *context, const char *file, const struct pdn_error *error)
{
	struct cli_loop *const loop = context;
	const bool as_data = loop->report_level == CLI_REPORT_AS_DATA;

	sum_up(loop);
	if (pdn_failed(error)) {
		cli_progress_clear(&loop->progress);
		cli_output_flush(&loop->tool->out);
		cli_error(loop->tool, "%s: %s", file, error->message);
		note_loss(loop);
	}
	loop->ended_file = file;
	loop->has_summary = as_data && (!pdn_failed(error) || loop->reporter.tally.games > 0);
	/* If this is the last file, the schedule may yet add to its warnings. */
	if (loop->schedule == NULL)
		sum_up(loop);
	if (loop->tool->file_set != NULL)
		cli_file_set_keep(loop->tool->file_set, file);

	const enum pdn_flow flow =
		loop->callbacks.end_file != NULL
			? loop->callbacks.end_file(loop->callbacks.context, file, error)
			: PDN_GO_ON;

	flush_if_live(loop);
	return flow;
}

/* The summary of any other file than the last has been given already. */
static void warn_of_schedule(void *context, const char *file, const struct pdn_diagnostic *warning)
{
	struct cli_loop *const loop = context;

	cli_report_notice(&loop->reporter, file, warning, false);
	loop->reporter.tally.warnings -= file != loop->ended_file;
	print_report(loop, loop->report_level == CLI_REPORT_AS_DATA);
}

/* Only games that can be read back may take the place of an input. */
static void check_output(struct cli_loop *loop)
{
	struct cli_tool *const tool = loop->tool;
	const bool has_games = loop->writes_games && tool->file_set == NULL;
	const char *const unfit =
		holds_games_back(tool) ? "the page, which cannot be read back," : NULL;

	loop->replaces_input = cli_protect_inputs(tool, has_games ? unfit : "the report");
	cli_demand_ending(tool, tool->output,
			  has_games ? CLI_WRITES_GAMES | (tool->writes & CLI_WRITES_PAGE)
				    : tool->writes & ~(unsigned)CLI_WRITES_ANY_GAMES);
}

/* Deals with what the search of folders and archives has met besides games. */
static void tell_findings(const struct cli_loop *loop)
{
	struct cli_tool *const tool = loop->tool;
	const uint64_t count = tool->findings.passed_over;

	tool->keeps_old_output |= tool->findings.met_output;
	if (count == 0 || loop->quiet)
		return;
	cli_output_flush(&tool->out);

	const char *const *const first = tool->findings.first_passed_over;
	struct pdn_buffer names = {0};

	for (size_t i = 0; i < PDN_NAMED_PASSED_OVER && first[i] != NULL; i++)
		pdn_putf(&names, "%s %s", i == 0 ? ":" : ",", first[i]);
	cli_warn(tool, "passed over %" PRIu64 " file%s%s%s", count, cli_plural(count),
		 pdn_buffer_string(&names), count > PDN_NAMED_PASSED_OVER ? ", ..." : "");
	pdn_buffer_free(&names);
}

static void run_pipeline(struct cli_loop *loop)
{
	struct cli_tool *const tool = loop->tool;
	const char *const temporary = cli_output_temporary(&tool->out);
	struct stat output;
	struct stat draft;
	struct pdn_input_options input = tool->input;
	const struct pdn_callbacks callbacks = {
		.context = loop,
		.wants = loop->callbacks.wants != NULL ? on_wants : NULL,
		.work = on_work,
		.begin_batch = loop->callbacks.begin_batch != NULL ? on_begin_batch : NULL,
		.deliver = on_deliver,
		.notice = on_notice,
		.end_file = on_end_file,
		.needs_no_variant = loop->callbacks.needs_no_variant,
		.needs_sides = loop->callbacks.needs_sides};

	input.is_only_copy = loop->replaces_input;
	input.output = cli_stat_output(tool, &output) ? &output : NULL;
	input.draft = temporary != NULL && stat(temporary, &draft) == 0 ? &draft : NULL;
	loop->reporter.colour = tool->colour && loop->report_level == CLI_REPORT_AS_DATA;
	loop->reporter.errors_only =
		loop->report_level == CLI_REPORT_ERRORS || loop->report_level == CLI_REPORT_LOSSES;
	loop->shows_progress = may_show_progress(loop);
	cli_progress_start(&loop->progress);
	if (!pdn_run_pipeline(&input, &callbacks)) {
		cli_error(tool, "out of memory");
		note_loss(loop);
	}
	if (loop->schedule != NULL && !loop->quiet)
		pdn_schedule_check(loop->schedule, warn_of_schedule, loop);
	sum_up(loop);
	tool->keeps_old_output |= loop->games == 0 && (loop->replaces_input ||
						       (loop->met_no_games && loop->writes_games));
	cli_progress_clear(&loop->progress);
	tell_findings(loop);
	pdn_buffer_free(&loop->reporter.text);
}

/* Writes the document's beginning, the cross-table if one is wanted, and the games held back. */
static void write_held_games(const struct cli_loop *loop, struct pdn_buffer *out)
{
	struct cli_tool *const tool = loop->tool;

	if (loop->ranking != NULL)
		cli_ranking_finish(tool, loop->ranking);
	cli_warn_of_long_page(tool, &tool->document, cli_output_label(tool));
	pdn_document_begin(out, &tool->document);
	if (loop->ranking != NULL)
		cli_put_html_table(tool, loop->ranking, true, out);
	for (struct pdn_text piece; cli_drain(tool, out) && pdn_spool_pop(&tool->pieces, &piece);)
		pdn_document_add(out, &tool->document, piece);
	demand_spool(tool);
}

void cli_loop_run(struct cli_loop *loop)
{
	struct cli_tool *const tool = loop->tool;
	const bool has_document = loop->writes_games && tool->file_set == NULL;
	struct pdn_buffer out = {0};
	struct pdn_error error = {0};

	if (has_document)
		tool->document.writer = pdn_writers[tool->write.format];
	tool->pieces = (struct pdn_spool){
		.budget = PIECES_IN_MEMORY, .directory = cli_spill_directory(), .error = &error};
	check_output(loop);
	if (has_document && !holds_games_back(tool)) {
		pdn_document_begin(&out, &tool->document);
		cli_drain(tool, &out);
	}
	flush_if_live(loop);
	run_pipeline(loop);
	if (loop->after_pass != NULL)
		loop->after_pass(loop->callbacks.context);
	if (holds_games_back(tool))
		write_held_games(loop, &out);
	if (has_document) {
		pdn_document_end(&out, &tool->document);
		cli_drain(tool, &out);
	}
	pdn_buffer_free(&out);
	pdn_spool_free(&tool->pieces);
	pdn_document_free(&tool->document);
}
