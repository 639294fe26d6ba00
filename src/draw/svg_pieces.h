/* What stands on the board in SVG: the pieces, and the marks of the last move. */
#ifndef PDN_DRAW_SVG_PIECES_H
#define PDN_DRAW_SVG_PIECES_H

#include "draw/svg_board.h"
#include "draw/svg_shape.h"

/* Draws a piece at so many percent of its full size. */
void pdn_svg_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
		   struct pdn_figure piece, int percent);

void pdn_svg_position(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

#endif
