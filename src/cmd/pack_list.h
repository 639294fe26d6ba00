/* pdn-pack -l: what archives hold, as their headers tell it. */
#ifndef PDN_CMD_PACK_LIST_H
#define PDN_CMD_PACK_LIST_H

#include "cli/tool.h"
#include "write/table.h"

/* Opens the output and writes a row for each of the tool's files. Failures go into the status. */
void cli_list_archives(struct cli_tool *tool, enum pdn_table_format format);

/* What messages call an input. */
static inline const char *cli_pack_label(const char *name)
{
	return strcmp(name, "-") == 0 ? "standard input" : name;
}

#endif
