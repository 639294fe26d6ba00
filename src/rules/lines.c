/*
 * A line is stored as links: each point lists its neighbours, each with the point beyond it on the
 * same line, which is all that a step, a jump or a mill needs. The links are kept in the order of
 * the compass, so that moves are listed in one order however a rule file sorts its lines.
 */
#include "rules/board.h"

#include <stdlib.h>

static int sign(int value)
{
	return (value > 0) - (value < 0);
}

/* PDN_DIRECTIONS for any slope but those of the compass. */
static unsigned direction_of(const struct pdn_board *board, unsigned from, unsigned to)
{
	static const uint8_t compass[3][3] = {{PDN_SOUTH_WEST, PDN_SOUTH, PDN_SOUTH_EAST},
					      {PDN_WEST, PDN_DIRECTIONS, PDN_EAST},
					      {PDN_NORTH_WEST, PDN_NORTH, PDN_NORTH_EAST}};
	const int x = board->x[to] - board->x[from];
	const int y = board->y[to] - board->y[from];

	if (x != 0 && y != 0 && abs(x) != abs(y))
		return PDN_DIRECTIONS;
	return compass[sign(y) + 1][sign(x) + 1];
}

static void add_link(struct pdn_board *board, unsigned from, uint8_t next, uint8_t beyond)
{
	struct pdn_link *const links = board->link[from];
	const unsigned direction = direction_of(board, from, next);
	unsigned at = board->link_count[from]++;

	for (; at > 0 && direction_of(board, from, links[at - 1].next) > direction; at--)
		links[at] = links[at - 1];
	links[at] = (struct pdn_link){next, beyond};
	if (direction != PDN_DIRECTIONS)
		board->next[from][direction] = next;
}

static bool has_room(const struct pdn_board *board, unsigned point, unsigned links,
		     struct pdn_error *error)
{
	return board->link_count[point] + links <= PDN_LINKS_MAX ||
	       pdn_fail_as(error, PDN_OVER_LIMIT, "%c%d has more neighbours than the limit of %d",
			   'a' + board->x[point], board->y[point] + 1, PDN_LINKS_MAX);
}

static bool are_apart(const struct pdn_board *board, unsigned a, unsigned b,
		      struct pdn_error *error)
{
	return pdn_board_link_to(board, a, b) == NULL ||
	       pdn_fail(error,
			"another line already joins %c%d and %c%d; "
			"give each line once, from end to end",
			'a' + board->x[a], board->y[a] + 1, 'a' + board->x[b], board->y[b] + 1);
}

bool pdn_board_join(struct pdn_board *board, const uint8_t *points, size_t count,
		    struct pdn_error *error)
{
	for (size_t i = 0; i < count; i++)
		if ((i > 0 && !are_apart(board, points[i - 1], points[i], error)) ||
		    !has_room(board, points[i], i > 0 && i + 1 < count ? 2 : 1, error))
			return false;
	for (size_t i = 1; i < count; i++) {
		add_link(board, points[i - 1], points[i],
			 i + 1 < count ? points[i + 1] : PDN_NO_POINT);
		add_link(board, points[i], points[i - 1], i > 1 ? points[i - 2] : PDN_NO_POINT);
	}
	board->line[board->line_count][0] = points[0];
	board->line[board->line_count][1] = points[count - 1];
	board->line_second[board->line_count++] = points[1];
	return true;
}

void pdn_board_add_line(struct pdn_board *board, unsigned from, unsigned to)
{
	const int across = board->x[to] - board->x[from];
	const int up = board->y[to] - board->y[from];
	const int parts = abs(across) > abs(up) ? abs(across) : abs(up);
	struct pdn_error unused;
	uint8_t points[PDN_SIZE_MAX] = {(uint8_t)from};
	size_t count = 1;

	for (int i = 1; i <= parts; i++) {
		if (i * across % parts != 0 || i * up % parts != 0)
			continue;
		points[count] = pdn_board_at(board, board->x[from] + i * across / parts,
					     board->y[from] + i * up / parts);
		count += points[count] != PDN_NO_POINT;
	}
	unused.message[0] = '\0';
	pdn_board_join(board, points, count, &unused);
}

/* Fills points with those from a point to the end of the line on which next follows it. */
static size_t follow(const struct pdn_board *board, uint8_t from, uint8_t next,
		     uint8_t points[PDN_SIZE_MAX])
{
	size_t count = 1;

	for (points[0] = from; next != PDN_NO_POINT; count++) {
		points[count] = next;
		next = pdn_board_link_to(board, points[count - 1], next)->beyond;
	}
	return count;
}

size_t pdn_board_line_points(const struct pdn_board *board, size_t line,
			     uint8_t points[PDN_SIZE_MAX])
{
	return follow(board, board->line[line][0], board->line_second[line], points);
}

unsigned pdn_board_steps(const struct pdn_board *board, unsigned from, unsigned to, uint8_t *first)
{
	for (unsigned i = 0; i < board->link_count[from]; i++) {
		uint8_t points[PDN_SIZE_MAX];
		const size_t count =
			follow(board, (uint8_t)from, board->link[from][i].next, points);

		for (unsigned steps = 1; steps < count; steps++) {
			if (points[steps] != to)
				continue;
			if (first != NULL)
				*first = points[1];
			return steps;
		}
	}
	return 0;
}
