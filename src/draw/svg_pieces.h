/* What stands on the board in SVG: the pieces, and the marks of the last move. */
#ifndef PDN_DRAW_SVG_PIECES_H
#define PDN_DRAW_SVG_PIECES_H

#include "draw/svg_board.h"

void pdn_svg_position(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

#endif
