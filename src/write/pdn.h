/* Writing a game as PDN. */
#ifndef PDN_WRITE_PDN_H
#define PDN_WRITE_PDN_H

#include "write/export.h"

/* Appends one game and an empty line, and uses up the export. A lack of memory shows in out. */
void pdn_put_pdn(struct pdn_buffer *out, struct pdn_export *exporter);

#endif
