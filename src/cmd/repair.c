/* pdn-repair: find the miswritten move. */
#include "cli/loop.h"
#include "repair/report.h"

#include <stdio.h>

static const struct cli_command command = {
	.name = "pdn-repair",
	.operands = "[FILE...]",
	.purpose = "Searches each invalid game for the slip that made it so.",
	.example = "pdn-repair --apply -o mended.pdn round3.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_TO | CLI_LINE_BUFFERED,
};

struct mender {
	struct cli_tool tool;
	enum pdn_table_format format;
	bool applies;
};

/* Appends the report on an invalid game. Returns the mended game, or null if there is none. */
static struct pdn_replay *examine(struct pdn_buffer *report, const struct mender *mender,
				  const struct pdn_entry *entry,
				  const struct pdn_worker_context *worker)
{
	enum pdn_repair_status status = PDN_REPAIR_NOT_APPLIED;
	struct pdn_replay *mended = NULL;
	struct pdn_repair repair;

	pdn_find_repair(&repair, entry->replay, worker->arena, pdn_referee_moves(worker->referee));
	pdn_try_other_readings(&repair, worker->referee);
	if (repair.verdict == PDN_CLEAR) {
		mended = pdn_apply_repair(&repair, worker->referee);
		if (mended == NULL || mender->applies)
			status = mended != NULL ? PDN_REPAIR_APPLIED : PDN_REPAIR_FAILED;
	}
	if (!worker->arena->failed)
		pdn_put_repair(report, mender->format, entry->file, &repair, status);
	return mended;
}

static void report_only(void *context, const struct pdn_entry *entry,
			const struct pdn_worker_context *worker)
{
	if (pdn_is_invalid(entry->replay))
		examine(worker->out, context, entry, worker);
}

/* The output is the games, so the report is the entry's result, and goes to standard error. */
static void apply(void *context, const struct pdn_entry *entry,
		  const struct pdn_worker_context *worker)
{
	const struct mender *const mender = context;
	struct pdn_replay *mended = NULL;

	if (pdn_is_invalid(entry->replay)) {
		struct pdn_text *const result = pdn_new_result(worker, sizeof *result);
		struct pdn_buffer report = {0};

		if (result == NULL)
			return;
		mended = examine(&report, mender, entry, worker);
		*result = pdn_arena_keep(worker->arena, &report);
	}
	pdn_put_game(worker->out, mended != NULL ? mended : entry->replay, &mender->tool.write,
		     worker->referee);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct mender *const mender = context;
	const struct pdn_text *const result = entry->result;

	if (result != NULL)
		fwrite(result->at, 1, result->length, stderr);
	cli_write_game(&mender->tool, entry->output);
	return PDN_GO_ON;
}

int main(int argc, char **argv)
{
	static struct mender mender;
	struct cli_tool *const tool = &mender.tool;
	struct pdn_buffer header = {0};
	const struct cli_option options[] = {
		{0, "apply", NULL, "write all games, mended where one repair leads",
		 .flag = &mender.applies},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (tool->to.given && !mender.applies)
		cli_fatal(tool, "--to goes with --apply");
	mender.format = mender.applies && !tool->format.given ? PDN_TEXT : cli_table_format(tool);
	if (mender.applies)
		cli_choose_writer(tool);

	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &mender,
					      .work = mender.applies ? apply : report_only,
					      .deliver = deliver},
				.report_level = CLI_REPORT_NOTHING,
				.writes_games = mender.applies};

	cli_open(tool);
	if (!tool->no_header)
		pdn_put_repair_header(&header, mender.format);
	if (mender.applies)
		fputs(pdn_buffer_string(&header), stderr);
	else
		cli_drain(tool, &header);
	pdn_buffer_free(&header);
	cli_loop_run(&loop);
	return cli_finish(tool);
}
