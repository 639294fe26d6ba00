/* The parts of pdn-pack. */
#ifndef PDN_CMD_PACK_H
#define PDN_CMD_PACK_H

#include "cli/tool.h"
#include "write/table.h"

/* Writes a row for each of the tool's files. */
void cli_list_archives(struct cli_tool *tool, enum pdn_table_format format);

/* What messages call an input. */
static inline const char *cli_pack_label(const char *name)
{
	return strcmp(name, "-") == 0 ? "standard input" : name;
}

#endif
