/* Reads a list of fields such as "game,White,plies", and prints their values as rows. */
#include "query/columns.h"

#include "write/json.h"

#include <errno.h>
#include <stdlib.h>

static bool add(struct pdn_columns *columns, struct pdn_text name, const char *own_names,
		struct pdn_error *error)
{
	struct pdn_field *const field = &columns->fields[columns->count];
	const int own = own_names != NULL ? pdn_text_choice(name, own_names) : -1;

	if (own >= 0)
		*field = (struct pdn_field){.name = name, .own = (unsigned)own};
	else if (!pdn_field_find(name, field, error))
		return false;
	for (size_t i = 0; i < columns->count; i++)
		if (pdn_text_equal(columns->fields[i].name, name))
			return pdn_fail(error, "this field is in the list already");
	columns->needs |= field->needs;
	columns->count++;
	return true;
}

/* Escapes the names once for all rows. Each closing quote is replaced by a NUL. */
static bool make_keys(struct pdn_columns *columns)
{
	struct pdn_buffer *const names = &columns->names;

	for (size_t i = 0; i < columns->count; i++) {
		pdn_put_json_text(names, columns->fields[i].name);
		if (names->failed)
			return false;
		names->data[names->length - 1] = '\0';
	}

	const char *at = names->data;

	for (size_t i = 0; i < columns->count; i++, at += strlen(at) + 1)
		columns->keys[i] = at + 1;
	return true;
}

bool pdn_columns_read(struct pdn_columns *columns, struct pdn_text list, const char *own_names,
		      struct pdn_error *error)
{
	const size_t count = pdn_text_count(list, ',') + 1;
	struct pdn_text rest = list;

	if (count > PDN_COLUMNS_MAX)
		return pdn_fail_as(error, PDN_OVER_LIMIT, "a list has at most %d fields",
				   PDN_COLUMNS_MAX);
	columns->fields = calloc(count, sizeof *columns->fields);
	columns->keys = (const char **)calloc(count + 1, sizeof *columns->keys);
	if (columns->fields == NULL || columns->keys == NULL)
		return pdn_fail_errno(error, ENOMEM);
	for (struct pdn_text name; pdn_text_item(&rest, &name);) {
		if (!add(columns, name, own_names, error)) {
			error->where = (size_t)(name.at - list.at);
			return false;
		}
	}
	return make_keys(columns) || pdn_fail_errno(error, ENOMEM);
}

bool pdn_columns_default(struct pdn_columns *columns, const struct pdn_default_row *row,
			 struct pdn_error *error)
{
	const bool json = columns->format == PDN_JSON;
	const char *const list = json && row->json_fields != NULL ? row->json_fields : row->fields;

	columns->put_members = json ? row->put_members : NULL;
	return pdn_columns_read(columns, pdn_text_of(list), row->own_names, error);
}

void pdn_columns_free(struct pdn_columns *columns)
{
	free(columns->fields);
	free((void *)columns->keys);
	pdn_buffer_free(&columns->names);
}

static void put_json_list(struct pdn_buffer *out, struct pdn_text list)
{
	pdn_put_char(out, '[');
	while (list.length > 0) {
		pdn_put_json_comma(out);
		pdn_put_json_text(out, pdn_text_cut(&list, ','));
	}
	pdn_put_char(out, ']');
}

/* Whether TSV and CSV would leave the text as it is, as they do "white" and most file names. */
static inline bool is_plain(struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		const char c = text.at[i];

		/* A spreadsheet takes a leading '-' for a formula. */
		if (!pdn_is_letter(c) && !(c >= '.' && c <= '9') && c != '_' &&
		    (c != '-' || i == 0))
			return false;
	}
	return true;
}

/* Inlined into the loop over a row, which pdn-replay runs for every ply. */
__attribute__((always_inline)) static inline void put_cell(struct pdn_table *table,
							   const struct pdn_value *value)
{
	const bool json = table->format == PDN_JSON;

	if (value->kind == PDN_VALUE_LIST && json) {
		pdn_cell_start(table);
		put_json_list(table->out, value->text);
	} else if (value->is_notation) {
		pdn_cell_open(table);
		pdn_put_text(table->out, value->text);
		pdn_cell_close(table);
	} else if (value->kind == PDN_VALUE_TEXT && !json && is_plain(value->text)) {
		pdn_cell_start(table);
		pdn_put_text(table->out, value->text);
	} else if (value->kind == PDN_VALUE_TEXT) {
		pdn_cell_text(table, value->text);
	} else if (value->kind == PDN_VALUE_MISSING) {
		pdn_cell_string(table, value->is_open && !json ? "?" : NULL);
	} else if (value->kind == PDN_VALUE_FLAG && json) {
		pdn_cell_start(table);
		pdn_put_string(table->out, value->number != 0 ? "true" : "false");
	} else {
		pdn_cell_start(table);
		pdn_put_decimal(table->out, value->number);
	}
}

void pdn_cell_value(struct pdn_table *table, struct pdn_value value)
{
	put_cell(table, &value);
}

void pdn_put_columns_header(struct pdn_buffer *out, const struct pdn_columns *columns)
{
	struct pdn_table table = {.out = out, .format = columns->format};

	if (table.format == PDN_JSON)
		return;
	for (size_t i = 0; i < columns->count; i++)
		pdn_cell_text(&table, columns->fields[i].name);
	pdn_row_end(&table);
}

void pdn_put_columns_row(struct pdn_buffer *out, const struct pdn_columns *columns,
			 struct pdn_subject *subject)
{
	struct pdn_table table = {.out = out, .format = columns->format, .columns = columns->keys};
	const size_t start = out->length;

	for (size_t i = 0; i < columns->count; i++) {
		const struct pdn_value value = pdn_field_value(&columns->fields[i], subject);

		put_cell(&table, &value);
	}
	if (columns->put_members != NULL)
		columns->put_members(out, subject);
	/* Readers of CSV pass over an empty line. */
	if (table.format == PDN_CSV && out->length == start)
		pdn_put_string(out, "\"\"");
	pdn_row_end(&table);
	out->failed |= subject->scratch.failed;
}
