/* What pdn-repair has to say of an invalid game. */
#ifndef PDN_REPAIR_REPORT_H
#define PDN_REPAIR_REPORT_H

#include "repair/repair.h"
#include "write/table.h"

enum cli_repair_status { CLI_NOT_TRIED, CLI_MENDED, CLI_STILL_INVALID };

void cli_put_repair_header(struct pdn_buffer *out, enum pdn_table_format format);
void cli_put_repair(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		    const struct pdn_repair *repair, enum cli_repair_status status);

#endif
