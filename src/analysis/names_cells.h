/* Takes the text of a table apart into rows and cells. */
#ifndef PDN_ANALYSIS_NAMES_CELLS_H
#define PDN_ANALYSIS_NAMES_CELLS_H

#include "base/buffer.h"

/* The caller sets rest, separator and line, and frees cell. */
struct pdn_cells {
	struct pdn_text rest;
	char separator; /* a space stands for two or more, as in aligned text */
	size_t line;	/* of the start of rest */
	struct pdn_buffer cell;
};

enum pdn_cell_end { PDN_MORE_CELLS, PDN_LAST_CELL, PDN_BAD_QUOTES };

/* Reads a cell, without its quotes, and passes the separator or the end of the line behind it. */
enum pdn_cell_end pdn_cells_next(struct pdn_cells *cells);

/* Takes the rest of the line as it is. */
struct pdn_text pdn_cells_line(struct pdn_cells *cells);

#endif
