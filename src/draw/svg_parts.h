/*
 * The parts of a diagram, for a page that puts them together itself. Each function reads only
 * the diagram's variant, notation, flipped and mono: its position may be null.
 */
#ifndef PDN_DRAW_SVG_PARTS_H
#define PDN_DRAW_SVG_PARTS_H

#include "draw/svg_shape.h"

struct pdn_svg_box {
	int x;
	int y;
	int width;
	int height;
};

/* Holds the board and its coordinates, whichever way up. */
struct pdn_svg_box pdn_svg_view_box(const struct pdn_diagram *diagram);

/* The middle of a point. */
struct pdn_svg_at pdn_svg_point(const struct pdn_diagram *diagram, unsigned point);

/* Appends one group: the empty board, and its coordinates in the page's colour of text. */
void pdn_put_svg_board(struct pdn_buffer *out, const struct pdn_diagram *diagram);

/* Appends one group: a piece around 0,0. */
void pdn_put_svg_figure(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			struct pdn_figure figure);

#endif
