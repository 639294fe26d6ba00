#include "names/table.h"

#include "base/utf8.h"
#include "io/transcode.h"

#include <errno.h>
#include <jansson.h>

/* Takes the text of a table apart into rows and cells. */

/* The caller sets rest, separator and line, and frees cell. */
struct pdn_cells {
	struct pdn_text rest;
	char separator; /* a space stands for two or more, as in aligned text */
	size_t line;	/* of the start of rest */
	struct pdn_buffer cell;
};

enum pdn_cell_end { PDN_MORE_CELLS, PDN_LAST_CELL, PDN_BAD_QUOTES };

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

/* Reads a cell, without its quotes, and passes the separator or the end of the line behind it. */
static enum pdn_cell_end cells_next(struct pdn_cells *cells)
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

/* Takes the rest of the line as it is. */
static struct pdn_text cells_line(struct pdn_cells *cells)
{
	struct pdn_text line = {cells->rest.at, 0};

	while (line.length < cells->rest.length && !pdn_is_newline(line.at[line.length]))
		line.length++;
	pass(cells, line.length);
	pass_newline(cells);
	return line;
}

enum { PDN_NAMES_FILE_MAX = 1 << 30 };

enum { CHUNK = 64 << 10, SHOWN_MAX = 80 };
enum column { SPELLING, NAME, GAMES, COLUMNS };

struct row {
	struct pdn_text name;
	size_t line;
};

struct reader {
	struct pdn_names_table *table;
	struct pdn_error error; /* where is a line, or zero */
	struct pdn_cells cells;
	size_t place[COLUMNS]; /* counted from one; zero if the table lacks the column */
	size_t width;
	struct pdn_buffer value[COLUMNS];
};

void pdn_put_spelling(struct pdn_buffer *out, struct pdn_text value)
{
	for (value = pdn_text_trim(value); value.length > 0;) {
		size_t length = 0;

		while (length < value.length && !pdn_is_space(value.at[length]))
			length++;
		pdn_put_printable(out, (struct pdn_text){value.at, length}, "");
		while (length < value.length && pdn_is_space(value.at[length]))
			length++;
		value = pdn_text_after(value, length);
		if (value.length > 0)
			pdn_put_char(out, ' ');
	}
}

static bool add_row(struct reader *reader)
{
	struct pdn_map *const rows = &reader->table->rows;
	struct pdn_error *const error = &reader->error;
	const struct pdn_text spelling = pdn_buffer_text(&reader->value[SPELLING]);
	const struct pdn_text name = pdn_buffer_text(&reader->value[NAME]);
	const struct pdn_text shown = pdn_text_clip(spelling, SHOWN_MAX);

	if (reader->value[SPELLING].failed || reader->value[NAME].failed ||
	    reader->cells.cell.failed)
		return pdn_fail_errno(error, ENOMEM);
	if (spelling.length == 0)
		return name.length == 0 || pdn_fail(error, "the row has a name, but no spelling");
	if (name.length == 0)
		return pdn_fail(error, "the row has no name for '%.*s'%s", PDN_SHOW(shown),
				reader->cells.separator == ' ' ? "; two spaces end a cell" : "");
	rows->value_size = sizeof(struct row);

	struct row *const row = pdn_map_get_or_add(rows, spelling);

	if (row != NULL && row->line == 0)
		*row = (struct row){pdn_arena_copy(&rows->arena, name), error->where};
	if (row == NULL || rows->arena.failed)
		return pdn_fail_errno(error, ENOMEM);
	return pdn_text_equal(row->name, name) ||
	       pdn_fail(error, "'%.*s' is given the name '%.*s' here, but '%.*s' in line %zu",
			PDN_SHOW(shown), PDN_SHOW(pdn_text_clip(name, SHOWN_MAX)),
			PDN_SHOW(pdn_text_clip(row->name, SHOWN_MAX)), row->line);
}

static bool read_json_row(struct reader *reader, struct pdn_text line)
{
	json_error_t cause;
	json_t *const row = json_loadb(line.at, line.length, JSON_REJECT_DUPLICATES, &cause);

	if (row == NULL)
		return pdn_fail(&reader->error, "the row is not JSON: %s", cause.text);
	for (unsigned i = SPELLING; i <= NAME; i++) {
		const char *const key = i == NAME ? "name" : "spelling";
		const char *const text = json_string_value(json_object_get(row, key));

		reader->value[i].length = 0;
		if (text != NULL)
			pdn_put_spelling(&reader->value[i], pdn_text_of(text));
		else
			pdn_fail(&reader->error, "the row has no text under \"%s\"", key);
	}
	json_decref(row);
	return !pdn_failed(&reader->error) && add_row(reader);
}

static bool is_count(struct pdn_text cell)
{
	uint64_t number;

	return pdn_text_number(cell, UINT64_MAX, &number);
}

/* Without the apostrophe that keeps a spreadsheet from taking the cell for a formula. */
static struct pdn_text cell_text(const struct pdn_cells *cells)
{
	const struct pdn_text text = pdn_text_trim(pdn_buffer_text(&cells->cell));
	const bool guarded = cells->separator != ' ' && text.length > 2 && text.at[0] == '\'' &&
			     pdn_is_among(text.at[1], "=+-@");

	return pdn_text_after(text, guarded);
}

static bool read_row(struct reader *reader)
{
	enum pdn_cell_end end = PDN_MORE_CELLS;
	const bool aligned = reader->cells.separator == ' ';
	size_t filled = 0;

	for (unsigned i = 0; i < COLUMNS; i++)
		reader->value[i].length = 0;
	for (size_t place = 1; end == PDN_MORE_CELLS; place++) {
		end = cells_next(&reader->cells);
		if (end == PDN_BAD_QUOTES)
			return pdn_fail(&reader->error,
					"a cell starts with a quote, but does not end with one");
		if (reader->cells.cell.length > 0)
			filled = place;
		for (unsigned i = 0; i < COLUMNS; i++)
			if (reader->place[i] == place)
				pdn_put_spelling(&reader->value[i], cell_text(&reader->cells));
	}

	const struct pdn_text games = pdn_buffer_text(&reader->value[GAMES]);

	if (filled > reader->width)
		return pdn_fail(&reader->error, "the row has %zu cells, but the table %zu columns",
				filled, reader->width);
	if (games.length > 0 && !pdn_is_digit(games.at[0]))
		return pdn_fail(&reader->error, "'%.*s' stands where the number of games belongs",
				PDN_SHOW(pdn_text_clip(games, SHOWN_MAX)));
	/* The number has moved up into the place of a cell that was lost. */
	if (reader->place[GAMES] != 0 && games.length == 0 &&
	    is_count(pdn_buffer_text(&reader->value[NAME])))
		return pdn_fail(&reader->error, "the row lacks a cell%s",
				aligned ? "; two spaces end a cell" : "");
	return add_row(reader);
}

/* Whether the next row is a header, if its cells are split in this way. If so, it is passed. */
static bool read_header(struct reader *reader, char separator)
{
	struct pdn_cells *const cells = &reader->cells;
	const struct pdn_cells start = *cells;
	enum pdn_cell_end end = PDN_MORE_CELLS;
	bool twice = false;

	memset(reader->place, 0, sizeof reader->place);
	cells->separator = separator;
	for (reader->width = 0; end == PDN_MORE_CELLS;) {
		static const char *const titles[COLUMNS] = {"spelling", "name", "games"};

		end = cells_next(cells);
		reader->width++;
		for (unsigned i = 0; i < COLUMNS; i++) {
			if (pdn_text_is_like(cell_text(cells), titles[i])) {
				twice |= reader->place[i] != 0;
				reader->place[i] = reader->width;
			}
		}
	}
	if (end == PDN_LAST_CELL && reader->place[SPELLING] != 0 && reader->place[NAME] != 0)
		return !twice || pdn_fail(&reader->error, "two columns have the same title");
	cells->rest = start.rest;
	cells->line = start.line;
	return false;
}

/* Whether the next row is one of three cells that ends in a number, as --no-header leaves it. */
static bool starts_rows(struct reader *reader, char separator)
{
	struct pdn_cells trial = {.rest = reader->cells.rest, .separator = separator};
	enum pdn_cell_end end = PDN_MORE_CELLS;

	for (reader->width = 0; end == PDN_MORE_CELLS; reader->width++)
		end = cells_next(&trial);

	const bool fits =
		end == PDN_LAST_CELL && reader->width == COLUMNS && is_count(cell_text(&trial));

	pdn_buffer_free(&trial.cell);
	reader->cells.separator = separator;
	for (unsigned i = 0; i < COLUMNS; i++)
		reader->place[i] = i + 1;
	return fits;
}

static bool find_columns(struct reader *reader)
{
	static const char separators[] = {'\t', ',', ';', ' '};

	for (size_t i = 0; i < PDN_COUNT(separators); i++)
		if (read_header(reader, separators[i]))
			return true;
	for (size_t i = 0; i < PDN_COUNT(separators) && !pdn_failed(&reader->error); i++)
		if (starts_rows(reader, separators[i]))
			return true;
	return pdn_fail(&reader->error,
			"a table of names starts with the titles 'spelling' and 'name'");
}

static void read_rows(struct reader *reader)
{
	struct pdn_cells *const cells = &reader->cells;
	const bool json = pdn_text_starts(pdn_text_trim(cells->rest), "{\"") ||
			  pdn_text_starts(pdn_text_trim(cells->rest), "{ \"");

	while (cells->rest.length > 0 && !pdn_failed(&reader->error)) {
		struct pdn_cells after = *cells;
		const struct pdn_text line = pdn_text_trim(cells_line(&after));
		const bool started = reader->width > 0;

		reader->error.where = cells->line;
		/* Some spreadsheets name their separator in a line of its own. */
		if (line.length == 0 || (!started && pdn_text_starts(line, "sep="))) {
			*cells = after;
		} else if (json) {
			*cells = after;
			read_json_row(reader, line);
		} else if (started) {
			read_row(reader);
		} else {
			find_columns(reader);
		}
	}
}

static void read_text(struct pdn_buffer *text, const char *file, struct pdn_decoding *decoding,
		      struct pdn_error *error)
{
	struct pdn_source *source = pdn_source_open(file, error);

	if (source == NULL)
		return;

	const struct pdn_text mark = pdn_source_peek(source, 2);

	if (pdn_text_starts(mark, "\xFF\xFE") || pdn_text_starts(mark, "\xFE\xFF"))
		source = pdn_source_iconv(source, "UTF-16", decoding);
	else
		source = pdn_source_guess(source, decoding);
	while (source != NULL && !pdn_failed(error) && pdn_source_append(source, text, CHUNK) > 0)
		if (text->length > PDN_NAMES_FILE_MAX)
			pdn_fail_as(error, PDN_OVER_LIMIT,
				    "a table of names may have at most 1 GiB");
	pdn_source_close(source);
	if (text->failed)
		pdn_fail_errno(error, ENOMEM);
	if (decoding->bad_line != 0) {
		error->where = decoding->bad_line;
		pdn_fail(error, "the line is not UTF-16, as the start of the file is");
	}
	if (pdn_text_has(pdn_buffer_text(text), '\0'))
		pdn_fail(error, "it is not text; save the table as CSV");
}

bool pdn_names_table_read(struct pdn_names_table *table, const char *file, struct pdn_error *error)
{
	struct reader reader = {.table = table, .cells.line = 1};
	const struct pdn_error *const cause = &reader.error;
	struct pdn_buffer text = {0};

	read_text(&text, file, &table->decoding, &reader.error);
	reader.cells.rest = pdn_buffer_text(&text);
	if (pdn_text_starts(reader.cells.rest, "\xEF\xBB\xBF"))
		reader.cells.rest = pdn_text_after(reader.cells.rest, 3);
	read_rows(&reader);
	for (unsigned i = 0; i < COLUMNS; i++)
		pdn_buffer_free(&reader.value[i]);
	pdn_buffer_free(&reader.cells.cell);
	pdn_buffer_free(&text);
	if (!pdn_failed(cause))
		return true;
	if (cause->where == 0)
		return pdn_fail_as(error, cause->kind, "%s: %s", file, cause->message);
	return pdn_fail_as(error, cause->kind, "%s:%zu: %s", file, cause->where, cause->message);
}

bool pdn_names_table_find(const struct pdn_names_table *table, struct pdn_text value,
			  struct pdn_buffer *scratch, struct pdn_text *name)
{
	scratch->length = 0;
	pdn_put_spelling(scratch, value);

	const struct pdn_text spelling = pdn_buffer_text(scratch);
	const struct row *const row = scratch->failed ? NULL : pdn_map_find(&table->rows, spelling);

	if (row == NULL)
		return false;
	*name = row->name;
	/* Only escapes make it longer, and a row that changes nothing must not bring them in. */
	return spelling.length <= value.length || !pdn_text_equal(row->name, spelling);
}

void pdn_names_table_free(struct pdn_names_table *table)
{
	pdn_map_free(&table->rows);
}
