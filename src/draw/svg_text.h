/* Text in an SVG diagram, which does not wrap by itself. */
#ifndef PDN_DRAW_SVG_TEXT_H
#define PDN_DRAW_SVG_TEXT_H

#include "base/buffer.h"

/* Appends any bytes as XML character data on one line. */
void pdn_svg_escape(struct pdn_buffer *out, struct pdn_text text);

/* Takes the next line from a text, between words if it can. The room is in percent of the size
 * of the type. A line has at least one character. */
struct pdn_text pdn_svg_wrap(struct pdn_text *rest, size_t room);

#endif
