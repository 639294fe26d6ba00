/* The pieces of an SVG diagram: a shape for each kind, and a colour for each side. */
#ifndef PDN_DRAW_SVG_FIGURE_H
#define PDN_DRAW_SVG_FIGURE_H

#include "draw/svg_shape.h"

/* Draws a piece at so many percent of its full size. */
void pdn_svg_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
		   struct pdn_figure piece, int percent);

#endif
