/* The shapes of an SVG diagram. A square of the board is 100 units wide. */
#ifndef PDN_DRAW_SVG_SHAPE_H
#define PDN_DRAW_SVG_SHAPE_H

#include "draw/scene.h"

enum { PDN_SVG_SQUARE = 100, PDN_SVG_RADIUS = 37, PDN_SVG_MARGIN = 68 };

/* Attributes that the shapes expect to inherit. */
#define PDN_SVG_LETTERING "font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\""
#define PDN_SVG_CORNERS "stroke-linecap=\"round\" stroke-linejoin=\"round\""

#define PDN_SVG_INK "#1a1a1a"
#define PDN_SVG_ACCENT "#a3150d"

struct pdn_svg_at {
	int x;
	int y;
};

/* Draws a piece at so many percent of its full size. */
void pdn_svg_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
		   struct pdn_figure piece, int percent);
void pdn_svg_cross(struct pdn_buffer *out, struct pdn_svg_at at, int size);

/* Runs through two places or more, and ends at the edge of a piece on the last. */
void pdn_svg_arrow(struct pdn_buffer *out, const struct pdn_svg_at *way, size_t count);

#endif
