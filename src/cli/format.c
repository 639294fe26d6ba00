#include "cli/format.h"

#include "cli/arguments.h"
#include "cli/main_output.h"
#include "cli/messages.h"
#include "cli/protect.h"

enum { NAMES_MAX = 128 };

static enum pdn_format format_named(const struct cli_tool *tool, const char *to)
{
	char bytes[NAMES_MAX];
	struct pdn_buffer names = pdn_buffer_fixed(bytes, sizeof bytes);

	for (size_t i = 0; i < PDN_FORMATS; i++)
		pdn_putf(&names, "%s%s", i > 0 ? "|" : "", pdn_writers[i].name);
	return cli_choice(tool, "--to", to, pdn_buffer_string(&names));
}

static enum pdn_format format_of_output(const struct cli_tool *tool)
{
	if (tool->replaced.is_known)
		return tool->replaced.format;
	for (size_t format = 0; format < PDN_FORMATS; format++)
		for (const char *const *ending = pdn_writers[format].endings; *ending != NULL;
		     ending++)
			if (cli_output_ends(tool, *ending))
				return (enum pdn_format)format;
	return PDN_TO_PDN;
}

struct pdn_write_options cli_write_options(struct cli_tool *tool, const char *to)
{
	cli_find_replaced_form(tool);

	const enum pdn_format format = to != NULL ? format_named(tool, to) : format_of_output(tool);

	if (format == PDN_TO_HTML && tool->line_buffered)
		cli_fatal(tool,
			  "--line-buffered does not go with HTML: a page waits for its last game");
	tool->writes |= format == PDN_TO_HTML ? CLI_WRITES_ANY_GAMES : CLI_WRITES_GAMES;
	return (struct pdn_write_options){.catalogue = tool->catalogue,
					  .format = format,
					  .with_fen = tool->replaced.with_fen &&
						      format != PDN_TO_PDN &&
						      format != PDN_TO_HTML};
}

enum pdn_table_format cli_table_format(struct cli_tool *tool, const char *format)
{
	tool->writes |= CLI_WRITES_TABLE;
	if (format != NULL)
		return cli_choice(tool, "--format", format, PDN_TABLE_FORMATS);
	if (cli_output_ends(tool, ".json") || cli_output_ends(tool, ".jsonl"))
		return PDN_JSON;
	if (cli_output_ends(tool, ".csv"))
		return PDN_CSV;
	return cli_output_ends(tool, ".tsv") ? PDN_TSV : PDN_TEXT;
}

void cli_write_table(struct cli_tool *tool, const struct pdn_table *table)
{
	struct pdn_buffer aligned = {.failed = table->out->failed};

	if (table->format == PDN_TEXT)
		pdn_put_aligned(&aligned, pdn_buffer_text(table->out));
	cli_drain(tool, table->format == PDN_TEXT ? &aligned : table->out);
	table->out->length = 0;
	pdn_buffer_free(&aligned);
}
