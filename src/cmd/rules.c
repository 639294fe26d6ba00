/* pdn-rules: which games are known? */
#include "cli/loop.h"
#include "replay/players.h"
#include "rules/play.h"
#include "rules/rulefile/read.h"

static const struct cli_command command = {
	.name = "pdn-rules",
	.operands = "[NAME]",
	.purpose = "Lists the variants, or prints the rule file of one.",
	.example = "pdn-rules chascona > mine.rules",
	.shared = CLI_FOR_TABLES,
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
	pdn_buffer_free_scratch(&board, table->out);
}

int main(int argc, char **argv)
{
	static const char *const columns[] = {"name",	  "family", "gametype", "board",
					      "notation", "first",  "title",	NULL};
	static struct cli_tool tool;
	struct pdn_buffer out = {0};
	struct pdn_error error = {0};

	cli_start(&tool, &command, &(const struct cli_option){0}, argc, argv);
	if (tool.operand_count + (tool.input.variant != NULL) > 1)
		cli_fatal(&tool, "name one variant at most");
	if (tool.operand_count == 1)
		tool.input.variant =
			pdn_chosen_variant(tool.catalogue, tool.input.files[0], NULL, NULL, &error);
	if (pdn_failed(&error))
		cli_fatal(&tool, "%s", error.message);

	struct pdn_table table = {&out, cli_table_format(&tool), columns, 0};

	cli_open(&tool);
	if (tool.input.variant != NULL) {
		pdn_put_rules(&out, tool.input.variant);
		cli_drain(&tool, &out);
	} else {
		if (!tool.no_header)
			pdn_table_header(&table);
		for (size_t i = 0; i < tool.catalogue->count; i++)
			put_row(&table, pdn_catalogue_at(tool.catalogue, i));
		cli_write_table(&tool, &table);
	}
	pdn_buffer_free(&out);
	return cli_finish(&tool);
}
