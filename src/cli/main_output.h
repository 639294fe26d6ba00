/* A command's main output: the file of -o, or standard output. */
#ifndef PDN_CLI_MAIN_OUTPUT_H
#define PDN_CLI_MAIN_OUTPUT_H

#include "cli/state.h"
#include "query/columns.h"
#include "write/table.h"
#include "write/writers.h"

/* How the tool writes a file of this name, which is null for standard output. */
struct cli_output_options cli_output_options_for(const struct cli_tool *tool, const char *name);

/* Opens the output, compressed if its name ends in .gz or .pdz; or exits. */
void cli_open(struct cli_tool *tool);

/* False once writing has failed, which cli_close reports. A terminal gets no control codes. */
bool cli_write(struct cli_tool *tool, struct pdn_text bytes);

/* Writes a buffer and empties it. A buffer that has failed makes the output fail. */
bool cli_drain(struct cli_tool *tool, struct pdn_buffer *buffer);

/* Finishes, commits and closes the output if it is open, and reports a failure. */
void cli_close(struct cli_tool *tool);

/* What messages call it. */
static inline const char *cli_output_label(const struct cli_tool *tool)
{
	return tool->output != NULL ? tool->output : "standard output";
}

/* Warns if the document is a page with so many games that a browser will be slow. */
void cli_warn_of_long_page(const struct cli_tool *tool, const struct pdn_document *document,
			   const char *name);

/*
 * Sets the format in tool->write. It is that of --to; else that of an input which is replaced; else
 * the one that the file template or the name of -o implies.
 */
void cli_choose_writer(struct cli_tool *tool);

/* The format of a table: that of --format, or else the one that the name of -o implies. */
enum pdn_table_format cli_table_format(struct cli_tool *tool);

/* Writes a table that is complete, aligning it if it is text; and empties it. */
void cli_write_table(struct cli_tool *tool, const struct pdn_table *table);

/* Writes the names of the columns, unless the format is JSON or --no-header is given. */
void cli_write_header(struct cli_tool *tool, const struct pdn_columns *columns);

#endif
