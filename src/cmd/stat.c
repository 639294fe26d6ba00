/* pdn-stat: count. */
#include "cli/fields.h"
#include "cli/loop.h"
#include "cli/ranking.h"
#include "cmd/stat_names.h"
#include "cmd/stat_tables.h"

enum { DEPTH_MAX = 1000 };

static const struct cli_command command = {
	.name = "pdn-stat",
	.operands = "[FILE...]",
	.purpose = "Counts games, results, players and openings.",
	.example = "pdn-stat --standings round*.pdn",
	.has_jobs = true,
};

enum report_kind { SUMMARY, GROUPS, STANDINGS, OPENINGS, NAMES };

struct stat_run {
	struct cli_tool tool;
	struct cli_stat_report report;
	enum report_kind kind;
	bool crosstable; /* the standings are shown as one */
	struct cli_fields fields;
	struct pdn_field field;
	struct pdn_columns list; /* if there are several */
	struct pdn_moves moves;
	struct pdn_fen_trial trial;

	/* The kind says which of these is used. */
	struct pdn_summary summary;
	struct pdn_field_groups groups;
	struct cli_ranking ranking;
	struct pdn_opening_tree openings;
	struct pdn_spellings spellings;
};

static bool count_in_groups(struct stat_run *stat, const struct pdn_entry *entry)
{
	struct pdn_subject game = cli_subject(&stat->fields, entry, &stat->moves);
	const bool counted = pdn_field_groups_count(&stat->groups, &game);

	cli_fields_see(&stat->fields, entry->replay);
	pdn_buffer_free(&game.scratch);
	return counted;
}

static bool count_game(struct stat_run *stat, const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;

	switch (stat->kind) {
	case GROUPS:
		return count_in_groups(stat, entry);
	case STANDINGS:
		return cli_ranking_add(&stat->tool, &stat->ranking, entry->file, replay);
	case OPENINGS:
		pdn_try_query_fen(&stat->trial, replay);
		return pdn_opening_tree_add(&stat->openings, replay);
	case NAMES:
		return pdn_spellings_add(&stat->spellings, replay);
	default:
		return pdn_summary_add(&stat->summary, replay);
	}
}

static void put_ranking(struct stat_run *stat)
{
	cli_ranking_finish(&stat->tool, &stat->ranking);
	if (stat->crosstable) {
		struct pdn_crosstable cross = cli_crosstable(&stat->tool, &stat->ranking);

		cli_put_crosstable(&stat->report, &stat->ranking.standings, &cross);
		pdn_crosstable_free(&cross);
	} else {
		cli_put_standings(&stat->report, &stat->ranking.standings);
	}
}

static void put_report(struct stat_run *stat)
{
	switch (stat->kind) {
	case GROUPS:
		pdn_field_groups_order(&stat->groups);
		cli_put_groups(&stat->report, &stat->groups);
		break;
	case STANDINGS:
		put_ranking(stat);
		break;
	case OPENINGS:
		cli_put_openings(&stat->report, pdn_opening_tree_finish(&stat->openings),
				 stat->openings.left_out);
		break;
	case NAMES:
		cli_put_names(&stat->report, &stat->spellings);
		break;
	default:
		pdn_summary_finish(&stat->summary);
		cli_warn_of_date(&stat->tool, NULL, stat->summary.doubt);
		cli_put_summary(&stat->report, &stat->summary);
	}
}

/* A lack of memory is reported when the table is written. */
static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct stat_run *const stat = context;

	if (count_game(stat, entry))
		return PDN_GO_ON;
	stat->report.table.out->failed = true;
	return PDN_STOP;
}

/* A name that stands alone is taken as it is, whatever it holds. */
static void read_fields(struct stat_run *stat, const char *by)
{
	struct pdn_field_groups *const groups = &stat->groups;
	struct pdn_error error = {0};

	if (strchr(by, ',') == NULL) {
		stat->field = pdn_field_or_tag(pdn_text_of(by));
		*groups = (struct pdn_field_groups){.fields = &stat->field, .field_count = 1};
	} else if (pdn_columns_read(&stat->list, pdn_text_of(by), true, &error)) {
		*groups = (struct pdn_field_groups){.fields = stat->list.fields,
						    .field_count = stat->list.count};
	} else {
		cli_fatal_at(&stat->tool, "--by", by, error.where, error.message);
	}
	for (size_t i = 0; i < groups->field_count; i++)
		if (!pdn_is_player_field(&groups->fields[i]))
			cli_use_field(&stat->fields, &groups->fields[i]);
}

static void read_options(struct stat_run *stat, int argc, char **argv)
{
	struct cli_tool *const tool = &stat->tool;
	const char *by = NULL;
	const char *openings = NULL;
	const char *position = NULL;
	const char *min_games = NULL;
	const char *format = NULL;
	bool names = false;
	bool standings = false;
	const struct cli_option options[] = {
		{0, "by", "FIELD,...", "a row for each value of these", .value = &by},
		CLI_OPENING_NAMES_OPTION(&stat->fields),
		{0, "standings", NULL, "the table of a tournament", .flag = &standings},
		{0, "crosstable", NULL, "who scored what against whom", .flag = &stat->crosstable},
		CLI_TIEBREAK_OPTION(&stat->ranking),
		CLI_POINTS_OPTION(&stat->ranking),
		{0, "openings", "N", "the tree of the first N plies", .value = &openings},
		{0, "position", "FEN", "grow that tree from here", .value = &position},
		{0, "min-games", "N", "leave out its rarer moves", .value = &min_games},
		{0, "names", NULL, "propose one name for each player", .flag = &names},
		{0, "format", "FORMAT", "text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the header", .flag = &stat->report.no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	stat->report.table.format = cli_table_format(tool, format);
	standings |= stat->crosstable;
	if (!standings && (stat->ranking.tiebreak != NULL || stat->ranking.points != NULL))
		cli_fatal(tool, "--tiebreak and --points need --standings or --crosstable");
	cli_ranking_ready(tool, &stat->ranking);
	if ((by != NULL) + (openings != NULL) + standings > 1)
		cli_fatal(tool, "give only one of --by, --standings, --crosstable and --openings");
	if (names && (by != NULL || openings != NULL || standings))
		cli_fatal(tool, "--names is a table of its own; ask for no other");
	if (position != NULL && openings == NULL)
		cli_fatal(tool, "--position needs --openings; pdn-grep selects games");
	if (min_games != NULL && openings == NULL)
		cli_fatal(tool, "--min-games needs --openings");
	if (min_games != NULL)
		stat->openings.min_games =
			cli_number(tool, "--min-games", min_games, 1, UINT32_MAX);
	if (position != NULL)
		stat->trial.fen = stat->openings.from.fen = cli_fen(tool, "--position", position);
	if (openings != NULL) {
		stat->kind = OPENINGS;
		stat->openings.depth =
			(uint32_t)cli_number(tool, "--openings", openings, 1, DEPTH_MAX);
	} else if (by != NULL) {
		stat->kind = GROUPS;
		read_fields(stat, by);
	} else {
		stat->kind = names ? NAMES : standings ? STANDINGS : SUMMARY;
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
	cli_fields_ready(tool, &stat.fields);
	cli_open(tool);
	cli_loop_run(&loop);
	cli_demand_fit(tool, "--position", &stat.trial);
	if (!out.failed)
		put_report(&stat);
	cli_write_table(tool, &stat.report.table);
	cli_fields_finish(tool, &stat.fields);
	pdn_summary_free(&stat.summary);
	pdn_field_groups_free(&stat.groups);
	pdn_columns_free(&stat.list);
	cli_ranking_free(&stat.ranking);
	pdn_opening_tree_free(&stat.openings);
	pdn_spellings_free(&stat.spellings);
	pdn_buffer_free(&out);
	return cli_finish(tool);
}
