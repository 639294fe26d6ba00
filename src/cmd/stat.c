/* pdn-stat: count. */
#include "cli/loop.h"
#include "cmd/stat_report.h"

enum { DEPTH_MAX = 1000 };

static const struct pdn_command command = {"pdn-stat", "[FILE...]",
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

	pdn_try_sought_fen(&counter->trial, entry->replay);
	if (!counter->report->count(&counter->stat, entry->replay))
		counter->stat.table.out->failed = true;
	return counter->stat.table.out->failed ? PDN_STOP : PDN_GO_ON;
}

static const struct pdn_stat_report *read_options(struct pdn_stat *stat, int argc, char **argv)
{
	struct pdn_tool *const tool = &stat->tool;
	const char *by = NULL;
	const char *openings = NULL;
	const char *position = NULL;
	const char *format = NULL;
	bool standings = false;
	const struct pdn_option options[] = {
		{0, "by", "TAG", "a row for each value of a tag", .value = &by},
		{0, "standings", NULL, "the table of a tournament", .flag = &standings},
		{0, "openings", "N", "the tree of the first N plies", .value = &openings},
		{0, "position", "FEN", "grow that tree from here", .value = &position},
		{0, "format", "FORMAT", "text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the header", .flag = &stat->no_header},
		{0},
	};

	pdn_tool_start(tool, &command, options, argc, argv);
	stat->table.format = pdn_tool_table_format(tool, format);
	if ((by != NULL) + (openings != NULL) + standings > 1)
		pdn_tool_refuse(tool, "give only one of --by, --standings and --openings");
	if (position != NULL && openings == NULL)
		pdn_tool_refuse(tool, "--position needs --openings; pdn-grep selects games");
	if (position != NULL)
		stat->position.fen = pdn_tool_fen(tool, "--position", position);
	if (openings != NULL) {
		stat->depth = (uint32_t)pdn_tool_number(tool, "--openings", openings, 1, DEPTH_MAX);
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
	struct pdn_loop loop = {
		&stat->tool, {&counter, .deliver = deliver}, .telling = PDN_TELL_ERRORS};

	counter.report = read_options(stat, argc, argv);
	stat->groups.value_size = counter.report->group_size;
	stat->more.value_size = counter.report->more_size;
	stat->table.out = &out;
	pdn_tool_open(&stat->tool);
	counter.trial.fen = stat->position.fen;
	pdn_loop_run(&loop);
	pdn_tool_demand_fit(&stat->tool, "--position", &counter.trial);
	if (!out.failed)
		counter.report->print(stat);
	pdn_tool_write_table(&stat->tool, &stat->table);
	pdn_map_free(&stat->groups);
	pdn_map_free(&stat->more);
	pdn_buffer_free(&stat->key);
	pdn_buffer_free(&out);
	return pdn_tool_finish(&stat->tool);
}
