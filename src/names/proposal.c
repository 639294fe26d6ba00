/*
 * Writes the table of pdn-stat --names. The rows of an earlier table follow the new ones, in their
 * own order and with all their cells. Only their games and years are brought up to date.
 */
#include "names/spellings.h"

#include "write/json.h"

/* Aligned text has no way to show an empty cell between others. */
static void put_cell(struct pdn_table *table, struct pdn_text text)
{
	if (text.length > 0 && !pdn_text_is(text, PDN_EMPTY_CELL))
		pdn_cell_text(table, text);
	else
		pdn_cell_string(table, table->format == PDN_TEXT ? PDN_EMPTY_CELL : NULL);
}

static void put_years(struct pdn_table *table, const struct pdn_career *career)
{
	char bytes[16];
	struct pdn_buffer years = pdn_buffer_fixed(bytes, sizeof bytes);

	if (career->first_year != 0)
		pdn_put_number(&years, career->first_year);
	if (career->last_year != career->first_year)
		pdn_putf(&years, "-%u", career->last_year);
	put_cell(table, pdn_buffer_text(&years));
}

static void put_proposed(struct pdn_table *table, const struct pdn_spelling *spelling)
{
	/* A spelling that has joined a player shares that player's doubt. */
	const struct pdn_spelling *const name = spelling->name;
	const struct pdn_spelling *const maybe = name->maybe;
	const bool is_plain = spelling == name && maybe == NULL;
	char bytes[64];
	struct pdn_buffer reason = pdn_buffer_fixed(bytes, sizeof bytes);

	if (spelling->own.has_two_ids)
		pdn_put_string(&reason, "several FMJD ids");
	else if (!is_plain && !spelling->is_final)
		pdn_put_verdict(&reason, spelling->verdict);
	put_cell(table, maybe != NULL ? maybe->name->text : pdn_text_of(""));
	put_cell(table, pdn_buffer_text(&reason));
}

/* Whether a column of the earlier table is one that is not written anyway. */
static bool is_extra(const struct pdn_names_table *earlier, size_t place)
{
	for (enum pdn_names_column column = 0; column < PDN_NAMES_TEAM; column++)
		if (earlier->place[column] == place)
			return false;
	return true;
}

static void put_row(struct pdn_table *table, const struct pdn_names_table *earlier,
		    struct pdn_text text, const struct pdn_spelling_row *row)
{
	const struct pdn_names_row *const old = row->final;
	struct pdn_text cells = old != NULL ? old->cells : pdn_text_of("");

	pdn_cell_text(table, text);
	pdn_cell_text(table, old != NULL ? old->name : row->spelling->name->text);
	pdn_cell_number(table, row->games);
	put_years(table, &row->spelling->own);
	if (old == NULL)
		put_proposed(table, row->spelling);
	for (enum pdn_names_column column = PDN_NAMES_MAYBE; old != NULL && column < PDN_NAMES_TEAM;
	     column++)
		put_cell(table, pdn_names_cell(earlier, old, column));
	for (size_t place = 1; place <= earlier->width; place++) {
		const struct pdn_text cell = pdn_text_cut(&cells, '\t');

		if (is_extra(earlier, place))
			put_cell(table, cell);
	}
	pdn_row_end(table);
}

/* Null without memory. JSON takes the titles as they are to be written. */
static const char *const *titles_of(const struct pdn_names_table *earlier, bool is_json,
				    struct pdn_arena *arena)
{
	const char **const titles = (const char **)pdn_arena_alloc(
		arena, (PDN_NAMES_TEAM + earlier->width + 1) * sizeof *titles);
	struct pdn_text rest = earlier->titles;
	size_t count = PDN_NAMES_TEAM;

	if (titles == NULL)
		return NULL;
	memcpy((void *)titles, (const void *)pdn_names_titles, count * sizeof *titles);
	for (size_t place = 1; place <= earlier->width; place++) {
		struct pdn_text title = pdn_text_cut(&rest, '\t');
		struct pdn_buffer quoted = {0};

		if (!is_extra(earlier, place))
			continue;
		if (is_json) {
			pdn_put_json_text(&quoted, title);
			title = quoted.failed
					? title
					: (struct pdn_text){quoted.data + 1, quoted.length - 2};
		}
		titles[count++] = pdn_arena_copy(arena, title).at;
		arena->failed |= quoted.failed;
		pdn_buffer_free(&quoted);
	}
	titles[count] = NULL;
	return arena->failed ? NULL : titles;
}

struct pdn_doubts pdn_put_proposal(struct pdn_table *table, struct pdn_spellings *spellings,
				   const struct pdn_names_table *earlier, bool with_header)
{
	struct pdn_doubts doubts = {0};

	table->columns = titles_of(earlier, table->format == PDN_JSON, &spellings->rows.arena);
	table->out->failed |= table->columns == NULL;
	if (table->columns == NULL)
		return doubts;
	if (with_header)
		pdn_table_header(table);
	for (size_t i = 0; i < spellings->rows.count; i++) {
		const struct pdn_spelling_row *const row = spellings->rows.items[i].value;

		put_row(table, earlier, spellings->rows.items[i].key, row);
		if (row->final != NULL || row->spelling->name->maybe == NULL)
			continue;
		doubts.count++;
		doubts.has_remarks |= row->spelling->verdict.kind == PDN_NO_FIT;
	}
	return doubts;
}
