/* The lines of a board, and the links between neighbours that they make. */
#ifndef PDN_RULES_LINES_H
#define PDN_RULES_LINES_H

#include "rules/board.h"

/*
 * Adds one of at most PDN_LINES_MAX lines, through points that lie straight and in order, and links
 * each to the next. Fails if two of them are neighbours already, or past PDN_LINKS_MAX.
 */
bool pdn_board_join(struct pdn_board *board, const uint8_t *points, size_t count,
		    struct pdn_error *error);

/* For a family's usual board: joins two points and all that lie between them. */
void pdn_board_add_line(struct pdn_board *board, unsigned from, unsigned to);

/* Fills points with those of a line, in the order in which they were given, and counts them. */
size_t pdn_board_line_points(const struct pdn_board *board, size_t line,
			     uint8_t points[PDN_SIZE_MAX]);

/* The link from a point to a neighbour, or null if they are not neighbours. */
static inline const struct pdn_link *pdn_board_link_to(const struct pdn_board *board, unsigned from,
						       unsigned to)
{
	for (unsigned i = 0; i < board->link_count[from]; i++)
		if (board->link[from][i].next == to)
			return &board->link[from][i];
	return NULL;
}

/*
 * The number of steps from one point to another along a single line, or zero if no line has both.
 * If one has, *first, unless it is null, is set to the point that the first step reaches.
 */
unsigned pdn_board_steps(const struct pdn_board *board, unsigned from, unsigned to, uint8_t *first);

#endif
