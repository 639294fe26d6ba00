/* pdn-stat: count. */
#include "cli/loop.h"
#include "cmd/stat_report.h"

enum { DEPTH_MAX = 1000 };

static const struct cli_command command = {"pdn-stat", "[FILE...]",
					   "Counts games, results, players and openings.",
					   "pdn-stat --standings round*.pdn", true};

struct counter {
	struct pdn_stat stat;
	const struct pdn_stat_report *report;
	struct pdn_fen_trial trial;
};

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct counter *const counter = context;

	pdn_try_query_fen(&counter->trial, entry->replay);
	if (!counter->report->count(&counter->stat, entry->replay))
		counter->stat.table.out->failed = true;
	return counter->stat.table.out->failed ? PDN_STOP : PDN_GO_ON;
}

static const struct pdn_stat_report *read_options(struct pdn_stat *stat, int argc, char **argv)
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
		{0, "no-header", NULL, "leave out the header", .flag = &stat->no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	stat->table.format = cli_table_format(tool, format);
	if ((by != NULL) + (openings != NULL) + standings > 1)
		cli_fatal(tool, "give only one of --by, --standings and --openings");
	if (position != NULL && openings == NULL)
		cli_fatal(tool, "--position needs --openings; pdn-grep selects games");
	if (position != NULL)
		stat->position.fen = cli_fen(tool, "--position", position);
	if (openings != NULL) {
		stat->depth = (uint32_t)cli_number(tool, "--openings", openings, 1, DEPTH_MAX);
		return &pdn_stat_openings;
	}
	if (by == NULL)
		return standings ? &pdn_stat_standings : &pdn_stat_summary;
	stat->tag = pdn_query_of(pdn_text_of(by));
	return &pdn_stat_groups;
}

int main(int argc, char **argv)
{
	static struct counter counter;
	struct pdn_stat *const stat = &counter.stat;
	struct pdn_buffer out = {0};
	struct cli_loop loop = {
		&stat->tool, {&counter, .deliver = deliver}, .report_level = CLI_REPORT_ERRORS};

	counter.report = read_options(stat, argc, argv);
	stat->groups.value_size = counter.report->group_size;
	stat->more.value_size = counter.report->more_size;
	stat->table.out = &out;
	cli_open(&stat->tool);
	counter.trial.fen = stat->position.fen;
	cli_loop_run(&loop);
	cli_demand_fit(&stat->tool, "--position", &counter.trial);
	if (!out.failed)
		counter.report->print(stat);
	cli_write_table(&stat->tool, &stat->table);
	pdn_map_free(&stat->groups);
	pdn_map_free(&stat->more);
	pdn_buffer_free(&stat->key);
	pdn_buffer_free(&out);
	return cli_finish(&stat->tool);
}
