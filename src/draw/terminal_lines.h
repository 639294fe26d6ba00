/* The lines of a board, as far as characters can show them. */
#ifndef PDN_DRAW_TERMINAL_LINES_H
#define PDN_DRAW_TERMINAL_LINES_H

#include "draw/scene.h"

/* The characters from one column of points to the next, and from one row to the next. */
enum { PDN_LINES_ACROSS = 4, PDN_LINES_DOWN = 2 };

struct pdn_terminal_lines {
	/* By row and column from the upper left point. NUL where no line runs. */
	char sign[PDN_SIZE_MAX * PDN_LINES_DOWN][PDN_SIZE_MAX * PDN_LINES_ACROSS];
	bool left_out[PDN_LINES_MAX]; /* it would have looked like some other line */
};

void pdn_trace_lines(struct pdn_terminal_lines *lines, const struct pdn_scene *scene);

/* Appends a sentence that names the lines left out, if there are any. */
void pdn_put_lines_left_out(struct pdn_buffer *out, const struct pdn_terminal_lines *lines,
			    const struct pdn_scene *scene);

#endif
