/*
 * pdn-stat: count. Each game is added to one tally as it is delivered: the summary, the groups of
 * --by, the standings, the tree of openings or the spellings of names. The tally is written as a
 * table at the end.
 */
#include "cli/loop.h"
#include "cli/ranking.h"
#include "names/spellings.h"
#include "query/opening_tree.h"
#include "write/html/html.h"
#include "write/json.h"

#include <inttypes.h>

enum { PLAYERS_SHOWN = 10, DEPTH_MAX = 1000, FORMAT_HTML = PDN_JSON + 1 };

static const struct cli_command command = {
	.name = "pdn-stat",
	.operands = "[FILE...]",
	.purpose = "Counts games, results, players and openings.",
	.example = "pdn-stat --standings round*.pdn",
	.shared = CLI_FOR_GAMES | CLI_NO_HEADER | CLI_FOR_FIELDS | CLI_REFERENCE,
};

enum report_kind { SUMMARY, GROUPS, STANDINGS, OPENINGS, NAMES };

struct summary {
	struct pdn_scores scores;
	uint64_t invalid;
	uint64_t incomplete;
	/* Of year 0 if no game has a date. [1] reads 01/02/1981 in the other order than [0]. */
	struct pdn_date first_date[2];
	struct pdn_date last_date[2];
	struct pdn_groups variants;
	struct pdn_groups players;
};

struct stat_run {
	struct cli_tool tool;
	struct pdn_table table;
	enum report_kind kind;
	bool crosstable; /* the standings are shown as one */
	bool is_page;
	struct pdn_columns by;
	struct pdn_fen_fit fit;	 /* of --position */
	const char *root_option; /* that moves the tree's root, or null */

	/* The kind says which of these is used. */
	struct summary summary;
	struct pdn_groups groups;
	struct cli_ranking ranking;
	struct pdn_opening_tree openings;
	struct pdn_spellings spellings;
	struct pdn_names_table earlier_names;
};

static void start_table(struct stat_run *stat, const char *const *columns)
{
	stat->table.columns = columns;
	if (!stat->tool.no_header)
		pdn_table_header(&stat->table);
}

static void put_scores(struct pdn_table *table, const struct pdn_scores *scores)
{
	pdn_cell_number(table, scores->games);
	pdn_cell_number(table, scores->wins[PDN_WHITE]);
	pdn_cell_number(table, scores->draws);
	pdn_cell_number(table, scores->wins[PDN_BLACK]);
}

static uint32_t day_number(struct pdn_date date)
{
	return date.year * 10000U + date.month * 100U + date.day;
}

static void note_date(struct summary *summary, const struct pdn_game *game)
{
	struct pdn_date date;

	if (!pdn_date_known(pdn_game_date(game), &date))
		return;
	date = pdn_date_under(date, game->date_order);
	for (size_t i = 0; i < 2; i++, date = pdn_date_turned(date)) {
		if (summary->first_date[i].year == 0 ||
		    day_number(date) < day_number(summary->first_date[i]))
			summary->first_date[i] = date;
		if (day_number(date) > day_number(summary->last_date[i]))
			summary->last_date[i] = date;
	}
}

static bool add_to_summary(struct summary *summary, const struct pdn_replay *replay)
{
	pdn_count_scores(&summary->scores, replay);
	summary->invalid += pdn_is_invalid(replay);
	summary->incomplete += pdn_status_of(replay) == PDN_INCOMPLETE;
	note_date(summary, replay->game);
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (!pdn_is_nobody(name) &&
		    !pdn_groups_count(&summary->players, name, PDN_GROUP_PLAYERS, replay))
			return false;
	}
	return pdn_groups_count(&summary->variants, pdn_variant_group(replay), PDN_GROUP_EXACT,
				replay);
}

/* Warns if the first or the last date depends on whether the day or the month comes first. */
static void warn_of_date(struct cli_tool *tool, const struct pdn_date dates[2])
{
	if (day_number(dates[0]) != day_number(dates[1]))
		cli_warn_of_date(tool, NULL,
				 dates[0].two_ways ? dates[0] : pdn_date_turned(dates[1]));
}

static void put_total(struct pdn_table *table, const char *name, uint64_t count)
{
	if (table->format == PDN_JSON) {
		pdn_put_json_number(table->out, name, count);
		return;
	}
	pdn_cell_string(table, name);
	pdn_cell_number(table, count);
	pdn_cell_string(table, NULL);
	pdn_row_end(table);
}

static void put_day(struct pdn_table *table, const char *name, struct pdn_date date)
{
	char bytes[32];
	struct pdn_buffer day = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_date(&day, date);
	if (table->format == PDN_JSON) {
		pdn_put_json_string(table->out, name,
				    date.year != 0 ? pdn_buffer_string(&day) : NULL);
	} else if (date.year != 0) {
		pdn_cell_string(table, name);
		pdn_cell_string(table, NULL);
		pdn_cell_text(table, pdn_buffer_text(&day));
		pdn_row_end(table);
	}
}

static void put_commonest(struct pdn_table *table, const char *kind, struct pdn_groups *groups,
			  size_t most)
{
	const bool json = table->format == PDN_JSON;

	pdn_groups_order(groups);
	if (json)
		pdn_putf(table->out, ",\"%ss\":[", kind);
	for (size_t i = 0; i < pdn_group_count(groups) && i < most; i++) {
		const struct pdn_group *const group = pdn_group_at(groups, i);

		if (json) {
			pdn_put_string(table->out, i > 0 ? ",{" : "{");
			pdn_put_json_member(table->out, "name", group->name);
			pdn_put_json_number(table->out, "games", group->scores.games);
			pdn_put_char(table->out, '}');
		} else {
			pdn_cell_string(table, kind);
			pdn_cell_number(table, group->scores.games);
			pdn_cell_text(table, group->name);
			pdn_row_end(table);
		}
	}
	if (json)
		pdn_put_char(table->out, ']');
}

static void put_summary(struct stat_run *stat)
{
	static const char *const columns[] = {"measure", "count", "value", NULL};
	struct pdn_table *const table = &stat->table;
	struct summary *const summary = &stat->summary;
	const struct pdn_scores *const all = &summary->scores;

	warn_of_date(&stat->tool, summary->first_date);
	warn_of_date(&stat->tool, summary->last_date);
	stat->tool.no_header |= table->format == PDN_TEXT;
	start_table(stat, columns);
	pdn_put_string(table->out, table->format == PDN_JSON ? "{" : "");
	put_total(table, "games", all->games);
	put_total(table, "invalid", summary->invalid);
	put_total(table, "plies", all->plies);
	put_total(table, "incomplete", summary->incomplete);
	put_commonest(table, "variant", &summary->variants, SIZE_MAX);
	put_total(table, "white_wins", all->wins[PDN_WHITE]);
	put_total(table, "draws", all->draws);
	put_total(table, "black_wins", all->wins[PDN_BLACK]);
	put_total(table, "other_results", all->games - pdn_scored(all));
	put_day(table, "first_date", summary->first_date[0]);
	put_day(table, "last_date", summary->last_date[0]);
	put_commonest(table, "player", &summary->players, PLAYERS_SHOWN);
	pdn_put_string(table->out, table->format == PDN_JSON ? "}\n" : "");
}

enum { COUNTS = 5 };

/* A count's column is named without its "total_", unless a field has taken that name. */
static const char *const totals[2][COUNTS] = {
	{"total_games", "total_white_wins", "total_draws", "total_black_wins", "total_plies"},
	{"total_games", "total_wins", "total_draws", "total_losses", "total_plies"},
};

static void warn_of_unknown_sides(struct stat_run *stat)
{
	const size_t count = pdn_group_count(&stat->groups);

	for (size_t i = 0; i < stat->by.count && count > 0; i++) {
		const struct pdn_field *const field = &stat->by.fields[i];
		size_t unknown = 0;

		while (unknown < count &&
		       pdn_text_is(pdn_group_at(&stat->groups, unknown)->values[i].text, "?"))
			unknown++;
		if (unknown == count && pdn_is_side_field(field))
			cli_warn(&stat->tool, "warning: no game gives a value for %.*s",
				 PDN_SHOW(field->name));
	}
}

static void put_groups(struct stat_run *stat)
{
	const struct pdn_columns *const by = &stat->by;
	const char *columns[PDN_COLUMNS_MAX + COUNTS + 1] = {NULL};

	for (size_t i = 0; i < by->count; i++)
		columns[i] = by->count > 1 ? by->keys[i] : "value";
	for (size_t i = 0; i < COUNTS; i++) {
		const char *const total = totals[pdn_has_side_field(by)][i];
		const char *const name = total + strlen("total_");

		columns[by->count + i] = name;
		for (size_t j = 0; by->count > 1 && j < by->count; j++)
			if (pdn_text_is_like(by->fields[j].name, name))
				columns[by->count + i] = total;
	}
	warn_of_unknown_sides(stat);
	start_table(stat, columns);
	pdn_groups_order(&stat->groups);
	for (size_t i = 0; i < pdn_group_count(&stat->groups); i++) {
		const struct pdn_group *const group = pdn_group_at(&stat->groups, i);

		for (size_t j = 0; j < by->count; j++)
			pdn_cell_value(&stat->table, group->values[j]);
		put_scores(&stat->table, &group->scores);
		pdn_cell_number(&stat->table, group->scores.plies);
		pdn_row_end(&stat->table);
	}
	stat->table.columns = NULL;
}

/* The line holds the moves that lead to the node. Only text has a row for the root. */
static void put_node(struct pdn_table *table, const struct pdn_opening_node *node,
		     const struct pdn_opening_node *root, struct pdn_text line)
{
	const struct pdn_scores *const scores = &node->scores;
	const uint64_t scored = pdn_scored(scores);

	if (table->format == PDN_TEXT) {
		pdn_cell_open(table);
		pdn_put_repeated(table->out, ' ', 2 * (size_t)node->ply);
		if (node != root)
			pdn_put_move_number(table->out, node->turn);
		pdn_put_text(table->out, node->name);
	} else if (node != root) {
		pdn_cell_text(table, root->name);
		pdn_cell_number(table, node->ply);
		pdn_cell_text(table, line);
	} else {
		return;
	}
	put_scores(table, scores);
	if (node != root && scored > 0)
		pdn_cell_number(table, pdn_percentage(scores, node->side));
	else
		pdn_cell_string(table, NULL);
	pdn_cell_number(table, scored);
	pdn_row_end(table);
}

/* Depth first, with the moves so far in a line that has a space before each. */
static void put_tree(struct pdn_table *table, const struct pdn_opening_node *root)
{
	struct pdn_buffer line = {0};
	const struct pdn_opening_node *node = root;

	put_node(table, root, root, pdn_text_of(""));
	while (!line.failed) {
		const struct pdn_opening_node *next = node->child;

		for (; next == NULL && node != root; node = node->parent) {
			line.length -= node->name.length + 1;
			next = node->sibling;
		}
		if (next == NULL)
			break;
		node = next;
		pdn_put_char(&line, ' ');
		pdn_put_text(&line, node->name);
		if (!line.failed)
			put_node(table, node, root, pdn_text_after(pdn_buffer_text(&line), 1));
	}
	pdn_buffer_free_scratch(&line, table->out);
}

static void put_openings(struct stat_run *stat)
{
	static const char *const columns[] = {"variant",    "ply",   "moves",	   "games",
					      "white_wins", "draws", "black_wins", "score",
					      "scored",	    NULL};
	const uint64_t left_out = stat->openings.left_out;

	if (left_out > 0)
		cli_warn(&stat->tool,
			 "warning: not counting %" PRIu64 " game%s from a set-up position",
			 left_out, cli_plural(left_out));
	/* As text, the indentation shows the variant and the ply. */
	start_table(stat, stat->table.format == PDN_TEXT ? columns + 2 : columns);

	const struct pdn_opening_node *root = pdn_opening_tree_finish(&stat->openings);

	if (root == NULL && stat->root_option != NULL)
		cli_warn(&stat->tool, "warning: no game fits %s", stat->root_option);
	for (; root != NULL; root = root->sibling)
		put_tree(&stat->table, root);
}

static void put_names(struct stat_run *stat)
{
	struct cli_tool *const tool = &stat->tool;
	struct pdn_spellings *const spellings = &stat->spellings;

	cli_demand_memory(tool, pdn_spellings_add_table(spellings, &stat->earlier_names) &&
					pdn_spellings_join(spellings));

	const struct pdn_doubts doubts =
		pdn_put_proposal(&stat->table, spellings, &stat->earlier_names, !tool->no_header);

	if (doubts.count > 0)
		cli_warn(tool,
			 "%zu spelling%s may be the player in the column maybe; where that is "
			 "right, copy it to the column name",
			 doubts.count, cli_plural(doubts.count));
	if (doubts.has_remarks)
		cli_warn(tool,
			 "to remove the text behind all names at once, use pdn-edit --replace "
			 "'Player=/ - .*| \\(.*//'");
}

/* False without memory. */
static bool count_game(struct stat_run *stat, const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;

	switch (stat->kind) {
	case GROUPS:
		return pdn_groups_count_by(&stat->groups, &stat->by,
					   &cli_scratch_for(&stat->tool, entry, NULL)->subject);
	case STANDINGS:
		cli_ranking_add(&stat->tool, &stat->ranking, entry);
		return true;
	case OPENINGS:
		pdn_try_query_fen(&stat->fit, replay->form);
		return pdn_opening_tree_add(&stat->openings, replay);
	case NAMES:
		return pdn_spellings_add(&stat->spellings, replay);
	default:
		return add_to_summary(&stat->summary, replay);
	}
}

static void put_page(struct stat_run *stat)
{
	struct pdn_buffer *const out = stat->table.out;
	const char *const title = stat->tool.document.title;

	pdn_put_page_head(out,
			  title != NULL ? pdn_text_of(title)
					: pdn_event_or(&stat->ranking.event, "Cross-table"),
			  false);
	cli_put_html_table(&stat->tool, &stat->ranking, false, out);
	pdn_put_string(out, PDN_HTML_FOOT);
	cli_drain(&stat->tool, out);
}

static void put_report(struct stat_run *stat)
{
	switch (stat->kind) {
	case GROUPS:
		put_groups(stat);
		break;
	case STANDINGS:
		cli_ranking_finish(&stat->tool, &stat->ranking);
		if (stat->is_page)
			put_page(stat);
		else if (stat->crosstable)
			cli_put_crosstable(&stat->tool, &stat->ranking, &stat->table);
		else
			cli_put_standings(&stat->tool, &stat->ranking, &stat->table);
		break;
	case OPENINGS:
		put_openings(stat);
		break;
	case NAMES:
		put_names(stat);
		break;
	default:
		put_summary(stat);
	}
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct stat_run *const stat = context;

	cli_demand_memory(&stat->tool, count_game(stat, entry));
	return PDN_GO_ON;
}

static void read_fields(struct stat_run *stat, const char *list)
{
	struct pdn_error error = {0};

	if (!pdn_columns_read(&stat->by, pdn_text_of(list), PDN_SIDE_FIELDS, &error))
		cli_refuse(&stat->tool, "--by", list, &error);
	for (size_t i = 0; i < stat->by.count; i++)
		cli_use_field(&stat->tool, &stat->by.fields[i]);
}

/* Either may be null. With both, the moves are played from the position. */
static void read_root(struct stat_run *stat, const char *position, const char *opening)
{
	struct pdn_opening_tree *const tree = &stat->openings;
	struct pdn_error error = {0};

	if (opening != NULL && !pdn_read_opening(&tree->after, opening, &tree->nodes.arena, &error))
		cli_refuse(&stat->tool, "--opening", opening, &error);
	if (position == NULL)
		return;
	stat->fit.fen = cli_fen(&stat->tool, "--position", position);
	tree->from.goal = (struct pdn_goal){stat->fit.fen, .needs_every_error = true};
	stat->tool.input.goal = &tree->from.goal;
}

static void choose_format(struct stat_run *stat, bool standings)
{
	struct cli_tool *const tool = &stat->tool;

	stat->is_page =
		tool->format.given ? tool->format.index == FORMAT_HTML : cli_output_is_html(tool);
	cli_demand_title(tool, stat->is_page, "--format html");
	if (!stat->is_page)
		stat->table.format = cli_table_format(tool);
	else if (!standings)
		cli_fatal(tool,
			  "only --standings, --crosstable and --teams can be written as .html");
	else if (tool->no_header)
		cli_fatal(tool, "--no-header does not go with HTML");
	else
		tool->writes = CLI_WRITES_SHEET;
}

static void read_options(struct stat_run *stat, int argc, char **argv)
{
	struct cli_tool *const tool = &stat->tool;
	const char *by = NULL;
	const char *openings = NULL;
	const char *position = NULL;
	const char *opening = NULL;
	const char *min_games = NULL;
	const char *names_from = NULL;
	bool names = false;
	bool standings = false;
	const struct cli_option options[] = {
		{0, "by", "FIELD,...", "a row for each value of these", .value = &by},
		{0, "standings", NULL, "the table of a tournament", .flag = &standings},
		{0, "crosstable", NULL, "who scored what against whom", .flag = &stat->crosstable},
		CLI_TEAMS_OPTION(&stat->ranking),
		CLI_TIEBREAK_OPTION(&stat->ranking),
		CLI_POINTS_OPTION(&stat->ranking),
		{0, "format", PDN_TABLE_FORMATS "|html", "html is for the standings", CLI_OUTPUT,
		 .choice = &tool->format},
		{0, "title", "TEXT", "name that web page (default: the Event)", CLI_OUTPUT,
		 .value = &tool->document.title},
		{0, "openings", "N", "the tree of the first N plies", .value = &openings},
		{0, "opening", "MOVES", "grow that tree from after these moves", .value = &opening},
		{0, "position", "FEN", "or from this position", .value = &position},
		{0, "min-games", "N", "leave out its rarer moves", .value = &min_games},
		{0, "names", NULL, "propose one name for each player", .flag = &names},
		{0, "names-from", "TABLE", "likewise, and keep the rows of a corrected table",
		 .value = &names_from},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	standings |= stat->crosstable || stat->ranking.standings.of_teams;
	choose_format(stat, standings);
	names |= names_from != NULL;
	cli_ranking_ready(tool, &stat->ranking, standings);
	if ((by != NULL) + (openings != NULL) + standings > 1)
		cli_fatal(tool, "give only one of --by, --standings, --crosstable and --openings");
	if (names && (by != NULL || openings != NULL || standings))
		cli_fatal(tool, "--names is a table of its own; ask for no other");
	stat->root_option = opening != NULL ? "--opening" : position != NULL ? "--position" : NULL;
	if (stat->root_option != NULL && openings == NULL)
		cli_fatal(tool, "%s needs --openings N; pdn-grep selects games", stat->root_option);
	if (min_games != NULL && openings == NULL)
		cli_fatal(tool, "--min-games needs --openings");
	if (min_games != NULL)
		stat->openings.min_games =
			cli_number(tool, "--min-games", min_games, 1, UINT32_MAX);
	read_root(stat, position, opening);
	if (names_from != NULL)
		cli_read_names(tool, names_from, &stat->earlier_names);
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

	stat.table.out = &out;
	read_options(&stat, argc, argv);
	cli_open(tool);
	cli_loop_run(&loop);
	cli_demand_fit(tool, "--position", &stat.fit);
	put_report(&stat);
	cli_write_table(tool, &stat.table);
	pdn_groups_free(&stat.summary.variants);
	pdn_groups_free(&stat.summary.players);
	pdn_groups_free(&stat.groups);
	pdn_columns_free(&stat.by);
	cli_ranking_free(&stat.ranking);
	pdn_opening_tree_free(&stat.openings);
	pdn_spellings_free(&stat.spellings);
	pdn_names_table_free(&stat.earlier_names);
	pdn_buffer_free(&out);
	return cli_finish(tool);
}
