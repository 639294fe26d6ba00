/*
 * A rule file describes a board by its lines, as in "line a1 d1 g1". The points are numbered row by
 * row, which needs all of them, so the lines are first gathered in a plan and then laid together.
 */
#include "rules/rulefile/points.h"

#include "rules/board.h"

static int file_of(uint8_t square)
{
	return (square - PDN_SQUARE_A1) % PDN_SIZE_MAX;
}

static int rank_of(uint8_t square)
{
	return (square - PDN_SQUARE_A1) / PDN_SIZE_MAX;
}

/* The two arguments of a "%c%d". */
#define SHOW_SQUARE(square) 'a' + file_of(square), rank_of(square) + 1

static bool refuse_more_points(struct pdn_error *error)
{
	return pdn_fail_as(error, PDN_OVER_LIMIT, "a board may have at most %d points",
			   PDN_LINED_POINTS_MAX);
}

bool pdn_read_point_list(struct pdn_text value, struct pdn_point_list *list,
			 struct pdn_error *error)
{
	for (list->count = 0; value.length > 0;) {
		const struct pdn_text word = pdn_text_word(&value);
		uint8_t square = 0;

		if (pdn_scan_square(word, &square) != word.length || square < PDN_SQUARE_A1 ||
		    square >= PDN_SQUARE_FILE_A)
			return pdn_fail(error, "'%.*s' is not a point from a1 to l12",
					PDN_SHOW(pdn_text_clip(word, 40)));
		if (memchr(list->square, square, list->count) != NULL)
			return pdn_fail(error, "%c%d is named twice", SHOW_SQUARE(square));
		if (list->count == PDN_LINED_POINTS_MAX)
			return refuse_more_points(error);
		list->square[list->count++] = square;
	}
	return true;
}

void pdn_put_point_list(struct pdn_buffer *out, const struct pdn_point_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		pdn_putf(out, "%s%c%d", i > 0 ? " " : "", SHOW_SQUARE(list->square[i]));
}

bool pdn_find_points(const struct pdn_board *board, const struct pdn_point_list *list,
		     const char *key, struct pdn_bits *points, struct pdn_error *error)
{
	*points = (struct pdn_bits){0, 0};
	for (size_t i = 0; i < list->count; i++) {
		const uint8_t point = board->point[list->square[i]];

		if (point == PDN_NO_POINT)
			return pdn_fail(error, "%s names %c%d, which is not on the board", key,
					SHOW_SQUARE(list->square[i]));
		pdn_bits_add(points, point);
	}
	return true;
}

/* Whether a line that comes from a to b goes straight on to c. */
static bool goes_on(uint8_t a, uint8_t b, uint8_t c, struct pdn_error *error)
{
	const int x[2] = {file_of(b) - file_of(a), file_of(c) - file_of(b)};
	const int y[2] = {rank_of(b) - rank_of(a), rank_of(c) - rank_of(b)};

	if (x[0] * y[1] != y[0] * x[1])
		return pdn_fail(error, "the line bends at %c%d; %c%d is not in line with %c%d",
				SHOW_SQUARE(b), SHOW_SQUARE(c), SHOW_SQUARE(a));
	return x[0] * x[1] + y[0] * y[1] > 0 ||
	       pdn_fail(error, "the line turns back at %c%d; name its points in order",
			SHOW_SQUARE(b));
}

bool pdn_plan_add_line(struct pdn_board_plan *plan, struct pdn_text value, struct pdn_error *error)
{
	struct pdn_point_list list;

	if (!pdn_read_point_list(value, &list, error))
		return false;
	if (list.count < 2)
		return pdn_fail(error, "a line needs two points or more");
	/* That also keeps a line within PDN_SIZE_MAX points. */
	for (size_t i = 2; i < list.count; i++)
		if (!goes_on(list.square[i - 2], list.square[i - 1], list.square[i], error))
			return false;
	if (plan->line_count == PDN_LINES_MAX)
		return pdn_fail_as(error, PDN_OVER_LIMIT, "a board may have at most %d lines",
				   PDN_LINES_MAX);
	for (size_t i = 0; i < list.count; i++) {
		bool *const named = &plan->named[rank_of(list.square[i])][file_of(list.square[i])];

		plan->point_count += !*named;
		*named = true;
	}
	memcpy(plan->line[plan->line_count].square, list.square, list.count);
	plan->line[plan->line_count].count = list.count;
	plan->line[plan->line_count++].where = error->where;
	return plan->point_count <= PDN_LINED_POINTS_MAX || refuse_more_points(error);
}

static void lay_points(const struct pdn_board_plan *plan, struct pdn_board *board)
{
	board->width = board->height = 0;
	pdn_board_clear(board);
	for (unsigned y = 0; y < PDN_SIZE_MAX; y++) {
		for (unsigned x = 0; x < PDN_SIZE_MAX; x++) {
			if (!plan->named[y][x])
				continue;
			pdn_board_add_point(board, board->point_count, x, y);
			board->height = (uint8_t)(y + 1);
			if (x >= board->width)
				board->width = (uint8_t)(x + 1);
		}
	}
	pdn_board_name(board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
}

bool pdn_plan_lay(const struct pdn_board_plan *plan, struct pdn_board *board,
		  struct pdn_error *error)
{
	lay_points(plan, board);
	board->described = true;
	for (size_t i = 0; i < plan->line_count; i++) {
		uint8_t points[PDN_SIZE_MAX];

		for (size_t j = 0; j < plan->line[i].count; j++)
			points[j] = board->point[plan->line[i].square[j]];
		if (!pdn_board_join(board, points, plan->line[i].count, error)) {
			error->where = plan->line[i].where;
			return false;
		}
	}
	return true;
}
