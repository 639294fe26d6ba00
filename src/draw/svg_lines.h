/* The lines and points of a board in SVG. */
#ifndef PDN_DRAW_SVG_LINES_H
#define PDN_DRAW_SVG_LINES_H

#include "draw/svg_layout.h"

void pdn_svg_lines(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

#endif
