/* pdn-pack --mend: a damaged archive, as it was before the damage. */
#ifndef PDN_CMD_PACK_MEND_H
#define PDN_CMD_PACK_MEND_H

#include "cli/tool.h"

/*
 * Writes the sound archive to the tool's open output, and says what was wrong. Or says why it
 * cannot, and returns false: then only a temporary file has been written to. With force it takes a
 * correction that fits but cannot be proved.
 */
bool cli_mend_archive(struct cli_tool *tool, const char *name, bool force);

#endif
