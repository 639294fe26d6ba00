/* Writes the standings and the cross-table as text, TSV, CSV, JSON or HTML. */
#include "cli/ranking.h"

#include "write/json.h"

enum { NAMES_MAX = 7 + PDN_TIEBREAKS + 1, WIDTH_MAX = 60 };

/* Adds the names of the tie-breaks to those of up to seven other columns. */
static void name_tiebreaks(const struct cli_tool *tool, struct pdn_standings *standings,
			   const char *names[NAMES_MAX])
{
	while (*names != NULL)
		names++;
	for (size_t i = 0; i < standings->tiebreak_count; i++) {
		const struct pdn_text name = pdn_choice_text(PDN_TIEBREAK_NAMES "|board_points",
							     standings->tiebreaks[i]);

		names[i] = pdn_arena_copy(&standings->arena, name).at;
	}
	cli_demand_memory(tool, !standings->arena.failed);
}

static void end_with_totals(struct pdn_table *table, const struct pdn_standings *standings,
			    const struct pdn_standing *player)
{
	pdn_cell_hundredths(table, 50 * player->half_points);
	for (size_t i = 0; i < standings->tiebreak_count; i++)
		pdn_cell_hundredths(table, player->tiebreak[i]);
	pdn_row_end(table);
}

void cli_put_standings(const struct cli_tool *tool, struct cli_ranking *ranking,
		       struct pdn_table *table)
{
	const struct pdn_standings *const standings = &ranking->standings;
	const char *names[NAMES_MAX] = {
		"rank", pdn_entrant_word(standings), "played", "won", "drawn", "lost", "points"};

	name_tiebreaks(tool, &ranking->standings, names);
	table->columns = names;
	if (!tool->no_header)
		pdn_table_header(table);
	for (size_t i = 0; i < pdn_group_count(&standings->players); i++) {
		const struct pdn_standing *const player = pdn_standing_at(standings, i);

		pdn_cell_number(table, player->rank);
		pdn_cell_text(table, player->group.name);
		pdn_cell_number(table, player->won + player->drawn + player->lost);
		pdn_cell_number(table, player->won);
		pdn_cell_number(table, player->drawn);
		pdn_cell_number(table, player->lost);
		end_with_totals(table, standings, player);
	}
	table->columns = NULL;
}

/* Stands for the row of the headings where the number of a row is due. */
#define HEADINGS SIZE_MAX

/* The columns of results in a cross-table. */
struct sheet {
	struct pdn_table *table;
	const struct pdn_crosstable *cross;
	struct pdn_buffer cell;
	uint8_t widths[PDN_CROSS_COLUMNS_MAX];
};

/* Valid until the next call. */
static struct pdn_text spell_cell(struct sheet *sheet, size_t row, size_t column)
{
	const struct pdn_crosstable *const cross = sheet->cross;
	struct pdn_buffer *const out = &sheet->cell;

	out->length = 0;
	if (row == HEADINGS) {
		pdn_put_cross_heading(out, cross, column);
		return pdn_buffer_text(out);
	}

	const struct pdn_cross_cell cell = pdn_crosstable_cell(cross, row, column);

	for (size_t i = 0; i < cell.count; i++) {
		pdn_put_string(out, i > 0 ? " " : "");
		pdn_put_cross_result(out, cross, cell.results[i].played);
	}
	if (cell.count == 0 && cross->layout == PDN_CROSS_GRID && row == column)
		pdn_put_char(out, 'x');
	else if (cell.count == 0 && sheet->table->format == PDN_TEXT)
		pdn_put_char(out, '.');
	return pdn_buffer_text(out);
}

static void measure(struct sheet *sheet, size_t row)
{
	for (size_t column = 0; column < sheet->cross->columns; column++) {
		const size_t width = spell_cell(sheet, row, column).length;

		if (width > sheet->widths[column] && width <= WIDTH_MAX)
			sheet->widths[column] = (uint8_t)width;
	}
}

/* A text table lines up only a few columns, so the results are laid out here, as one. */
static void put_text_results(struct sheet *sheet, size_t row)
{
	struct pdn_buffer *const out = sheet->table->out;

	pdn_cell_start(sheet->table);
	for (size_t column = 0; column < sheet->cross->columns; column++) {
		const struct pdn_text text = spell_cell(sheet, row, column);
		const size_t width = sheet->widths[column];

		pdn_put_string(out, column > 0 ? "  " : "");
		pdn_put_repeated(out, ' ', text.length < width ? width - text.length : 0);
		pdn_put_text(out, text);
	}
}

static void put_json_result(struct pdn_buffer *out, const struct pdn_played *played, bool of_teams)
{
	static const char *const keys[] = {"game",  "round",	    "opponent", "colour",
					   "score", "board_points", NULL};
	struct pdn_table object = {.out = out, .format = PDN_JSON, .columns = keys};

	pdn_put_json_comma(out);
	pdn_cell_number(&object, played->game);
	if (played->round != PDN_NO_ROUND)
		pdn_cell_number(&object, played->round);
	else
		pdn_cell_string(&object, NULL);
	if (played->opponent != NULL)
		pdn_cell_number(&object, played->opponent->row + 1);
	else
		pdn_cell_string(&object, NULL);
	pdn_cell_string(&object, played->opponent != NULL ? pdn_side_word(played->side) : NULL);
	pdn_cell_hundredths(&object, 50 * (uint64_t)played->half_points);
	if (of_teams)
		pdn_cell_hundredths(&object, 50 * played->board_half_points);
	pdn_put_json_flag(out, "forfeit", played->forfeit);
	pdn_put_char(out, '}');
}

static void put_json_results(struct sheet *sheet, size_t row)
{
	pdn_cell_start(sheet->table);
	pdn_put_char(sheet->table->out, '[');
	for (size_t column = 0; column < sheet->cross->columns; column++) {
		const struct pdn_cross_cell cell = pdn_crosstable_cell(sheet->cross, row, column);

		for (size_t i = 0; i < cell.count; i++)
			put_json_result(sheet->table->out, cell.results[i].played,
					sheet->cross->standings->of_teams);
	}
	pdn_put_char(sheet->table->out, ']');
}

static void put_results(struct sheet *sheet, size_t row)
{
	if (sheet->table->format == PDN_JSON)
		put_json_results(sheet, row);
	else if (sheet->table->format == PDN_TEXT)
		put_text_results(sheet, row);
	else
		for (size_t column = 0; column < sheet->cross->columns; column++)
			pdn_cell_text(sheet->table, spell_cell(sheet, row, column));
}

static void put_headings(struct sheet *sheet)
{
	for (const char *const *name = sheet->table->columns; *name != NULL; name++)
		if (strcmp(*name, "results") == 0)
			put_results(sheet, HEADINGS);
		else
			pdn_cell_string(sheet->table, *name);
	pdn_row_end(sheet->table);
}

void cli_put_crosstable(const struct cli_tool *tool, struct cli_ranking *ranking,
			struct pdn_table *table)
{
	const struct pdn_standings *const standings = &ranking->standings;
	struct pdn_crosstable cross = cli_crosstable(tool, ranking);
	const char *names[NAMES_MAX] = {"rank", "no", pdn_entrant_word(standings), "results",
					"points"};
	struct sheet sheet = {.table = table, .cross = &cross};

	name_tiebreaks(tool, &ranking->standings, names);
	table->columns = names;
	measure(&sheet, HEADINGS);
	for (size_t row = 0; table->format == PDN_TEXT && row < cross.rows; row++)
		measure(&sheet, row);
	if (!tool->no_header && table->format != PDN_JSON)
		put_headings(&sheet);
	for (size_t row = 0; row < cross.rows; row++) {
		const struct pdn_standing *const player = pdn_standing_at(standings, row);

		pdn_cell_number(table, player->rank);
		pdn_cell_number(table, row + 1);
		pdn_cell_text(table, player->group.name);
		put_results(&sheet, row);
		end_with_totals(table, standings, player);
	}
	table->columns = NULL;
	pdn_buffer_free_scratch(&sheet.cell, table->out);
	pdn_crosstable_free(&cross);
}

void cli_put_html_table(struct cli_tool *tool, struct cli_ranking *ranking, bool has_games,
			struct pdn_buffer *out)
{
	struct pdn_html_table table = {.cross = cli_crosstable(tool, ranking),
				       .has_games = has_games,
				       .left_out = ranking->games,
				       .copies = ranking->copies,
				       .has_near_names = ranking->has_near_names,
				       .has_gaps = ranking->gaps > 0};

	if (table.cross.rows > 0 || !has_games) {
		pdn_put_html_standings_head(out, &table);
		for (size_t row = 0; row < table.cross.rows && cli_drain(tool, out); row++)
			pdn_put_html_standings_row(out, &table, row);
		pdn_put_html_standings_foot(out);
	}
	pdn_crosstable_free(&table.cross);
}
