/*
 * Writes rows as TSV, CSV or JSON lines, a cell at a time. Aligned text needs the widths of all
 * rows, so it is written as TSV first, and pdn_put_aligned measures and pads that afterwards.
 */
#include "write/table.h"

#include "base/utf8.h"
#include "write/json.h"

/* A table has at most 1,000 columns that a user names, and a few of its own. */
enum { COLUMNS_MAX = 1024, WIDTH_MAX = 60 };

void pdn_cell_start(struct pdn_table *table)
{
	if (table->format == PDN_JSON) {
		if (table->column == 0)
			pdn_put_char(table->out, '{');
		pdn_put_json_key(table->out, table->columns[table->column]);
	} else if (table->column > 0) {
		pdn_put_char(table->out, table->format == PDN_CSV ? ',' : '\t');
	}
	table->column++;
}

/* Appends text on one line, with every quote doubled if quoted. */
static void put_flat(struct pdn_buffer *out, struct pdn_text text, bool quoted)
{
	while (text.length > 0) {
		size_t length = 0;

		while (length < text.length && text.at[length] != '\t' &&
		       !pdn_is_newline(text.at[length]) && !(quoted && text.at[length] == '"'))
			length++;
		pdn_put_printable(out, (struct pdn_text){text.at, length}, "");
		if (length == text.length)
			return;
		pdn_put_string(out, text.at[length] == '"' ? "\"\"" : " ");
		text = pdn_text_after(text, length + 1);
	}
}

static void put_csv(struct pdn_buffer *out, struct pdn_text text)
{
	const struct pdn_text trimmed = pdn_text_trim(text);
	const bool quoted =
		pdn_text_has(text, ',') || pdn_text_has(text, '"') || pdn_text_has(text, ';');

	if (quoted)
		pdn_put_char(out, '"');
	/* A spreadsheet would run it as a formula. */
	if (trimmed.length > 1 && pdn_is_among(trimmed.at[0], "=+-@"))
		pdn_put_char(out, '\'');
	put_flat(out, text, quoted);
	if (quoted)
		pdn_put_char(out, '"');
}

void pdn_cell_text(struct pdn_table *table, struct pdn_text text)
{
	pdn_cell_start(table);
	if (table->format == PDN_JSON)
		pdn_put_json_text(table->out, text);
	else if (table->format == PDN_CSV)
		put_csv(table->out, text);
	else
		put_flat(table->out, text, false);
}

void pdn_cell_string(struct pdn_table *table, const char *string)
{
	if (string != NULL) {
		pdn_cell_text(table, pdn_text_of(string));
		return;
	}
	pdn_cell_start(table);
	if (table->format == PDN_JSON)
		pdn_put_string(table->out, "null");
}

void pdn_cell_number(struct pdn_table *table, uint64_t number)
{
	pdn_cell_start(table);
	pdn_put_number(table->out, number);
}

void pdn_put_hundredths(struct pdn_buffer *out, uint64_t hundredths)
{
	const unsigned part = (unsigned)(hundredths % 100);

	pdn_put_number(out, hundredths / 100);
	if (part % 10 != 0)
		pdn_putf(out, ".%02u", part);
	else if (part != 0)
		pdn_putf(out, ".%u", part / 10);
}

void pdn_cell_hundredths(struct pdn_table *table, uint64_t hundredths)
{
	pdn_cell_start(table);
	pdn_put_hundredths(table->out, hundredths);
}

void pdn_cell_open(struct pdn_table *table)
{
	pdn_cell_start(table);
	pdn_cell_close(table);
}

void pdn_cell_close(struct pdn_table *table)
{
	if (table->format >= PDN_CSV)
		pdn_put_char(table->out, '"');
}

void pdn_row_end(struct pdn_table *table)
{
	pdn_put_string(table->out, table->format == PDN_JSON ? "}\n" : "\n");
	table->column = 0;
}

void pdn_table_header(struct pdn_table *table)
{
	if (table->format == PDN_JSON)
		return;
	while (table->columns[table->column] != NULL)
		pdn_cell_string(table, table->columns[table->column]);
	pdn_row_end(table);
}

struct column {
	size_t width;
	bool has_words;
};

static bool is_number(struct pdn_text cell)
{
	unsigned dots = 0;

	for (size_t i = 0; i < cell.length; i++)
		if (!pdn_is_digit(cell.at[i]) && (cell.at[i] != '.' || dots++ > 0))
			return false;
	return true;
}

static void measure(struct pdn_text rows, struct column *columns)
{
	for (bool first = true; rows.length > 0; first = false) {
		struct pdn_text row = pdn_text_cut(&rows, '\n');

		for (size_t i = 0; i < COLUMNS_MAX && row.length > 0; i++) {
			const struct pdn_text cell = pdn_text_cut(&row, '\t');
			const size_t width = pdn_utf8_width(cell);

			if (width > columns[i].width && width <= WIDTH_MAX)
				columns[i].width = width;
			columns[i].has_words |= !first && !is_number(cell);
		}
	}
}

void pdn_put_aligned(struct pdn_buffer *out, struct pdn_text rows)
{
	struct column columns[COLUMNS_MAX] = {{0}};

	measure(rows, columns);
	while (rows.length > 0) {
		struct pdn_text row = pdn_text_cut(&rows, '\n');
		size_t owed = 0;

		for (size_t i = 0; i < COLUMNS_MAX && row.length > 0; i++) {
			const struct pdn_text cell = pdn_text_cut(&row, '\t');
			const size_t width = pdn_utf8_width(cell);
			const size_t slack =
				width < columns[i].width ? columns[i].width - width : 0;

			owed += columns[i].has_words ? 0 : slack;
			if (cell.length > 0) {
				pdn_put_repeated(out, ' ', owed);
				pdn_put_text(out, cell);
				owed = 0;
			}
			owed += 2 + (columns[i].has_words ? slack : 0);
		}
		pdn_put_char(out, '\n');
	}
}
