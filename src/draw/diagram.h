/* What a picture of a position is to show. It borrows all that it points at. */
#ifndef PDN_DRAW_DIAGRAM_H
#define PDN_DRAW_DIAGRAM_H

#include "rules/variant.h"

struct pdn_diagram {
	const struct pdn_variant *variant;
	const struct pdn_position *position;
	enum pdn_notation notation;
	const struct pdn_position *before; /* with move, or null */
	const struct pdn_move *move;	   /* the last move, or null */
	struct pdn_text caption; /* a record's text: may be empty, and hold any character */
	bool over;		 /* nobody is to move */
	bool guessed;		 /* the record does not name its variant, and an SVG says so */
	bool flipped;		 /* seen from the other side */
	bool plain;		 /* the last move is left out */
	bool mono;		 /* an SVG is line art, in black and white alone */
};

#endif
