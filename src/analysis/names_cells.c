#include "analysis/names_cells.h"

static bool ends_cell(struct pdn_text text, size_t at, char separator)
{
	if (at == text.length || pdn_is_newline(text.at[at]))
		return true;
	if (separator != ' ')
		return text.at[at] == separator;
	return text.at[at] == '\t' ||
	       (text.at[at] == ' ' && at + 1 < text.length && pdn_is_blank(text.at[at + 1]));
}

static void pass(struct pdn_cells *cells, size_t count)
{
	const struct pdn_text text = cells->rest;

	for (size_t i = 0; i < count; i++)
		cells->line +=
			text.at[i] == '\n' ||
			(text.at[i] == '\r' && (i + 1 == text.length || text.at[i + 1] != '\n'));
	cells->rest = pdn_text_after(text, count);
}

static void pass_newline(struct pdn_cells *cells)
{
	pass(cells, pdn_text_starts(cells->rest, "\r\n") ? 2 : cells->rest.length > 0);
}

/* Returns the length with the quotes, or zero unless they enclose the whole cell. */
static size_t read_quoted(struct pdn_cells *cells)
{
	const struct pdn_text text = cells->rest;

	for (size_t i = 1; i < text.length; i++) {
		if (cells->separator == '\t' && text.at[i] == '\t')
			break;
		if (text.at[i] == '"' && (++i == text.length || text.at[i] != '"')) {
			while (i < text.length && text.at[i] == ' ')
				i++;
			return ends_cell(text, i, cells->separator) ? i : 0;
		}
		pdn_put_char(&cells->cell, text.at[i]);
	}
	return 0;
}

enum pdn_cell_end pdn_cells_next(struct pdn_cells *cells)
{
	const char separator = cells->separator;
	size_t length = 0;

	cells->cell.length = 0;
	while (pdn_text_starts(cells->rest, " ") ||
	       (separator == ' ' && pdn_text_starts(cells->rest, "\t")))
		pass(cells, 1);
	if (separator != ' ' && pdn_text_starts(cells->rest, "\"")) {
		length = read_quoted(cells);
		/* A spreadsheet quotes the cells of TSV, but ours has quotes only as text. */
		if (length == 0 && separator != '\t')
			return PDN_BAD_QUOTES;
	}
	if (length == 0) {
		while (!ends_cell(cells->rest, length, separator))
			length++;
		cells->cell.length = 0;
		pdn_put(&cells->cell, cells->rest.at, length);
	}
	pass(cells, length);
	if (cells->rest.length == 0 || pdn_is_newline(cells->rest.at[0])) {
		pass_newline(cells);
		return PDN_LAST_CELL;
	}
	pass(cells, 1);
	return PDN_MORE_CELLS;
}

struct pdn_text pdn_cells_line(struct pdn_cells *cells)
{
	struct pdn_text line = {cells->rest.at, 0};

	while (line.length < cells->rest.length && !pdn_is_newline(line.at[line.length]))
		line.length++;
	pass(cells, line.length);
	pass_newline(cells);
	return line;
}
