#include "cli/main_output.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/messages.h"
#include "cli/protect.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { NAMES_MAX = 128, PAGE_GAMES_ADVISED = 10000 };

static bool colour_is_allowed(void)
{
	const char *const plain = getenv("NO_COLOR");
	const char *const kind = getenv("TERM");

	return (plain == NULL || plain[0] == '\0') && (kind == NULL || strcmp(kind, "dumb") != 0);
}

struct cli_output_options cli_output_options_for(const struct cli_tool *tool, const char *name)
{
	return (struct cli_output_options){.compression = cli_compression_of(name),
					   .pack = {.catalogue = tool->catalogue,
						    .variant = tool->variant,
						    .fast = tool->fast,
						    .threads = tool->threads}};
}

void cli_open(struct cli_tool *tool)
{
	struct cli_output_options options = cli_output_options_for(tool, tool->output);

	if (tool->replaced.is_known && !(tool->fast && options.compression == CLI_PDZ)) {
		options.compression = tool->replaced.compression;
		options.pack.fast |= tool->replaced.fast;
	}
	if (tool->fast && options.compression != CLI_PDZ &&
	    cli_compression_of(tool->file_template) != CLI_PDZ)
		cli_fatal(tool, "--fast is a way of packing, but no output's name ends in .pdz");
	cli_demand_ending(tool, tool->output, tool->writes);
	if (!cli_output_open(&tool->out, tool->output, &options))
		cli_fatal(tool, "%s: %s", cli_output_label(tool), tool->out.error.message);
	tool->terminal = cli_output_is_terminal(&tool->out);
	tool->colour = tool->wants_colour && tool->terminal && colour_is_allowed();
}

static bool write_printable(struct cli_output *out, struct pdn_text bytes)
{
	struct pdn_buffer shown = {0};

	pdn_put_printable(&shown, bytes, "\t\n");

	const bool written = shown.failed ? pdn_fail_errno(&out->error, ENOMEM)
					  : cli_output_write(out, pdn_buffer_text(&shown));

	pdn_buffer_free(&shown);
	return written;
}

bool cli_write(struct cli_tool *tool, struct pdn_text bytes)
{
	struct cli_output *const out = &tool->out;

	if (!tool->terminal)
		return cli_output_write(out, bytes);
	return (tool->colour ? cli_output_write(out, bytes) : write_printable(out, bytes)) &&
	       cli_output_flush(out);
}

bool cli_drain(struct cli_tool *tool, struct pdn_buffer *buffer)
{
	if (buffer->failed)
		return pdn_fail_errno(&tool->out.error, ENOMEM);

	const bool written = cli_write(tool, pdn_buffer_text(buffer));

	buffer->length = 0;
	return written;
}

void cli_close(struct cli_tool *tool)
{
	struct cli_output *const out = &tool->out;

	if (!out->is_open)
		return;
	if (tool->keeps_old_output && cli_output_temporary(out) != NULL && !pdn_failed(&out->error))
		cli_warn(tool, "%s: not written, since an input was not read whole or has no games",
			 tool->output);
	else if (!(cli_output_finish(out) && cli_output_commit(out)) &&
		 out->error.error_number != EPIPE)
		cli_error(tool, "%s: %s", cli_output_label(tool), out->error.message);
	cli_output_close(out);
}

enum pdn_format cli_format_of(const struct cli_tool *tool, const char *to, const char *name)
{
	char bytes[NAMES_MAX];
	struct pdn_buffer names = pdn_buffer_fixed(bytes, sizeof bytes);

	for (size_t i = 0; i < PDN_FORMATS; i++)
		pdn_putf(&names, "%s%s", i > 0 ? "|" : "", pdn_writers[i]->name);
	if (to != NULL)
		return cli_choice(tool, "--to", to, pdn_buffer_string(&names));
	for (enum pdn_format format = 0; format < PDN_FORMATS && name != NULL; format++)
		if (cli_ending_among(name, pdn_writers[format]->endings) != NULL)
			return format;
	return PDN_TO_PDN;
}

struct pdn_write_options cli_write_options(struct cli_tool *tool, const char *to)
{
	cli_find_replaced_form(tool);

	const enum pdn_format format = to == NULL && tool->replaced.is_known
					       ? tool->replaced.format
					       : cli_format_of(tool, to, tool->output);

	if (pdn_writers[format]->preview != NULL && tool->line_buffered)
		cli_fatal(tool,
			  "--line-buffered does not go with HTML: a page waits for its last game");
	tool->writes |= CLI_WRITES_GAMES | cli_kind_of_output(pdn_writers[format]);
	return (struct pdn_write_options){.catalogue = tool->catalogue,
					  .format = format,
					  .with_fen = tool->replaced.with_fen &&
						      pdn_writers[format]->has_positions};
}

void cli_warn_of_long_page(const struct cli_tool *tool, const struct pdn_document *document,
			   const char *name)
{
	if (document->previewed > PAGE_GAMES_ADVISED)
		cli_warn(tool,
			 "%s: warning: a page of %" PRIu64
			 " games is slow to open; pdn-split makes "
			 "several, as in pdn-split --games 1000 'site/{Event}-{part}.html'",
			 name, document->previewed);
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
