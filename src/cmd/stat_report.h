/* The reports of pdn-stat, as rows of a table. */
#ifndef PDN_CMD_STAT_REPORT_H
#define PDN_CMD_STAT_REPORT_H

#include "analysis/field_groups.h"
#include "analysis/opening_tree.h"
#include "analysis/summary.h"
#include "cli/tool.h"
#include "write/table.h"

struct cli_stat_report {
	const struct cli_tool *tool; /* for warnings */
	struct pdn_table table;
	bool no_header;
};

/* Each takes data that is finished. A lack of memory shows in the table's buffer. */
void cli_put_summary(struct cli_stat_report *report, const struct pdn_summary *summary);
void cli_put_groups(struct cli_stat_report *report, const struct pdn_field_groups *groups);
void cli_put_openings(struct cli_stat_report *report, const struct pdn_opening_node *roots,
		      uint64_t left_out);

#endif
