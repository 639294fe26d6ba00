/* The measures, inks and marks of an SVG diagram. A square of the board is 100 units wide. */
#ifndef PDN_DRAW_SVG_SHAPE_H
#define PDN_DRAW_SVG_SHAPE_H

#include "draw/scene.h"

enum { PDN_SVG_SQUARE = 100, PDN_SVG_RADIUS = 37, PDN_SVG_MARGIN = 68 };

/* Attributes that the shapes expect to inherit. */
#define PDN_SVG_LETTERING "font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\""
#define PDN_SVG_CORNERS "stroke-linecap=\"round\" stroke-linejoin=\"round\""

#define PDN_SVG_WHITE "#ffffff"
#define PDN_SVG_BLACK "#000000"
#define PDN_SVG_INK "#1a1a1a"

struct pdn_svg_at {
	int x;
	int y;
};

/* The colour of frames and lettering, and that of the marks of a move. */
const char *pdn_svg_ink(const struct pdn_scene *scene);
const char *pdn_svg_accent(const struct pdn_scene *scene);

/* The place that lies so far back from the end of a leg, and so far to its side. */
struct pdn_svg_at pdn_svg_beside(const struct pdn_svg_at leg[2], int back, int aside);

void pdn_svg_cross(struct pdn_buffer *out, const char *colour, struct pdn_svg_at at, int size);

/* Runs through two places or more, and ends at the edge of a piece on the last. */
void pdn_svg_arrow(struct pdn_buffer *out, const char *colour, const struct pdn_svg_at *way,
		   size_t count);

#endif
