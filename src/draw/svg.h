/* A diagram for print. It uses no ids and no style sheet, so that a page can hold several. */
#ifndef PDN_DRAW_SVG_H
#define PDN_DRAW_SVG_H

#include "draw/diagram.h"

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

struct pdn_svg_box {
	int x;
	int y;
	int width;
	int height;
};

/* In SVG units, from the board's upper left corner. */
struct pdn_svg_layout {
	struct pdn_scene scene;
	int pitch;		 /* from one column or row to the next */
	struct pdn_svg_at first; /* the upper left place for a point */
	int width;
	int height;
};

struct pdn_svg_layout pdn_svg_layout_of(const struct pdn_diagram *diagram);

/* The middle of a point. */
struct pdn_svg_at pdn_svg_place(const struct pdn_svg_layout *layout, unsigned point);

/* Holds the board and its coordinates, whichever way up. */
struct pdn_svg_box pdn_svg_view_box(const struct pdn_svg_layout *layout);

/* The colour of frames and lettering. */
const char *pdn_svg_ink(const struct pdn_scene *scene);

/* The place that lies back units before the end of the line leg, and aside units to its side. */
struct pdn_svg_at pdn_svg_beside(const struct pdn_svg_at leg[2], int back, int aside);

/* The squares or lines, and the frame. */
void pdn_svg_ground(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

/* The names of the points, in the diagram's notation. Most lie outside the frame. */
void pdn_svg_coordinates(struct pdn_buffer *out, const struct pdn_svg_layout *layout);

/* Appends one group: a piece around 0,0. */
void pdn_put_svg_figure(struct pdn_buffer *out, const struct pdn_scene *scene,
			struct pdn_figure figure);

/* Appends one whole SVG document. A failure is recorded in out. */
void pdn_put_svg(struct pdn_buffer *out, const struct pdn_diagram *diagram);

/* For a page that sets the words itself: the svg element alone, without the lines of text. */
void pdn_put_svg_bare(struct pdn_buffer *out, const struct pdn_diagram *diagram);

#endif
