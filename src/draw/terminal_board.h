/* The board on a terminal: drawn on a canvas of characters, and then written row by row. */
#ifndef PDN_DRAW_TERMINAL_BOARD_H
#define PDN_DRAW_TERMINAL_BOARD_H

#include "draw/scene.h"

/* Appends the board with its pieces, the last move and the names of its points. */
void pdn_put_terminal_board(struct pdn_buffer *out, const struct pdn_scene *scene, bool colour);

/* Appends a line that explains a board without colour, unless its letters explain themselves. */
void pdn_put_terminal_legend(struct pdn_buffer *out, const struct pdn_diagram *diagram);

#endif
