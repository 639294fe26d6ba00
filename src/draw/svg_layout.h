/* The size of a board in SVG, and where its points lie. */
#ifndef PDN_DRAW_SVG_LAYOUT_H
#define PDN_DRAW_SVG_LAYOUT_H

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

/* The middle of a place on the grid, and of a point. */
struct pdn_svg_at pdn_svg_cell(const struct pdn_svg_layout *layout, int column, int row);
struct pdn_svg_at pdn_svg_place(const struct pdn_svg_layout *layout, unsigned point);

#endif
