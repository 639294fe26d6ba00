/* What pdn-repair has to say of an invalid game. */
#ifndef PDN_CMD_REPAIR_REPORT_H
#define PDN_CMD_REPAIR_REPORT_H

#include "analysis/repair/repair.h"
#include "write/table.h"

enum pdn_treatment { PDN_NOT_TRIED, PDN_MENDED, PDN_STILL_INVALID };

void pdn_put_repair_header(struct pdn_buffer *out, enum pdn_table_format format);
void pdn_put_repair(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		    const struct pdn_repair *repair, enum pdn_treatment treatment);

#endif
