/* pdn-rules: which games are known? */
#include "cli/loop.h"
#include "replay/players.h"
#include "rules/play.h"
#include "rules/rulefile/write.h"

static const struct cli_command command = {
	.name = "pdn-rules",
	.operands = "[NAME]",
	.purpose = "Lists the variants, or prints the rule file of one.",
	.example = "pdn-rules chascona > mine.rules",
};

static void put_row(struct pdn_table *table, const struct pdn_variant *variant)
{
	struct pdn_buffer board = {0};

	pdn_putf(&board, "%ux%u", variant->board.width, variant->board.height);
	pdn_cell_string(table, variant->name);
	pdn_cell_string(table, pdn_family_name(variant));
	if (variant->game_type_count > 0)
		pdn_cell_number(table, variant->game_type[0]);
	else
		pdn_cell_string(table, NULL);
	pdn_cell_text(table, pdn_buffer_text(&board));
	pdn_cell_string(table, variant->notation == PDN_NUMERIC ? "numeric" : "algebraic");
	pdn_cell_string(table, pdn_side_word(variant->first));
	pdn_cell_string(table, variant->title);
	pdn_row_end(table);
	table->out->failed |= board.failed;
	pdn_buffer_free(&board);
}

int main(int argc, char **argv)
{
	static const char *const columns[] = {"name",	  "family", "gametype", "board",
					      "notation", "first",  "title",	NULL};
	struct cli_tool tool;
	struct pdn_buffer out = {0};
	const char *format = NULL;
	bool no_header = false;
	const struct cli_option options[] = {
		{0, "format", "FORMAT", "of the list: text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out the list's header", .flag = &no_header},
		{0},
	};

	cli_start(&tool, &command, options, argc, argv);
	if (tool.operand_count + (tool.variant != NULL) > 1)
		cli_fatal(&tool, "name one variant at most");
	if (tool.operand_count == 1)
		tool.variant = cli_variant(&tool, tool.files[0]);

	struct pdn_table table = {&out, cli_table_format(&tool, format), columns, 0};

	cli_open(&tool);
	if (tool.variant != NULL) {
		pdn_put_rules(&out, tool.variant);
		cli_drain(&tool, &out);
	} else {
		if (!no_header)
			pdn_table_header(&table);
		for (size_t i = 0; i < tool.catalogue->count; i++)
			put_row(&table, &tool.catalogue->variant[i]);
		cli_write_table(&tool, &table);
	}
	pdn_buffer_free(&out);
	return cli_finish(&tool);
}
