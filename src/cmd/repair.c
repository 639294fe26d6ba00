/* pdn-repair: find the miswritten move. */
#include "analysis/repair/apply.h"
#include "analysis/repair/other_reading.h"
#include "analysis/repair/search.h"
#include "cli/loop.h"
#include "cmd/repair_report.h"

#include <stdio.h>

static const struct cli_command command = {
	"pdn-repair", "[FILE...]", "Searches each invalid game for the slip that made it so.",
	"pdn-repair --apply -o mended.pdn round3.pdn", true};

struct mender {
	struct cli_tool tool;
	struct pdn_write_options write_options;
	enum pdn_table_format format;
	bool applies;
};

/* Makes the report; and when applying, a NUL and the game. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	const struct mender *const mender = context;
	struct pdn_moves *const moves = pdn_referee_moves(worker->referee);
	struct pdn_replay *mended = NULL;

	if (!pdn_is_valid(entry->replay)) {
		enum cli_repair_status status = CLI_NOT_TRIED;
		struct pdn_repair repair;

		pdn_find_repair(&repair, entry->replay, worker->arena, moves);
		pdn_try_other_readings(&repair, worker->referee);
		if (repair.verdict == PDN_CLEAR) {
			mended = pdn_apply_repair(&repair, worker->referee, worker->arena);
			if (mended == NULL || mender->applies)
				status = mended != NULL ? CLI_MENDED : CLI_STILL_INVALID;
		}
		if (!worker->arena->failed)
			cli_put_repair(worker->out, mender->format, entry->file, &repair, status);
	}
	if (mender->applies) {
		pdn_put_char(worker->out, '\0');
		pdn_put_game(worker->out, mended != NULL ? mended : entry->replay,
			     &mender->write_options, worker->referee);
	}
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct mender *const mender = context;
	struct pdn_text rest = entry->output;

	if (mender->applies) {
		const struct pdn_text report = pdn_text_cut(&rest, '\0');

		fwrite(report.at, 1, report.length, stderr);
	}
	cli_write(&mender->tool, rest);
	return PDN_GO_ON;
}

int main(int argc, char **argv)
{
	struct mender mender = {0};
	struct cli_tool *const tool = &mender.tool;
	struct pdn_buffer header = {0};
	const char *format = NULL;
	const char *to = NULL;
	bool no_header = false;
	const struct cli_option options[] = {
		{0, "apply", NULL, "write all games, mended where one repair leads",
		 .flag = &mender.applies},
		{0, "to", "FORMAT", "write them as pdn, xml or json", .value = &to},
		{0, "format", "FORMAT", "of the report: text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the header of tsv and csv", .flag = &no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (to != NULL && !mender.applies)
		cli_fatal(tool, "--to goes with --apply");
	mender.format =
		mender.applies && format == NULL ? PDN_TEXT : cli_table_format(tool, format);
	mender.write_options = (struct pdn_write_options){
		tool->catalogue, .format = mender.applies ? cli_format(tool, to) : PDN_TO_PDN};

	struct cli_loop loop = {tool,
				{&mender, .work = work, .deliver = deliver},
				CLI_REPORT_NOTHING,
				.writes_games = mender.applies};

	cli_open(tool);
	if (!no_header)
		cli_put_repair_header(&header, mender.format);
	if (mender.applies)
		fputs(pdn_buffer_string(&header), stderr);
	else
		cli_drain(tool, &header);
	pdn_buffer_free(&header);
	cli_write(tool, pdn_text_of(pdn_format_head(mender.write_options.format)));
	cli_loop_run(&loop);
	cli_write(tool, pdn_text_of(pdn_format_foot(mender.write_options.format)));
	return cli_finish(tool);
}
