#include "cmd/stat_names.h"

#include "analysis/names_join.h"

void cli_put_names(struct cli_stat_report *report, struct pdn_spellings *spellings)
{
	static const char *const columns[] = {"spelling", "name", "games", NULL};
	struct pdn_table *const table = &report->table;

	table->columns = columns;
	if (!pdn_spellings_join(spellings)) {
		table->out->failed = true;
		return;
	}
	if (!report->no_header)
		pdn_table_header(table);
	for (size_t i = 0; i < spellings->rows.count; i++) {
		const struct pdn_spelling_row *const row = spellings->rows.items[i].value;

		pdn_cell_text(table, spellings->rows.items[i].key);
		pdn_cell_text(table, row->spelling->name->text);
		pdn_cell_number(table, row->games);
		pdn_row_end(table);
	}
}
