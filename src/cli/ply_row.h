/* The main line of a game, ply by ply, as rows. */
#ifndef PDN_CLI_PLY_ROW_H
#define PDN_CLI_PLY_ROW_H

#include "replay/plies.h"
#include "write/table.h"

/* The row is that of the current ply. A lack of memory shows in out->failed. */
void cli_put_ply_header(struct pdn_buffer *out, enum pdn_table_format format);
void cli_put_ply_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		     const struct pdn_plies *plies);

#endif
