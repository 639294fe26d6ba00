/* A diagram as lines of text. */
#ifndef PDN_DRAW_TERMINAL_H
#define PDN_DRAW_TERMINAL_H

#include "draw/diagram.h"

/* Appends whole lines. Without colour the board is plain ASCII. A failure is recorded in out. */
void pdn_put_board(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool colour);

#endif
