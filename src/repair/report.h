/* What pdn-repair has to say of an invalid game. */
#ifndef PDN_REPAIR_REPORT_H
#define PDN_REPAIR_REPORT_H

#include "repair/repair.h"
#include "write/table.h"

enum pdn_repair_status { PDN_REPAIR_NOT_APPLIED, PDN_REPAIR_APPLIED, PDN_REPAIR_FAILED };

void pdn_put_repair_header(struct pdn_buffer *out, enum pdn_table_format format);
void pdn_put_repair(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		    const struct pdn_repair *repair, enum pdn_repair_status status);

#endif
