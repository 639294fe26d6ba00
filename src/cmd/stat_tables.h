/* The standings and the cross-table of pdn-stat, as rows. */
#ifndef PDN_CMD_STAT_TABLES_H
#define PDN_CMD_STAT_TABLES_H

#include "analysis/crosstable.h"
#include "cmd/stat_report.h"

/* Each takes data that is finished. A lack of memory shows in the table's buffer. */
void cli_put_standings(struct cli_stat_report *report, const struct pdn_standings *standings);

/* The cross-table has at most PDN_CROSS_COLUMNS_MAX columns. */
void cli_put_crosstable(struct cli_stat_report *report, const struct pdn_standings *standings,
			const struct pdn_crosstable *cross);

#endif
