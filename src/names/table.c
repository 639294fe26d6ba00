/*
 * Reads a table of names in each format that pdn-stat --names writes, with or without its header,
 * and as a spreadsheet saves it: with semicolons, quotes, more columns, or in UTF-16.
 *
 * Only the taking of a row depends on the format. It turns the row into its cells with tabs between
 * them, each spelled by pdn_put_spelling and so free of tabs. The separator is guessed from
 * the first row. People edit these tables by hand, and a lost quote or space would give a player
 * the wrong name, so a row whose cells seem to have moved is refused.
 */
#include "names/table.h"

#include "base/utf8.h"
#include "io/transcode.h"
#include "record/name.h"
#include "record/tag.h"

#include <errno.h>
#include <jansson.h>

enum { FILE_MAX = 1 << 30, CHUNK = 64 << 10, SHOWN_MAX = 80, HEADING_LINES_MAX = 20 };

const char *const pdn_names_titles[PDN_NAMES_COLUMNS] = {"spelling", "name",   "games", "years",
							 "maybe",    "reason", "team",	"rating"};

struct reader {
	struct pdn_names_table *table; /* its width is zero until the columns are known */
	struct pdn_error error;	       /* where is the line of the current row, or zero */
	struct pdn_text rest;
	size_t first_line;	 /* of a heading above the table, or zero */
	char separator;		 /* a space stands for two or more, as in aligned text */
	struct pdn_buffer cells; /* of the current row */
	struct pdn_buffer unquoted;
};

void pdn_put_spelling(struct pdn_buffer *out, struct pdn_text value)
{
	while (value.length > 0) {
		pdn_put_printable(out, pdn_text_word(&value), "");
		if (value.length > 0)
			pdn_put_char(out, ' ');
	}
}

static bool ends_cell(struct pdn_text text, size_t at, char separator)
{
	if (at == text.length || pdn_is_newline(text.at[at]))
		return true;
	if (separator != ' ')
		return text.at[at] == separator;
	return text.at[at] == '\t' ||
	       (text.at[at] == ' ' && at + 1 < text.length && pdn_is_blank(text.at[at + 1]));
}

/* Returns the length of the next cell with its quotes, or zero unless they enclose all of it. */
static size_t unquote(struct reader *reader)
{
	const struct pdn_text text = reader->rest;

	reader->unquoted.length = 0;
	for (size_t i = 1; i < text.length; i++) {
		if (reader->separator == '\t' && text.at[i] == '\t')
			break;
		if (text.at[i] == '"' && (++i == text.length || text.at[i] != '"')) {
			while (i < text.length && text.at[i] == ' ')
				i++;
			return ends_cell(text, i, reader->separator) ? i : 0;
		}
		pdn_put_char(&reader->unquoted, text.at[i]);
	}
	return 0;
}

/* Appends the next cell to the row. False if its quotes are wrong. */
static bool take_cell(struct reader *reader)
{
	const bool aligned = reader->separator == ' ';
	struct pdn_text *const rest = &reader->rest;
	size_t length = 0;

	while (pdn_text_starts(*rest, " ") || (aligned && pdn_text_starts(*rest, "\t")))
		*rest = pdn_text_after(*rest, 1);
	if (!aligned && pdn_text_starts(*rest, "\"")) {
		length = unquote(reader);
		/* A spreadsheet quotes the cells of TSV, but ours has quotes only as text. */
		if (length == 0 && reader->separator != '\t')
			return false;
	}

	struct pdn_text cell = pdn_buffer_text(&reader->unquoted);

	if (length == 0) {
		while (!ends_cell(*rest, length, reader->separator))
			length++;
		cell = (struct pdn_text){rest->at, length};
	}
	*rest = pdn_text_after(*rest, length);
	cell = pdn_text_trim(cell);
	/* The apostrophe of '=Wren keeps a spreadsheet from taking the cell for a formula. */
	if (!aligned && cell.length > 2 && cell.at[0] == '\'' && pdn_is_among(cell.at[1], "=+-@"))
		cell = pdn_text_after(cell, 1);
	pdn_put_spelling(&reader->cells, cell);
	return true;
}

/* Takes the cells up to the end of a line. False if a cell's quotes are wrong. */
static bool take_row(struct reader *reader)
{
	reader->cells.length = 0;
	while (take_cell(reader)) {
		if (reader->rest.length == 0 || pdn_is_newline(reader->rest.at[0]))
			return true;
		reader->rest = pdn_text_after(reader->rest, 1);
		pdn_put_char(&reader->cells, '\t');
	}
	return false;
}

/* A number, such as a rating, is as good as its text. */
static void put_json_cell(struct pdn_buffer *cells, const json_t *value)
{
	if (json_is_string(value))
		pdn_put_spelling(cells, pdn_text_of(json_string_value(value)));
	else if (json_is_number(value))
		pdn_putf(cells, "%.0f", json_number_value(value));
}

/* The cells are those of the known columns. The table has a team and a rating if any row has. */
static bool take_json_row(struct reader *reader, struct pdn_text line)
{
	struct pdn_names_table *const table = reader->table;
	json_error_t cause;
	json_t *const row = json_loadb(line.at, line.length, JSON_REJECT_DUPLICATES, &cause);

	if (row == NULL)
		return pdn_fail(&reader->error, "the row is not JSON: %s", cause.text);
	reader->cells.length = 0;
	for (enum pdn_names_column i = 0; i < PDN_NAMES_COLUMNS; i++) {
		const json_t *const value = json_object_get(row, pdn_names_titles[i]);

		if (i <= PDN_NAMES_NAME && !json_is_string(value))
			pdn_fail(&reader->error, "the row has no text under \"%s\"",
				 pdn_names_titles[i]);
		if ((i < PDN_NAMES_TEAM || value != NULL) && table->width <= i)
			table->width = i + 1;
		put_json_cell(&reader->cells, value);
		pdn_put_char(&reader->cells, '\t');
		table->place[i] = i + 1;
	}
	table->titles = pdn_text_of("\t\t\t\t\t\tteam\trating");
	json_decref(row);
	return !pdn_failed(&reader->error);
}

struct pdn_text pdn_names_cell(const struct pdn_names_table *table, const struct pdn_names_row *row,
			       enum pdn_names_column column)
{
	struct pdn_text rest = row->cells;
	struct pdn_text cell = {"", 0};

	for (size_t place = 0; place < table->place[column]; place++)
		cell = pdn_text_cut(&rest, '\t');
	if (column > PDN_NAMES_NAME && pdn_text_is(cell, PDN_EMPTY_CELL))
		cell.length = 0;
	/* Text that is pasted from a web page may end in a no-break space. */
	while (column != PDN_NAMES_SPELLING && pdn_text_ends_like(cell, "\xC2\xA0"))
		cell = pdn_text_trim((struct pdn_text){cell.at, cell.length - 2});
	/* A spreadsheet may give a whole number a decimal. */
	if (column == PDN_NAMES_RATING && pdn_text_ends_like(cell, ".0"))
		cell.length -= strlen(".0");
	return cell;
}

static bool is_count(struct pdn_text cell)
{
	uint64_t number;

	return pdn_text_number(cell, UINT64_MAX, &number);
}

/* Stands in by_words where two players share a hash. */
static const struct pdn_names_answer several;

static struct pdn_text hash_key(const struct pdn_name_words *words, size_t index)
{
	return pdn_bytes_of(&words->hash[index], sizeof *words->hash);
}

/* Gives the name whatever the row has of a team and a rating, unless it has one already. */
static void note_player(struct pdn_names_table *table, const struct pdn_names_row *row)
{
	const struct pdn_text team = pdn_names_cell(table, row, PDN_NAMES_TEAM);
	const struct pdn_text rating = pdn_names_cell(table, row, PDN_NAMES_RATING);
	struct pdn_names_answer *const player =
		team.length + rating.length > 0 ? pdn_map_get_or_add(&table->players, row->name)
						: NULL;

	if (player == NULL)
		return;
	*player =
		(struct pdn_names_answer){row->name, player->team.length > 0 ? player->team : team,
					  player->rating.length > 0 ? player->rating : rating};

	const struct pdn_name_words words = pdn_name_hashes_of(row->name);

	for (size_t i = 0; i < PDN_NAME_HASHES; i++) {
		const struct pdn_names_answer **const known =
			(const struct pdn_names_answer **)pdn_map_get_or_add(&table->by_words,
									     hash_key(&words, i));

		if (known != NULL)
			*known = *known == NULL || *known == player ? player : &several;
	}
}

/* The player of that very name, or else the only one with the same words; or null. */
static const struct pdn_names_answer *find_player(const struct pdn_names_table *table,
						  struct pdn_text name)
{
	const struct pdn_names_answer *const player = pdn_map_find(&table->players, name);

	if (player != NULL || table->players.count == 0)
		return player;

	const struct pdn_name_words words = pdn_name_hashes_of(name);

	for (size_t i = 0; i < PDN_NAME_HASHES; i++) {
		const struct pdn_names_answer *const *const known =
			(const struct pdn_names_answer *const *)pdn_map_find(&table->by_words,
									     hash_key(&words, i));

		if (known != NULL && *known != &several && pdn_names_same((*known)->name, name))
			return *known;
	}
	return NULL;
}

static bool add_name(struct reader *reader, struct pdn_text spelling, struct pdn_text name)
{
	struct pdn_names_table *const table = reader->table;
	struct pdn_arena *const arena = &table->rows.arena;
	struct pdn_names_row *const row = pdn_map_get_or_add(&table->rows, spelling);
	const struct pdn_names_row taken = {name, pdn_buffer_text(&reader->cells),
					    reader->error.where};

	if (row != NULL && row->line == 0) {
		*row = (struct pdn_names_row){pdn_arena_copy(arena, name),
					      pdn_arena_copy(arena, taken.cells), taken.line};
		note_player(table, row);
	}
	if (row == NULL || arena->failed || table->players.arena.failed ||
	    table->by_words.arena.failed)
		return pdn_fail_errno(&reader->error, ENOMEM);
	for (enum pdn_names_column i = PDN_NAMES_NAME; i < PDN_NAMES_COLUMNS;
	     i = i == PDN_NAMES_NAME ? PDN_NAMES_TEAM : i + 1) {
		const struct pdn_text here = pdn_names_cell(table, &taken, i);
		const struct pdn_text there = pdn_names_cell(table, row, i);

		if (!pdn_text_equal(here, there))
			return pdn_fail(
				&reader->error,
				"'%.*s' is given the %s '%.*s' here, but '%.*s' in line %zu",
				PDN_SHOW(pdn_text_clip(spelling, SHOWN_MAX)), pdn_names_titles[i],
				PDN_SHOW(pdn_text_clip(here, SHOWN_MAX)),
				PDN_SHOW(pdn_text_clip(there, SHOWN_MAX)), row->line);
	}
	return true;
}

/* Checks the row that has been taken, and enters it in the table. */
static bool add_row(struct reader *reader)
{
	const struct pdn_names_table *const table = reader->table;
	struct pdn_error *const error = &reader->error;
	const char *const hint = reader->separator == ' ' ? "; two spaces end a cell" : "";
	const struct pdn_names_row row = {.cells = pdn_buffer_text(&reader->cells)};
	const struct pdn_text spelling = pdn_names_cell(table, &row, PDN_NAMES_SPELLING);
	const struct pdn_text name = pdn_names_cell(table, &row, PDN_NAMES_NAME);
	const struct pdn_text games = pdn_names_cell(table, &row, PDN_NAMES_GAMES);
	const struct pdn_text rating = pdn_names_cell(table, &row, PDN_NAMES_RATING);
	const struct pdn_text used = pdn_text_trim(row.cells);

	if (reader->cells.failed || reader->unquoted.failed)
		return pdn_fail_errno(error, ENOMEM);
	if (used.length == 0)
		return true;

	const size_t filled =
		pdn_text_count(pdn_text_span(row.cells.at, pdn_text_end(used)), '\t') + 1;

	if (filled > table->width)
		return pdn_fail(error, "the row has %zu cells, but the table %zu columns", filled,
				table->width);
	if (pdn_text_is_like(spelling, "spelling") && pdn_text_is_like(name, "name"))
		return pdn_fail(error, "these are the titles of the columns; move them to the top");
	if (games.length > 0 && !pdn_is_digit(games.at[0]))
		return pdn_fail(error, "'%.*s' stands where the number of games belongs",
				PDN_SHOW(pdn_text_clip(games, SHOWN_MAX)));
	/* The number has moved up into the place of a cell that was lost. */
	if (table->place[PDN_NAMES_GAMES] != 0 && is_count(name) &&
	    !pdn_text_equal(name, spelling) && filled < table->width)
		return pdn_fail(error, "the row lacks a cell%s", hint);
	if (!pdn_is_unknown(rating) && !is_count(rating))
		return pdn_fail(error, "the rating '%.*s' is no whole number",
				PDN_SHOW(pdn_text_clip(rating, SHOWN_MAX)));
	if (spelling.length == 0)
		return name.length == 0 || pdn_fail(error, "the row has a name, but no spelling");
	if (name.length == 0)
		return pdn_fail(error, "the row has no name for '%.*s'%s",
				PDN_SHOW(pdn_text_clip(spelling, SHOWN_MAX)), hint);
	return add_name(reader, spelling, name);
}

/* Whether the row that has been taken is a header. It sets the places of the columns. */
static bool read_titles(struct reader *reader)
{
	size_t *const places = reader->table->place;
	struct pdn_text rest = pdn_buffer_text(&reader->cells);
	bool twice = false;

	memset(reader->table->place, 0, sizeof reader->table->place);
	for (size_t place = 1; rest.length > 0; place++) {
		const struct pdn_text cell = pdn_text_cut(&rest, '\t');

		for (enum pdn_names_column i = 0; i < PDN_NAMES_COLUMNS; i++) {
			if (pdn_text_is_like(cell, pdn_names_titles[i])) {
				twice |= places[i] != 0;
				places[i] = place;
			}
		}
	}
	/* In a mere roster, each name is its own spelling. */
	if (places[PDN_NAMES_SPELLING] == 0 &&
	    places[PDN_NAMES_TEAM] + places[PDN_NAMES_RATING] != 0)
		places[PDN_NAMES_SPELLING] = places[PDN_NAMES_NAME];
	if (places[PDN_NAMES_SPELLING] == 0 || places[PDN_NAMES_NAME] == 0)
		return false;
	if (twice)
		pdn_fail(&reader->error, "two columns have the same title");
	reader->table->titles =
		pdn_arena_copy(&reader->table->rows.arena, pdn_buffer_text(&reader->cells));
	return true;
}

/* Takes a row under each separator in turn, until it is a header; or else one with its games. */
static bool take_first_row(struct reader *reader, bool headless)
{
	struct pdn_names_table *const table = reader->table;
	const struct pdn_text start = reader->rest;

	for (const char *separator = "\t,; "; *separator != '\0'; separator++) {
		reader->rest = start;
		reader->separator = *separator;
		if (!take_row(reader))
			continue;

		const struct pdn_names_row row = {.cells = pdn_buffer_text(&reader->cells)};

		table->width = pdn_text_count(row.cells, '\t') + 1;
		if (!headless && read_titles(reader))
			return true;
		for (enum pdn_names_column i = 0; i < PDN_NAMES_COLUMNS; i++)
			table->place[i] = i < PDN_NAMES_TEAM ? i + 1 : 0;
		if (headless && is_count(pdn_names_cell(table, &row, PDN_NAMES_GAMES)))
			return true;
	}
	reader->rest = start;
	table->width = 0;
	return false;
}

/* A table starts with its header, or else with a row. A heading above it is passed over. */
static void find_columns(struct reader *reader, struct pdn_text line)
{
	if (take_first_row(reader, false))
		return;
	if (reader->first_line == 0 && take_first_row(reader, true)) {
		add_row(reader);
		return;
	}
	if (reader->first_line == 0)
		reader->first_line = reader->error.where;
	reader->rest = pdn_text_after(reader->rest, reader->error.where < HEADING_LINES_MAX
							    ? line.length
							    : reader->rest.length);
}

static void read_row(struct reader *reader, bool json)
{
	struct pdn_text line = {reader->rest.at, 0};

	while (line.length < reader->rest.length && !pdn_is_newline(line.at[line.length]))
		line.length++;

	const struct pdn_text words = pdn_text_trim(line);

	/* Some spreadsheets name their separator in a line of its own. */
	if (words.length == 0 || (reader->table->width == 0 && pdn_text_starts(words, "sep="))) {
		reader->rest = pdn_text_after(reader->rest, line.length);
	} else if (json) {
		reader->rest = pdn_text_after(reader->rest, line.length);
		if (take_json_row(reader, words))
			add_row(reader);
	} else if (reader->table->width == 0) {
		find_columns(reader, line);
	} else if (take_row(reader)) {
		add_row(reader);
	} else {
		pdn_fail(&reader->error, "a cell starts with a quote, but does not end with one");
	}
}

static void read_rows(struct reader *reader, struct pdn_text text)
{
	reader->rest = pdn_text_after(text, pdn_text_starts(text, "\xEF\xBB\xBF") ? 3 : 0);

	const bool json = pdn_text_starts(pdn_text_trim(reader->rest), "{\"") ||
			  pdn_text_starts(pdn_text_trim(reader->rest), "{ \"");

	for (size_t line = 1; reader->rest.length > 0 && !pdn_failed(&reader->error);) {
		const char *at = reader->rest.at;

		reader->error.where = line;
		read_row(reader, json);
		reader->rest = pdn_text_after(reader->rest, reader->rest.length > 0);
		for (; at < reader->rest.at; at++)
			line += *at == '\r' || (*at == '\n' && (at == text.at || at[-1] != '\r'));
	}
	if (reader->first_line != 0 && reader->table->width == 0) {
		reader->error.where = reader->first_line;
		pdn_fail(&reader->error, "a table of names starts with the title 'name', and "
					 "'spelling', 'team' or 'rating'");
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
		if (text->length > FILE_MAX)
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
	struct reader reader = {.table = table};
	const struct pdn_error *const cause = &reader.error;
	struct pdn_buffer text = {0};

	table->rows.value_size = sizeof(struct pdn_names_row);
	table->players.value_size = sizeof(struct pdn_names_answer);
	table->by_words.value_size = sizeof(const struct pdn_names_answer *);
	read_text(&text, file, &table->decoding, &reader.error);
	read_rows(&reader, pdn_buffer_text(&text));
	pdn_buffer_free(&reader.cells);
	pdn_buffer_free(&reader.unquoted);
	pdn_buffer_free(&text);
	if (!pdn_failed(cause))
		return true;
	if (cause->where == 0)
		return pdn_fail_as(error, cause->kind, "%s: %s", file, cause->message);
	return pdn_fail_as(error, cause->kind, "%s:%zu: %s", file, cause->where, cause->message);
}

struct pdn_names_answer pdn_names_table_find(const struct pdn_names_table *table,
					     struct pdn_text value, struct pdn_buffer *scratch)
{
	scratch->length = 0;
	pdn_put_spelling(scratch, value);

	const struct pdn_text spelling = pdn_buffer_text(scratch);
	const struct pdn_names_row *const row = pdn_map_find(&table->rows, spelling);
	const struct pdn_names_answer *const player =
		row != NULL ? pdn_map_find(&table->players, row->name)
			    : find_player(table, spelling);
	struct pdn_names_answer answer = player != NULL ? *player : (struct pdn_names_answer){0};

	answer.name = value;
	if (row == NULL)
		return answer;
	/* Only escapes make it longer, and a row that changes nothing must not bring them in. */
	if (spelling.length <= value.length || !pdn_text_equal(row->name, spelling))
		answer.name = row->name;

	const struct pdn_text team = pdn_names_cell(table, row, PDN_NAMES_TEAM);
	const struct pdn_text rating = pdn_names_cell(table, row, PDN_NAMES_RATING);

	if (team.length > 0)
		answer.team = team;
	if (rating.length > 0)
		answer.rating = rating;
	return answer;
}

void pdn_names_table_free(struct pdn_names_table *table)
{
	pdn_map_free(&table->rows);
	pdn_map_free(&table->players);
	pdn_map_free(&table->by_words);
}
