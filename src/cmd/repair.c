/* pdn-repair: find the miswritten move. */
#include "cli/loop.h"
#include "cmd/repair_report.h"

#include <stdio.h>

static const struct pdn_command command = {
	"pdn-repair", "[FILE...]", "Searches each invalid game for the slip that made it so.",
	"pdn-repair --apply -o mended.pdn round3.pdn", true};

struct mender {
	struct pdn_tool tool;
	struct pdn_style style;
	enum pdn_table_format format;
	bool applies;
};

/* Makes the report; and when applying, a NUL and the game. */
static void work(void *context, const struct pdn_entry *entry, const struct pdn_desk *desk)
{
	const struct mender *const mender = context;
	struct pdn_moves *const moves = pdn_referee_moves(desk->referee);
	struct pdn_replay *mended = NULL;

	if (!pdn_is_valid(entry->replay)) {
		enum pdn_treatment treatment = PDN_NOT_TRIED;
		struct pdn_repair repair;

		pdn_find_repair(&repair, entry->replay, desk->arena, moves);
		pdn_try_other_readings(&repair, desk->referee);
		if (repair.prognosis == PDN_CLEAR) {
			mended = pdn_apply_repair(&repair, desk->referee, desk->arena);
			if (mended == NULL || mender->applies)
				treatment = mended != NULL ? PDN_MENDED : PDN_STILL_INVALID;
		}
		if (!desk->arena->failed)
			pdn_put_repair(desk->out, mender->format, entry->file, &repair, treatment);
	}
	if (mender->applies) {
		pdn_put_char(desk->out, '\0');
		pdn_put_game(desk->out, mended != NULL ? mended : entry->replay, &mender->style,
			     desk->referee);
	}
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct mender *const mender = context;
	struct pdn_text rest = entry->made;

	if (mender->applies) {
		const struct pdn_text report = pdn_text_cut(&rest, '\0');

		fwrite(report.at, 1, report.length, stderr);
	}
	pdn_tool_write(&mender->tool, rest);
	return PDN_GO_ON;
}

int main(int argc, char **argv)
{
	struct mender mender = {0};
	struct pdn_tool *const tool = &mender.tool;
	struct pdn_buffer header = {0};
	const char *format = NULL;
	const char *to = NULL;
	bool no_header = false;
	const struct pdn_option options[] = {
		{0, "apply", NULL, "write all games, mended where one repair leads",
		 .flag = &mender.applies},
		{0, "to", "FORMAT", "write them as pdn, xml or json", .value = &to},
		{0, "format", "FORMAT", "of the report: text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the header of tsv and csv", .flag = &no_header},
		{0},
	};

	pdn_tool_start(tool, &command, options, argc, argv);
	if (to != NULL && !mender.applies)
		pdn_tool_refuse(tool, "--to goes with --apply");
	mender.format =
		mender.applies && format == NULL ? PDN_TEXT : pdn_tool_table_format(tool, format);
	mender.style = (struct pdn_style){
		tool->catalogue, .format = mender.applies ? pdn_tool_format(tool, to) : PDN_TO_PDN};

	struct pdn_loop loop = {tool,
				{&mender, .work = work, .deliver = deliver},
				PDN_TELL_NOTHING,
				.writes_games = mender.applies};

	pdn_tool_open(tool);
	if (!no_header)
		pdn_put_repair_header(&header, mender.format);
	if (mender.applies)
		fputs(pdn_buffer_string(&header), stderr);
	else
		pdn_tool_drain(tool, &header);
	pdn_buffer_free(&header);
	pdn_tool_write(tool, pdn_text_of(pdn_format_head(mender.style.format)));
	pdn_loop_run(&loop);
	pdn_tool_write(tool, pdn_text_of(pdn_format_foot(mender.style.format)));
	return pdn_tool_finish(tool);
}
