/* pdn-stat: count. */
#include "cli/loop.h"
#include "cmd/stat_report.h"

enum { DEPTH_MAX = 1000 };

static const struct cli_command command = {
	.name = "pdn-stat",
	.operands = "[FILE...]",
	.purpose = "Counts games, results, players and openings.",
	.example = "pdn-stat --standings round*.pdn",
	.has_jobs = true,
};

enum report_kind { SUMMARY, GROUPS, STANDINGS, OPENINGS };

struct stat_run {
	struct cli_tool tool;
	struct cli_stat_report report;
	enum report_kind kind;
	struct pdn_tag_query tag;
	struct pdn_fen_trial trial;

	/* The kind says which of these is used. */
	struct pdn_summary summary;
	struct pdn_groups groups;
	struct pdn_standings standings;
	struct pdn_opening_tree openings;
};

static bool count_game(struct stat_run *stat, const struct pdn_replay *replay)
{
	switch (stat->kind) {
	case GROUPS:
		return pdn_groups_count_tag(&stat->groups, &stat->tag, replay);
	case STANDINGS:
		return pdn_standings_add(&stat->standings, replay);
	case OPENINGS:
		pdn_try_query_fen(&stat->trial, replay);
		return pdn_opening_tree_add(&stat->openings, replay);
	default:
		return pdn_summary_add(&stat->summary, replay);
	}
}

static void put_report(struct stat_run *stat)
{
	switch (stat->kind) {
	case GROUPS:
		pdn_groups_order(&stat->groups);
		cli_put_groups(&stat->report, &stat->groups);
		break;
	case STANDINGS:
		pdn_standings_finish(&stat->standings);
		cli_put_standings(&stat->report, &stat->standings);
		break;
	case OPENINGS:
		cli_put_openings(&stat->report, pdn_opening_tree_finish(&stat->openings),
				 stat->openings.left_out);
		break;
	default:
		pdn_summary_finish(&stat->summary);
		cli_put_summary(&stat->report, &stat->summary);
	}
}

/* A lack of memory is reported when the table is written. */
static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct stat_run *const stat = context;

	if (count_game(stat, entry->replay))
		return PDN_GO_ON;
	stat->report.table.out->failed = true;
	return PDN_STOP;
}

static void read_options(struct stat_run *stat, int argc, char **argv)
{
	struct cli_tool *const tool = &stat->tool;
	const char *by = NULL;
	const char *openings = NULL;
	const char *position = NULL;
	const char *format = NULL;
	bool standings = false;
	const struct cli_option options[] = {
		{0, "by", "TAG", "a row for each value of a tag", .value = &by},
		{0, "standings", NULL, "the table of a tournament", .flag = &standings},
		{0, "openings", "N", "the tree of the first N plies", .value = &openings},
		{0, "position", "FEN", "grow that tree from here", .value = &position},
		{0, "format", "FORMAT", "text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the header", .flag = &stat->report.no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	stat->report.table.format = cli_table_format(tool, format);
	if ((by != NULL) + (openings != NULL) + standings > 1)
		cli_fatal(tool, "give only one of --by, --standings and --openings");
	if (position != NULL && openings == NULL)
		cli_fatal(tool, "--position needs --openings; pdn-grep selects games");
	if (position != NULL)
		stat->trial.fen = stat->openings.from.fen = cli_fen(tool, "--position", position);
	if (openings != NULL) {
		stat->kind = OPENINGS;
		stat->openings.depth =
			(uint32_t)cli_number(tool, "--openings", openings, 1, DEPTH_MAX);
	} else if (by != NULL) {
		stat->kind = GROUPS;
		stat->tag = pdn_query_of(pdn_text_of(by));
	} else {
		stat->kind = standings ? STANDINGS : SUMMARY;
	}
}

int main(int argc, char **argv)
{
	static struct stat_run stat;
	struct cli_tool *const tool = &stat.tool;
	struct pdn_buffer out = {0};
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &stat, .deliver = deliver},
				.report_level = CLI_REPORT_ERRORS};

	stat.report = (struct cli_stat_report){.tool = tool, .table.out = &out};
	read_options(&stat, argc, argv);
	cli_open(tool);
	cli_loop_run(&loop);
	cli_demand_fit(tool, "--position", &stat.trial);
	if (!out.failed)
		put_report(&stat);
	cli_write_table(tool, &stat.report.table);
	pdn_summary_free(&stat.summary);
	pdn_groups_free(&stat.groups);
	pdn_standings_free(&stat.standings);
	pdn_opening_tree_free(&stat.openings);
	pdn_buffer_free(&out);
	return cli_finish(tool);
}
