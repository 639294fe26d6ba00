/* The main line of a game, ply by ply, as rows or pictures. */
#ifndef PDN_CMD_PLY_ROW_H
#define PDN_CMD_PLY_ROW_H

#include "draw/diagram.h"
#include "replay/plies.h"
#include "write/table.h"

/* The row is that of the current ply. A lack of memory shows in out->failed. */
void cli_put_ply_header(struct pdn_buffer *out, enum pdn_table_format format);
void cli_put_ply_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		     const struct pdn_plies *plies);

/* Describes the position, with a caption in the buffer. False if the game has none. */
bool cli_ply_diagram(const struct pdn_plies *plies, struct pdn_buffer *caption,
		     struct pdn_diagram *diagram);

#endif
