#include "cmd/stat_tables.h"

#include "write/json.h"

enum { LEADING_MAX = 7, NAME_SIZE = 24, WIDTH_MAX = 60 };

/* Some fixed names, then those of the tie-breaks, then null. */
struct column_names {
	const char *list[LEADING_MAX + PDN_TIEBREAKS + 1];
	char tiebreaks[PDN_TIEBREAKS][NAME_SIZE];
};

static void name_tiebreaks(struct column_names *names, const struct pdn_standings *standings)
{
	const char **next = names->list;

	while (*next != NULL)
		next++;
	for (size_t i = 0; i < standings->tiebreak_count; i++) {
		struct pdn_buffer name = pdn_buffer_fixed(names->tiebreaks[i], NAME_SIZE);

		pdn_put_text(&name, pdn_choice_text(PDN_TIEBREAK_NAMES, standings->tiebreaks[i]));
		*next++ = pdn_buffer_string(&name);
	}
}

static void end_with_totals(struct pdn_table *table, const struct pdn_standings *standings,
			    const struct pdn_standing *player)
{
	pdn_cell_hundredths(table, 50 * player->half_points);
	for (size_t i = 0; i < standings->tiebreak_count; i++)
		pdn_cell_hundredths(table, player->tiebreak[i]);
	pdn_row_end(table);
}

void cli_put_standings(struct cli_stat_report *report, const struct pdn_standings *standings)
{
	struct column_names names = {
		.list = {"rank", "player", "played", "won", "drawn", "lost", "points"}};
	struct pdn_table *const table = &report->table;

	name_tiebreaks(&names, standings);
	table->columns = names.list;
	if (!report->no_header)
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

/* The row of the headings. */
#define HEADINGS SIZE_MAX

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

static void put_json_result(struct pdn_buffer *out, const struct pdn_played *played)
{
	static const char *const keys[] = {"game", "round", "opponent", "colour", "score", NULL};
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
			put_json_result(sheet->table->out, cell.results[i].played);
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

void cli_put_crosstable(struct cli_stat_report *report, const struct pdn_standings *standings,
			const struct pdn_crosstable *cross)
{
	struct column_names names = {.list = {"rank", "no", "player", "results", "points"}};
	struct pdn_table *const table = &report->table;
	struct sheet sheet = {.table = table, .cross = cross};

	name_tiebreaks(&names, standings);
	table->columns = names.list;
	measure(&sheet, HEADINGS);
	for (size_t row = 0; table->format == PDN_TEXT && row < cross->rows; row++)
		measure(&sheet, row);
	if (!report->no_header && table->format != PDN_JSON)
		put_headings(&sheet);
	for (size_t row = 0; row < cross->rows; row++) {
		const struct pdn_standing *const player = pdn_standing_at(standings, row);

		pdn_cell_number(table, player->rank);
		pdn_cell_number(table, row + 1);
		pdn_cell_text(table, player->group.name);
		put_results(&sheet, row);
		end_with_totals(table, standings, player);
	}
	table->columns = NULL;
	table->out->failed |= sheet.cell.failed;
	pdn_buffer_free(&sheet.cell);
}
