/* The empty board in SVG. Nothing here depends on the position. */
#ifndef PDN_DRAW_SVG_BOARD_H
#define PDN_DRAW_SVG_BOARD_H

#include "draw/svg_shape.h"

/* In SVG units, from the board's upper left corner. It borrows the scene. */
struct pdn_svg_layout {
	const struct pdn_scene *scene;
	int pitch;		 /* from one column or row to the next */
	struct pdn_svg_at first; /* the upper left place for a point */
	int width;
	int height;
};

struct pdn_svg_layout pdn_svg_layout_of(const struct pdn_scene *scene);

struct pdn_svg_at pdn_svg_place(const struct pdn_svg_layout *layout, unsigned point);

/* The squares or lines, and the frame. */
void pdn_svg_ground(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

/* The names of the points, in the diagram's notation. Most lie outside the frame. */
void pdn_svg_coordinates(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

#endif
