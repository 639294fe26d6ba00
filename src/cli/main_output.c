/* Chooses the format of the main output, and opens, writes and closes that output. */
#include "cli/tool.h"

#include "base/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { PAGE_GAMES_ADVISED = 25000 };

bool cli_colour_is_allowed(void)
{
	const char *const plain = getenv("NO_COLOR");
	const char *const kind = getenv("TERM");

	return (plain == NULL || plain[0] == '\0') && (kind == NULL || strcmp(kind, "dumb") != 0);
}

struct cli_output_options cli_output_options_for(const struct cli_tool *tool, const char *name)
{
	return (struct cli_output_options){.compression = cli_compression_of(name),
					   .pack = {.catalogue = tool->catalogue,
						    .variant = tool->input.variant,
						    .fast = tool->fast,
						    .threads = tool->input.threads}};
}

void cli_open(struct cli_tool *tool)
{
	struct cli_output_options options = cli_output_options_for(tool, tool->output);

	cli_fields_ready(tool);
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
	tool->colour = tool->wants_colour && tool->terminal && cli_colour_is_allowed();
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

/* The format that the name of a file implies, or else the given one. */
static enum pdn_format format_of_name(const char *name, enum pdn_format otherwise)
{
	for (enum pdn_format format = 0; format < PDN_FORMATS && name != NULL; format++)
		if (cli_ending_among(name, pdn_writers[format]->endings) != NULL)
			return format;
	return otherwise;
}

bool cli_output_names_games(const struct cli_tool *tool)
{
	return format_of_name(tool->output, PDN_TO_JSON) != PDN_TO_JSON ||
	       cli_compression_of(tool->output) == CLI_PDZ;
}

void cli_choose_writer(struct cli_tool *tool)
{
	const char *const name = tool->file_template != NULL ? tool->file_template : tool->output;

	if (tool->file_template == NULL)
		cli_find_replaced_form(tool);
	tool->write.catalogue = tool->catalogue;
	tool->write.format = tool->to.given	       ? tool->to.index
			     : tool->replaced.is_known ? tool->replaced.format
						       : format_of_name(name, PDN_TO_PDN);

	const struct pdn_writer *const writer = pdn_writers[tool->write.format];

	if (writer->preview != NULL && tool->input.live)
		cli_fatal(tool,
			  "--line-buffered does not go with HTML: a page waits for its last game");
	tool->write.with_fen |= tool->replaced.with_fen && writer->has_positions;
	tool->writes |= CLI_WRITES_GAMES | cli_kind_of_output(writer);
}

struct pdn_referee *cli_new_referee(const struct cli_tool *tool, struct pdn_arena *arena)
{
	struct pdn_referee *const referee = pdn_referee_new(tool->catalogue, tool->input.variant);

	cli_demand_memory(tool, referee != NULL);
	pdn_referee_use(referee, arena);
	return referee;
}

void cli_put_game(const struct cli_tool *tool, struct pdn_buffer *out, struct pdn_replay *replay,
		  struct pdn_referee *referee)
{
	struct pdn_arena *const arena = pdn_referee_arena(referee);

	if (replay != NULL)
		pdn_put_game(out, replay, &tool->write, referee);
	cli_demand_memory(tool, !arena->failed && !out->failed);
	pdn_arena_reset(arena);
	pdn_referee_use(referee, arena);
}

void cli_demand_title(const struct cli_tool *tool, bool is_page, const char *option)
{
	if (!is_page && tool->document.title != NULL)
		cli_fatal(tool, "--title needs %s", option);
	if (tool->document.title != NULL &&
	    pdn_text_trim(pdn_text_of(tool->document.title)).length == 0)
		cli_fatal(tool, "--title is empty");
}

void cli_warn_of_long_page(const struct cli_tool *tool, const struct pdn_document *document,
			   const char *name)
{
	if (document->event.games > PAGE_GAMES_ADVISED)
		cli_warn(tool,
			 "%s: warning: a page of %" PRIu64
			 " games is slow to open; pdn-split makes "
			 "several, as in pdn-split --games 1000 'site/{Event}-{part}.html'",
			 name, document->event.games);
}

bool cli_output_is_html(const struct cli_tool *tool)
{
	return format_of_name(tool->output, PDN_TO_PDN) == PDN_TO_HTML;
}

enum pdn_table_format cli_table_format(struct cli_tool *tool)
{
	tool->writes |= CLI_WRITES_TABLE;
	if (tool->format.given)
		return tool->format.index;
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

void cli_write_header(struct cli_tool *tool, const struct pdn_columns *columns)
{
	struct pdn_buffer header = {0};

	if (!tool->no_header)
		pdn_put_columns_header(&header, columns);
	cli_drain(tool, &header);
	pdn_buffer_free(&header);
}
