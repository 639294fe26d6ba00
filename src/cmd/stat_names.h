/* The table of pdn-stat --names. */
#ifndef PDN_CMD_STAT_NAMES_H
#define PDN_CMD_STAT_NAMES_H

#include "analysis/names.h"
#include "cmd/stat_report.h"

/* Joins the spellings first. A lack of memory shows in the table's buffer. */
void cli_put_names(struct cli_stat_report *report, struct pdn_spellings *spellings);

#endif
