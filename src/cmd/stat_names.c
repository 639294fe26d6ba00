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
	for (size_t i = 0; i < spellings->map.count; i++) {
		const struct pdn_spelling *const spelling = pdn_spelling_at(spellings, i);

		pdn_cell_text(table, spelling->text);
		pdn_cell_text(table, spelling->name->text);
		pdn_cell_number(table, spelling->games);
		pdn_row_end(table);
	}
}
