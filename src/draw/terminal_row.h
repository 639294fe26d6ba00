/* A row of coloured characters, and how it is written to a terminal. */
#ifndef PDN_DRAW_TERMINAL_ROW_H
#define PDN_DRAW_TERMINAL_ROW_H

#include "base/buffer.h"

/* Colours are among the terminal's 256, and this one leaves it its own. */
enum { PDN_OWN_COLOUR = 0 };

struct pdn_spot {
	uint16_t character; /* zero for a blank */
	uint8_t ink;
	uint8_t paper;
};

/* Appends one line without trailing blanks. */
void pdn_put_spots(struct pdn_buffer *out, const struct pdn_spot *row, size_t length, bool colour);

#endif
