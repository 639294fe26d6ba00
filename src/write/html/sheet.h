/* A sheet of numbered diagrams in HTML, twelve to a printed page. It has no script. */
#ifndef PDN_WRITE_HTML_SHEET_H
#define PDN_WRITE_HTML_SHEET_H

#include "draw/diagram.h"

/* The numbers count from 1, and the first diagram brings the head. A failure is recorded in out. */
void pdn_put_sheet_diagram(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			   uint64_t number);

/* What follows the last diagram. */
const char *pdn_sheet_foot(void);

#endif
