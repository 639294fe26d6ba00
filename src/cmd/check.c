/* pdn-check: is every move legal? */
#include "cli/loop.h"
#include "cli/ranking.h"

static const struct cli_command command = {
	.name = "pdn-check",
	.operands = "[FILE...]",
	.purpose = "Replays every game and says what is wrong with it.",
	.example = "pdn-check --board round3.pdn",
	.shared =
		CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_LINE_BUFFERED,
};

struct check {
	struct cli_tool tool;
	bool prints_rows;
	bool quiet;
	bool tournament;
	struct pdn_required_tags required;
	struct pdn_seen_games entries;
	struct pdn_columns columns;
	struct pdn_buffer row;
};

static void put_row(struct check *check, const struct pdn_entry *entry,
		    const struct pdn_worker_context *worker, struct pdn_buffer *out)
{
	if (check->prints_rows)
		pdn_put_columns_row(out, &check->columns,
				    &cli_scratch_for(&check->tool, entry, worker)->subject);
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct check *const check = context;

	if (check->tournament)
		pdn_check_required_tags(&check->required, entry->replay, worker->arena);
	else
		put_row(check, entry, worker, worker->out);
}

/* Games are compared here, because they arrive in file order. */
static void review(void *context, const struct pdn_entry *entry)
{
	struct check *const check = context;
	struct pdn_replay *const replay = entry->replay;

	if (pdn_add_seen_game(&check->entries, entry->file, replay, &replay->diagnostics) ==
		    PDN_SEEN_NO_MEMORY ||
	    !pdn_schedule_add(&check->entries.schedule, &check->entries.roster, entry->file,
			      replay) ||
	    (!replay->game->partial && !pdn_check_pairing(&check->entries, entry->file, replay)))
		check->row.failed = true;
	put_row(check, entry, NULL, &check->row);
	cli_drain(&check->tool, &check->row);
}

static void choose_rows(struct check *check, const char *list)
{
	struct pdn_columns *const columns = &check->columns;

	columns->format = cli_table_format(&check->tool);
	if (columns->format == PDN_TEXT && list != NULL)
		columns->format = PDN_TSV;
	check->prints_rows = columns->format != PDN_TEXT && !check->quiet;
	cli_read_columns(&check->tool, list, &pdn_check_row, columns);
}

static void choose_tags(struct check *check, const char *require)
{
	const char *const list = require != NULL ? require : PDN_USUAL_TAG_LIST;
	size_t offset;
	const char *const why =
		pdn_required_tags_read(&check->required, pdn_text_of(list), &offset);

	if (why != NULL)
		cli_fatal_at(&check->tool, "--require", list, offset, why);
	check->tournament |= require != NULL;
}

int main(int argc, char **argv)
{
	static struct check check;
	struct cli_loop loop = {.tool = &check.tool,
				.callbacks = {.context = &check, .work = work},
				.demands_checked = true};
	const char *columns = NULL;
	const char *require = NULL;
	const struct cli_option options[] = {
		{'q', "quiet", NULL, "print nothing; the exit status tells", CLI_OUTPUT,
		 .flag = &check.quiet},
		{0, "board", NULL, "draw the position under each error",
		 .flag = &loop.reporter.draws_boards},
		{0, "strict", NULL, "hold the text to the standard's reading grammar",
		 .flag = &check.tool.input.strict},
		{0, "tournament", NULL, "demand the usual tags, and sound pairings",
		 .flag = &check.tournament},
		{0, "require", "TAG,...", "as --tournament, but demand these tags",
		 .value = &require},
		{0, "columns", "LIST", "a row for each game, with these fields", CLI_OUTPUT,
		 .value = &columns},
		{0},
	};

	cli_start(&check.tool, &command, options, argc, argv);
	choose_tags(&check, require);
	check.required.strict = check.tool.input.strict;
	choose_rows(&check, columns);
	check.tool.wants_colour = check.columns.format == PDN_TEXT;
	loop.report_level = check.columns.format == PDN_TEXT && !check.quiet ? CLI_REPORT_AS_DATA
									     : CLI_REPORT_NOTHING;
	loop.quiet = check.quiet;
	loop.review = check.tournament ? review : NULL;
	loop.schedule = check.tournament ? &check.entries.schedule : NULL;
	loop.reporter.points_to_repair = true;
	loop.reporter.counts_missing_tags = check.tournament;
	cli_open(&check.tool);
	if (check.prints_rows)
		cli_write_header(&check.tool, &check.columns);
	cli_loop_run(&loop);
	if (!check.quiet)
		cli_warn_of_copies(&check.tool, &check.entries.doubts);
	check.tool.fields.saw_game &= !check.quiet;
	pdn_columns_free(&check.columns);
	pdn_seen_games_free(&check.entries);
	pdn_buffer_free(&check.row);
	return cli_finish(&check.tool);
}
