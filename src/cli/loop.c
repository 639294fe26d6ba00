#include "cli/loop.h"

#include "pipeline/input.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_STRIDE = 4096 };

static void clear_progress(struct pdn_loop *loop)
{
	if (loop->progress_shown)
		fputs("\r\33[K", stderr);
	loop->progress_shown = false;
}

/* The line must not get in the way of data that reaches the terminal, perhaps through a pipe. */
static bool may_show_progress(const struct pdn_loop *loop)
{
	const struct pdn_tool *const tool = loop->tool;

	if (loop->quiet || !isatty(STDERR_FILENO))
		return false;
	if (tool->terminal)
		return loop->telling == PDN_TELL_AS_DATA;
	return tool->output != NULL || lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0;
}

static void show_progress(struct pdn_loop *loop)
{
	if (++loop->games % PROGRESS_STRIDE != 0 || !loop->shows_progress ||
	    time(NULL) <= loop->shown_at)
		return;
	fprintf(stderr, "\r%s: %" PRIu64 " games", loop->tool->command->name, loop->games);
	loop->progress_shown = true;
	loop->shown_at = time(NULL);
}

static void print_report(struct pdn_loop *loop, bool as_data)
{
	struct pdn_buffer *const text = &loop->reporter.text;

	if (text->length == 0)
		return;
	clear_progress(loop);
	if (as_data)
		pdn_tool_drain(loop->tool, text);
	else
		fwrite(text->data, 1, text->length, stderr);
	text->length = 0;
}

static void lose(const struct pdn_loop *loop)
{
	loop->tool->status = PDN_TROUBLE;
	loop->tool->keeps_old_output |= loop->writes_games;
}

static bool on_wants(void *context, unsigned thread, struct pdn_game *game)
{
	const struct pdn_job *const job = &((struct pdn_loop *)context)->job;

	return job->wants(job->context, thread, game) || game->incomplete;
}

static void on_work(void *context, const struct pdn_entry *entry, const struct pdn_desk *desk)
{
	const struct pdn_loop *const loop = context;

	if (!loop->writes_games || !entry->replay->game->incomplete)
		loop->job.work(loop->job.context, entry, desk);
}

/* Words a warning even if the command leaves the others out. */
static void insist(struct pdn_loop *loop, const char *file, const struct pdn_diagnostic *warning)
{
	const bool errors_only = loop->reporter.errors_only;

	loop->reporter.errors_only = false;
	pdn_report_notice(&loop->reporter, file, warning);
	loop->reporter.errors_only = errors_only;
}

static void warn_of_variant(struct pdn_loop *loop, const struct pdn_entry *entry)
{
	const struct pdn_game *const game = entry->replay->game;

	for (const struct pdn_diagnostic *item = game->diagnostics.first; item != NULL;
	     item = item->next) {
		if (item->code != PDN_UNKNOWN_VARIANT || item->severity != PDN_WARNING)
			continue;

		struct pdn_diagnostic warning = *item;
		struct pdn_fault words = {0};

		pdn_fail(&words, "game %" PRIu64 ": %s", entry->replay->number, item->message);
		warning.message = words.message;
		warning.place.line = (uint32_t)pdn_line_of(game, item->place);
		insist(loop, entry->file, &warning);
		print_report(loop, false);
	}
}

static void judge(struct pdn_loop *loop, const struct pdn_entry *entry)
{
	const struct pdn_game *const game = entry->replay->game;

	const bool lost = game->damaged || (game->incomplete && loop->writes_games);
	const bool silent = loop->telling == PDN_TELL_NOTHING && !lost;

	if (lost)
		lose(loop);
	if (!loop->quiet && (silent || loop->reporter.errors_only))
		warn_of_variant(loop, entry);
	if (loop->telling == PDN_TELL_LOSSES && !game->incomplete)
		return;
	if (!pdn_is_valid(entry->replay))
		pdn_tool_raise(loop->tool, PDN_FINDING);
	if (silent)
		return;
	pdn_report_game(&loop->reporter, entry);
	print_report(loop, loop->telling == PDN_TELL_AS_DATA);
}

static enum pdn_flow on_deliver(void *context, const struct pdn_entry *entry)
{
	struct pdn_loop *const loop = context;
	enum pdn_flow flow = PDN_GO_ON;

	if (loop->review != NULL)
		loop->review(loop->job.context, entry);
	judge(loop, entry);
	if (loop->job.deliver != NULL)
		flow = loop->job.deliver(loop->job.context, entry);
	else if (entry->made.length > 0)
		pdn_tool_write(loop->tool, entry->made);
	show_progress(loop);
	return pdn_failed(&loop->tool->sink_fault) ? PDN_STOP : flow;
}

static void on_notice(void *context, const char *file, const struct pdn_diagnostic *notice)
{
	struct pdn_loop *const loop = context;
	const bool trouble = notice->severity == PDN_ERROR && notice->code != PDN_NO_GAMES;

	if (trouble) {
		lose(loop);
	} else if (notice->severity == PDN_ERROR) {
		loop->tool->keeps_old_output |= loop->writes_games;
		if (loop->telling != PDN_TELL_LOSSES)
			pdn_tool_raise(loop->tool, PDN_FINDING);
	}
	if (loop->quiet && !trouble)
		return;
	if (notice->code == PDN_ENCODING && loop->writes_games)
		insist(loop, file, notice);
	else
		pdn_report_notice(&loop->reporter, file, notice);
	print_report(loop, loop->telling == PDN_TELL_AS_DATA && !trouble);
}

static enum pdn_flow on_end_file(void *context, const char *file, const struct pdn_fault *fault)
{
	struct pdn_loop *const loop = context;
	const bool as_data = loop->telling == PDN_TELL_AS_DATA;

	if (pdn_failed(fault)) {
		clear_progress(loop);
		pdn_sink_flush(loop->tool->sink);
		pdn_tool_complain(loop->tool, "%s: %s", file, fault->message);
		lose(loop);
	}
	pdn_report_end(&loop->reporter, file,
		       as_data && (!pdn_failed(fault) || loop->reporter.tally.games > 0));
	print_report(loop, as_data);
	return loop->job.end_file != NULL ? loop->job.end_file(loop->job.context, file, fault)
					  : PDN_GO_ON;
}

/* Only games that can be read back may take the place of an input. */
static void check_output(struct pdn_loop *loop)
{
	const struct pdn_tool *const tool = loop->tool;
	const char *const unfit = tool->unreadable ? "a format that cannot be read back" : NULL;

	loop->replaces_input =
		pdn_tool_protect_inputs(tool, loop->writes_games ? unfit : "the report");
	pdn_tool_demand_ending(tool, loop->writes_games
					     ? PDN_WRITES_GAMES
					     : tool->writes & ~(unsigned)PDN_WRITES_GAMES);
}

void pdn_loop_run(struct pdn_loop *loop)
{
	struct pdn_tool *const tool = loop->tool;
	const struct pdn_plan plan = {tool->files,     tool->file_count, NULL,
				      tool->catalogue, tool->variant,	 tool->encoding,
				      tool->threads,   loop->strict};
	const struct pdn_job job = {loop,
				    loop->job.wants != NULL ? on_wants : NULL,
				    loop->job.work != NULL ? on_work : NULL,
				    on_deliver,
				    on_notice,
				    on_end_file,
				    loop->job.needs_no_variant};

	check_output(loop);
	loop->reporter.colour = tool->colour && loop->telling == PDN_TELL_AS_DATA;
	loop->reporter.errors_only =
		loop->telling == PDN_TELL_ERRORS || loop->telling == PDN_TELL_LOSSES;
	loop->shows_progress = may_show_progress(loop);
	loop->shown_at = time(NULL) + 1;
	if (!pdn_run_pipeline(&plan, &job)) {
		pdn_tool_complain(tool, "out of memory");
		lose(loop);
	}
	tool->keeps_old_output |= loop->replaces_input && loop->games == 0;
	clear_progress(loop);
	pdn_buffer_free(&loop->reporter.text);
}

static enum pdn_format choose_format(const struct pdn_tool *tool, const char *to)
{
	if (to != NULL)
		return pdn_tool_choice(tool, "--to", to, "pdn|xml|json");
	if (pdn_tool_output_ends(tool, ".json") || pdn_tool_output_ends(tool, ".jsonl"))
		return PDN_TO_JSON;
	return pdn_tool_output_ends(tool, ".xml") ? PDN_TO_XML : PDN_TO_PDN;
}

enum pdn_format pdn_tool_format(struct pdn_tool *tool, const char *to)
{
	const enum pdn_format format = choose_format(tool, to);

	tool->writes |= PDN_WRITES_GAMES;
	tool->unreadable = !pdn_can_read(format);
	return format;
}

enum pdn_table_format pdn_tool_table_format(struct pdn_tool *tool, const char *format)
{
	tool->writes |= PDN_WRITES_TABLE;
	if (format != NULL)
		return pdn_tool_choice(tool, "--format", format, PDN_TABLE_FORMATS);
	if (pdn_tool_output_ends(tool, ".json") || pdn_tool_output_ends(tool, ".jsonl"))
		return PDN_JSON;
	if (pdn_tool_output_ends(tool, ".csv"))
		return PDN_CSV;
	return pdn_tool_output_ends(tool, ".tsv") ? PDN_TSV : PDN_TEXT;
}

void pdn_tool_demand_fit(const struct pdn_tool *tool, const char *option,
			 const struct pdn_fen_trial *trial)
{
	struct pdn_fault fault = {0};

	if (trial->fits || !pdn_failed(&trial->fault))
		return;
	pdn_fail(&fault, "on the board of these games, %s", trial->fault.message);
	pdn_tool_refuse_at(tool, option, trial->fen.at, trial->fault.where, fault.message);
}

void pdn_tool_write_table(struct pdn_tool *tool, const struct pdn_table *table)
{
	struct pdn_buffer aligned = {.failed = table->out->failed};

	if (table->format == PDN_TEXT)
		pdn_put_aligned(&aligned, pdn_buffer_text(table->out));
	pdn_tool_drain(tool, table->format == PDN_TEXT ? &aligned : table->out);
	table->out->length = 0;
	pdn_buffer_free(&aligned);
}
