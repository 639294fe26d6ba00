/* The signs that print has for numbered glyphs, such as $14. */
#ifndef PDN_WRITE_HTML_GLYPH_H
#define PDN_WRITE_HTML_GLYPH_H

#include "base/text.h"

struct pdn_glyph {
	uint8_t number;
	const char *sign;
	const char *meaning; /* null for a mark such as !?, which is written against its move */
};

/* The glyph with these digits, or null if it has no sign. */
const struct pdn_glyph *pdn_glyph_of(struct pdn_text digits);

#endif
