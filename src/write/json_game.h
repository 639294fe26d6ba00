/* Writing a game as JSON. */
#ifndef PDN_WRITE_JSON_GAME_H
#define PDN_WRITE_JSON_GAME_H

#include "write/export.h"

/* Appends one game as one line, and uses up the export. A lack of memory shows in out. */
void pdn_put_json(struct pdn_buffer *out, struct pdn_export *exporter);

#endif
