/* Builds a board: its points on a grid, their neighbours in eight directions, and their names. */
#include "rules/board.h"

bool pdn_board_require_size(const struct pdn_board *board, unsigned size, struct pdn_error *error)
{
	return (board->width == size && board->height == size) ||
	       pdn_fail(error, "the board of this family is %ux%u", size, size);
}

void pdn_board_clear(struct pdn_board *board)
{
	*board = (struct pdn_board){.width = board->width, .height = board->height};
	memset(board->grid, PDN_NO_POINT, sizeof board->grid);
	memset(board->next, PDN_NO_POINT, sizeof board->next);
	memset(board->point, PDN_NO_POINT, sizeof board->point);
}

void pdn_board_add_point(struct pdn_board *board, unsigned point, unsigned x, unsigned y)
{
	pdn_bits_add(&board->points, point);
	board->point_count++;
	board->x[point] = (uint8_t)x;
	board->y[point] = (uint8_t)y;
	board->grid[y][x] = (uint8_t)point;
}

void pdn_board_fill(struct pdn_board *board)
{
	pdn_board_clear(board);
	for (unsigned y = 0; y < board->height; y++)
		for (unsigned x = 0; x < board->width; x++)
			pdn_board_add_point(board, y * board->width + x, x, y);
}

uint8_t pdn_board_at(const struct pdn_board *board, int x, int y)
{
	if (x < 0 || y < 0 || x >= board->width || y >= board->height)
		return PDN_NO_POINT;
	return board->grid[y][x];
}

struct pdn_margin pdn_board_margin(const struct pdn_board *board)
{
	struct pdn_margin margin = {board->width, board->height};

	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		if (board->x[point] < margin.left)
			margin.left = board->x[point];
		if (board->y[point] < margin.bottom)
			margin.bottom = board->y[point];
	}
	return margin;
}

void pdn_board_link(struct pdn_board *board, unsigned directions, int distance)
{
	static const int across[PDN_DIRECTIONS] = {1, -1, -1, 1, 0, 0, 1, -1};
	static const int up[PDN_DIRECTIONS] = {1, -1, 1, -1, 1, -1, 0, 0};

	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const uint8_t point = pdn_bits_pop(&rest);

		for (enum pdn_direction d = PDN_NORTH_EAST; d < PDN_DIRECTIONS; d++)
			if (directions >> d & 1)
				board->next[point][d] =
					pdn_board_at(board, board->x[point] + distance * across[d],
						     board->y[point] + distance * up[d]);
	}
}

static void name_points(struct pdn_board *board, enum pdn_notation notation, enum pdn_corner corner)
{
	uint8_t count = 0;

	for (unsigned row = 0; row < board->height; row++) {
		for (unsigned column = 0; column < board->width; column++) {
			const unsigned x = corner & 1 ? board->width - 1 - column : column;
			const unsigned y = corner & 2 ? board->height - 1 - row : row;
			const uint8_t point = board->grid[y][x];

			if (point == PDN_NO_POINT)
				continue;
			board->order[notation][count++] = point;
			board->square[notation][point] =
				notation == PDN_NUMERIC ? count : pdn_square_algebraic(column, row);
			board->point[board->square[notation][point]] = point;
		}
	}
}

void pdn_board_name(struct pdn_board *board, enum pdn_corner numbers, enum pdn_corner letters)
{
	name_points(board, PDN_NUMERIC, numbers);
	name_points(board, PDN_ALGEBRAIC, letters);
}

unsigned pdn_board_way(const struct pdn_board *board, unsigned from, unsigned to,
		       enum pdn_direction *direction)
{
	for (enum pdn_direction d = PDN_NORTH_EAST; d < PDN_DIRECTIONS; d++) {
		unsigned steps = 1;

		for (uint8_t at = board->next[from][d]; at != PDN_NO_POINT;
		     at = board->next[at][d]) {
			if (at == to) {
				*direction = d;
				return steps;
			}
			steps++;
		}
	}
	return 0;
}

unsigned pdn_board_carry(const struct pdn_board *from, const struct pdn_board *to,
			 enum pdn_notation notation, struct pdn_position *position)
{
	const struct pdn_position old = *position;

	pdn_position_clear(position, pdn_occupied(&old));
	for (struct pdn_bits rest = pdn_occupied(&old); pdn_bits_any(rest);) {
		const uint8_t was = pdn_bits_pop(&rest);
		const uint8_t point = to->point[from->square[notation][was]];

		if (point == PDN_NO_POINT)
			return was;
		pdn_position_put(position, point, pdn_bits_has(old.side[PDN_BLACK], was),
				 pdn_piece_at(&old, was));
	}
	return PDN_NO_POINT;
}
