/* The empty board in SVG. Nothing here depends on the position. */
#ifndef PDN_DRAW_SVG_BOARD_H
#define PDN_DRAW_SVG_BOARD_H

#include "draw/svg_layout.h"

/* The squares or lines, and the frame. */
void pdn_svg_ground(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

/* The names of the points, in the diagram's notation. Most lie outside the frame. */
void pdn_svg_coordinates(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

#endif
