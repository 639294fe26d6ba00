/* A diagram for print. It uses no ids and no style sheet, so that a page can hold several. */
#ifndef PDN_DRAW_SVG_H
#define PDN_DRAW_SVG_H

#include "draw/svg_board.h"

/* Appends one group: a piece around 0,0. */
void pdn_put_svg_figure(struct pdn_buffer *out, const struct pdn_scene *scene,
			struct pdn_figure figure);

/* Appends one whole SVG document. A failure is recorded in out. */
void pdn_put_svg(struct pdn_buffer *out, const struct pdn_diagram *diagram);

/* For a page that sets the words itself: the svg element alone, without the lines of text. */
void pdn_put_svg_bare(struct pdn_buffer *out, const struct pdn_diagram *diagram);

#endif
