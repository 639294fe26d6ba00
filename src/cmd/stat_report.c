#include "cmd/stat_report.h"

#include "cli/report.h"
#include "query/columns.h"
#include "write/json.h"

#include <inttypes.h>

enum { PLAYERS_SHOWN = 10 };

static void start_table(struct cli_stat_report *report, const char *const *columns)
{
	report->table.columns = columns;
	if (!report->no_header)
		pdn_table_header(&report->table);
}

static void put_scores(struct pdn_table *table, const struct pdn_scores *scores)
{
	pdn_cell_number(table, scores->games);
	pdn_cell_number(table, scores->wins[PDN_WHITE]);
	pdn_cell_number(table, scores->draws);
	pdn_cell_number(table, scores->wins[PDN_BLACK]);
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
	struct pdn_buffer day = {0};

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
	table->out->failed |= day.failed;
	pdn_buffer_free(&day);
}

static void put_commonest(struct pdn_table *table, const char *kind,
			  const struct pdn_groups *groups, size_t most)
{
	const bool json = table->format == PDN_JSON;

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

void cli_put_summary(struct cli_stat_report *report, const struct pdn_summary *summary)
{
	static const char *const columns[] = {"measure", "count", "value", NULL};
	struct pdn_table *const table = &report->table;
	const struct pdn_scores *const all = &summary->scores;

	report->no_header |= table->format == PDN_TEXT;
	start_table(report, columns);
	pdn_put_string(table->out, table->format == PDN_JSON ? "{" : "");
	put_total(table, "games", all->games);
	put_total(table, "invalid", summary->invalid);
	put_total(table, "plies", all->plies);
	put_total(table, "incomplete", summary->incomplete);
	put_commonest(table, "variant", &summary->variants, SIZE_MAX);
	put_total(table, "white_wins", all->wins[PDN_WHITE]);
	put_total(table, "draws", all->draws);
	put_total(table, "black_wins", all->wins[PDN_BLACK]);
	put_total(table, "other_results", all->games - all->wins[0] - all->wins[1] - all->draws);
	put_day(table, "first_date", summary->first_date[0]);
	put_day(table, "last_date", summary->last_date[0]);
	put_commonest(table, "player", &summary->players, PLAYERS_SHOWN);
	pdn_put_string(table->out, table->format == PDN_JSON ? "}\n" : "");
}

/* Each count's column has another name, for when a field has taken its own. */
static const struct count_column {
	const char *name;
	const char *other;
} by_colour[] = {{"games", "total_games"},
		 {"white_wins", "total_white_wins"},
		 {"draws", "total_draws"},
		 {"black_wins", "total_black_wins"},
		 {"plies", "total_plies"}},
  by_player[] = {{"games", "total_games"},
		 {"wins", "total_wins"},
		 {"draws", "total_draws"},
		 {"losses", "total_losses"},
		 {"plies", "total_plies"}};

/* Null without memory. */
static const char *const *group_columns(const struct pdn_field_groups *groups,
					struct pdn_arena *arena)
{
	const struct count_column *const counts =
		pdn_field_groups_are_players(groups) ? by_player : by_colour;
	const size_t count = groups->field_count;
	const char **const columns =
		pdn_arena_alloc(arena, (count + PDN_COUNT(by_colour) + 1) * sizeof *columns);

	if (columns == NULL)
		return NULL;
	for (size_t i = 0; i < count; i++)
		columns[i] = count > 1 ? pdn_arena_copy(arena, groups->fields[i].name).at : "value";
	for (size_t i = 0; i < PDN_COUNT(by_colour); i++) {
		columns[count + i] = counts[i].name;
		for (size_t j = 0; count > 1 && j < count; j++)
			if (pdn_text_is_like(groups->fields[j].name, counts[i].name))
				columns[count + i] = counts[i].other;
	}
	columns[count + PDN_COUNT(by_colour)] = NULL;
	return arena->failed ? NULL : columns;
}

static void put_group(struct pdn_table *table, const struct pdn_field_group *group, bool of_player)
{
	const struct pdn_scores scores = group->scores;

	for (size_t i = 0; i < group->cell_count; i++)
		pdn_cell_value(table, group->cells[i].value);
	pdn_cell_number(table, scores.games);
	pdn_cell_number(table, of_player ? group->wins : scores.wins[PDN_WHITE]);
	pdn_cell_number(table, scores.draws);
	pdn_cell_number(table, of_player ? group->losses : scores.wins[PDN_BLACK]);
	pdn_cell_number(table, scores.plies);
	pdn_row_end(table);
}

void cli_put_groups(struct cli_stat_report *report, const struct pdn_field_groups *groups)
{
	struct pdn_arena arena = {0};
	const char *const *const columns = group_columns(groups, &arena);
	const bool of_players = pdn_field_groups_are_players(groups);

	report->table.out->failed |= columns == NULL;
	if (columns != NULL)
		start_table(report, columns);
	for (size_t i = 0; columns != NULL && i < groups->map.count; i++)
		put_group(&report->table, groups->map.items[i].value, of_players);
	report->table.columns = NULL;
	pdn_arena_free(&arena);
}

/* The line holds the moves that lead to the node. Only text has a row for the root. */
static void put_node(struct pdn_table *table, const struct pdn_opening_node *node,
		     const struct pdn_opening_node *root, struct pdn_text line)
{
	uint64_t percent;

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
	put_scores(table, &node->scores);
	if (node != root && pdn_score_percent(&node->scores, node->side, &percent))
		pdn_cell_number(table, percent);
	else
		pdn_cell_string(table, NULL);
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
	table->out->failed |= line.failed;
	pdn_buffer_free(&line);
}

void cli_put_openings(struct cli_stat_report *report, const struct pdn_opening_node *roots,
		      uint64_t left_out)
{
	static const char *const columns[] = {"variant",    "ply",	  "moves",
					      "games",	    "white_wins", "draws",
					      "black_wins", "score",	  NULL};

	if (left_out > 0)
		cli_warn(report->tool,
			 "warning: not counting %" PRIu64 " game%s from a set-up position",
			 left_out, cli_plural(left_out));
	/* As text, the indentation shows the variant and the ply. */
	start_table(report, report->table.format == PDN_TEXT ? columns + 2 : columns);
	for (const struct pdn_opening_node *root = roots; root != NULL; root = root->sibling)
		put_tree(&report->table, root);
}
