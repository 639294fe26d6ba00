#include "cli/main_output.h"

#include "base/utf8.h"
#include "cli/messages.h"
#include "cli/protect.h"

#include <errno.h>
#include <stdlib.h>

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
	cli_demand_ending(tool, tool->writes);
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
