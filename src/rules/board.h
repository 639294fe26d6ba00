/* A board as points on a grid, with their names and the lines that join them. */
#ifndef PDN_RULES_BOARD_H
#define PDN_RULES_BOARD_H

#include "base/error.h"
#include "rules/position.h"

/* Limits of a board with lines. Its points are 0 to point_count - 1, and each has a number. */
enum { PDN_LINED_POINTS_MAX = 99, PDN_LINES_MAX = 250, PDN_LINKS_MAX = 16 };

/* Opposite directions differ in their lowest bit. North is up the board. */
enum pdn_direction {
	PDN_NORTH_EAST,
	PDN_SOUTH_WEST,
	PDN_NORTH_WEST,
	PDN_SOUTH_EAST,
	PDN_NORTH,
	PDN_SOUTH,
	PDN_EAST,
	PDN_WEST,
	PDN_DIRECTIONS
};

enum { PDN_DIAGONALS = 0x0F, PDN_ORTHOGONALS = 0xF0 };

/* In the order of the GameType tag. */
enum pdn_corner { PDN_LOWER_LEFT, PDN_LOWER_RIGHT, PDN_UPPER_LEFT, PDN_UPPER_RIGHT };

/* A step along a line. */
struct pdn_link {
	uint8_t next;	/* the neighbour */
	uint8_t beyond; /* the point after that on the same line, or PDN_NO_POINT */
};

/* Points by their algebraic names, which hold on any board. A board's point[] translates them. */
struct pdn_point_list {
	uint8_t count;
	uint8_t square[PDN_LINED_POINTS_MAX];
};

/* The grid starts at a1, even if no point lies in the first file or rank. */
struct pdn_board {
	uint8_t width;
	uint8_t height;
	struct pdn_bits points;
	uint8_t point_count;
	uint8_t x[PDN_POINTS_MAX];		      /* from the left */
	uint8_t y[PDN_POINTS_MAX];		      /* from the bottom */
	uint8_t grid[PDN_SIZE_MAX][PDN_SIZE_MAX];     /* by y and x; PDN_NO_POINT between points */
	uint8_t next[PDN_POINTS_MAX][PDN_DIRECTIONS]; /* the neighbour, or PDN_NO_POINT */

	uint8_t square[PDN_NOTATIONS][PDN_POINTS_MAX]; /* a point's name */
	uint8_t order[PDN_NOTATIONS][PDN_POINTS_MAX];  /* the points, by ascending name */
	uint8_t point[256];			       /* what a name means, or PDN_NO_POINT */

	/*
	 * A board with lines is played on their points, one without on squares. Play goes by the
	 * links, since next knows no slope but the eight directions, nor where a line ends.
	 * A point's links are in the order of those directions, and then come the other slopes.
	 */
	uint8_t line[PDN_LINES_MAX][2];	    /* the two ends */
	uint8_t line_second[PDN_LINES_MAX]; /* the neighbour of the first end */
	uint8_t line_count;
	bool described; /* by a rule file's lines; otherwise it is the family's usual board */
	uint8_t link_count[PDN_LINED_POINTS_MAX];
	struct pdn_link link[PDN_LINED_POINTS_MAX][PDN_LINKS_MAX];

	/* For drawing. */
	struct pdn_bits dark;
	struct pdn_bits marked; /* squares with a rule of their own; on lines, the goals */
	struct pdn_bits rim;	/* squares that not every piece may enter */
	bool upside_down;	/* it is usually drawn turned half a circle */
};

/* Whether a variant's board has the one size that its family is played on. */
bool pdn_board_require_size(const struct pdn_board *board, unsigned size, struct pdn_error *error);

/* Empties a board, and keeps its size. */
void pdn_board_clear(struct pdn_board *board);
void pdn_board_add_point(struct pdn_board *board, unsigned point, unsigned x, unsigned y);

/* Makes a point of every place on the grid, row by row from the bottom. */
void pdn_board_fill(struct pdn_board *board);

/* The point at a place on the grid, which may lie outside it, or PDN_NO_POINT. */
uint8_t pdn_board_at(const struct pdn_board *board, int x, int y);

/* The empty files to the left of every point, and the empty ranks below them. */
struct pdn_margin {
	int left;
	int bottom;
};

struct pdn_margin pdn_board_margin(const struct pdn_board *board);

/* Makes neighbours of the points that lie distance cells apart in each of the directions. */
void pdn_board_link(struct pdn_board *board, unsigned directions, int distance);

/* Names every point: numbers run along the rows from one corner, and a1 lies in another. */
void pdn_board_name(struct pdn_board *board, enum pdn_corner numbers, enum pdn_corner letters);

/* The straight way from one point to another, and its number of steps: zero if there is none. */
unsigned pdn_board_way(const struct pdn_board *board, unsigned from, unsigned to,
		       enum pdn_direction *direction);

/*
 * Moves the pieces of a position from one board to the points of another that have the same names
 * in a notation. Returns PDN_NO_POINT; or an occupied point of from that has no such twin, and the
 * position is then of no use.
 */
unsigned pdn_board_carry(const struct pdn_board *from, const struct pdn_board *to,
			 enum pdn_notation notation, struct pdn_position *position);

/* In lines.c. */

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
