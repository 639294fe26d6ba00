#include "draw/terminal_lines.h"

#include "rules/lines.h"

#include <stdlib.h>

enum { TEXT_WIDTH = 72 };

/* In characters. */
struct place {
	int x;
	int y;
};

/* A line from its upper end, or from its left if it is level. */
struct stroke {
	struct place start;
	int across;
	int down;
	struct pdn_bits points;
};

static struct place place_of(const struct pdn_scene *scene, unsigned point)
{
	return (struct place){pdn_scene_column(scene, point) * PDN_LINES_ACROSS,
			      pdn_scene_row(scene, point) * PDN_LINES_DOWN};
}

static struct stroke stroke_of(const struct pdn_scene *scene, size_t line)
{
	uint8_t points[PDN_SIZE_MAX];
	const size_t count = pdn_board_line_points(scene->board, line, points);
	const struct place a = place_of(scene, points[0]);
	const struct place b = place_of(scene, points[count - 1]);
	const bool forwards = a.y != b.y ? a.y < b.y : a.x < b.x;
	struct stroke stroke = {.start = forwards ? a : b,
				.across = forwards ? b.x - a.x : a.x - b.x,
				.down = abs(b.y - a.y)};

	for (size_t i = 0; i < count; i++)
		pdn_bits_add(&stroke.points, points[i]);
	return stroke;
}

static int length_of(const struct stroke *stroke)
{
	return stroke->down != 0 ? stroke->down : stroke->across;
}

/* The nearest character to the line, so many steps along it. */
static struct place along(const struct stroke *stroke, int steps)
{
	const int length = length_of(stroke);
	const int half = stroke->across < 0 ? -length : length;

	return (struct place){stroke->start.x + (2 * stroke->across * steps + half) / (2 * length),
			      stroke->start.y + stroke->down * steps / length};
}

static char sign_of(const struct stroke *stroke)
{
	if (stroke->down == 0)
		return '-';
	if (stroke->across == 0)
		return '|';
	return stroke->across > 0 ? '\\' : '/';
}

/* Above zero for a line that is flatter than a diagonal, below zero for one that is steeper. */
static int flatness(const struct stroke *stroke)
{
	return abs(stroke->across) * PDN_LINES_DOWN - stroke->down * PDN_LINES_ACROSS;
}

static bool follows_compass(const struct stroke *stroke)
{
	return stroke->down == 0 || stroke->across == 0 || flatness(stroke) == 0;
}

/* The point that is at a place or right beside it, or PDN_NO_POINT. */
static unsigned point_by(const struct pdn_scene *scene, struct place at)
{
	const int column = (at.x + 1) / PDN_LINES_ACROSS;

	return at.y % PDN_LINES_DOWN == 0 && abs(at.x - column * PDN_LINES_ACROSS) <= 1
		       ? pdn_scene_point(scene, column, at.y / PDN_LINES_DOWN)
		       : PDN_NO_POINT;
}

static bool are_opposite_slants(char a, char b)
{
	return (a == '/' && b == '\\') || (a == '\\' && b == '/');
}

/*
 * No line may seem to touch a point that is not on it. A flat line has no character of its own.
 * A steep one is drawn roughly, and so may cross others only where that is plain to see.
 */
static bool can_draw(const struct pdn_terminal_lines *lines, const struct pdn_scene *scene,
		     const struct stroke *stroke)
{
	const bool rough = !follows_compass(stroke);

	if (rough && flatness(stroke) > 0)
		return false;
	for (int i = 1; i < length_of(stroke); i++) {
		const struct place at = along(stroke, i);
		const unsigned point = point_by(scene, at);
		const char there = lines->sign[at.y][at.x];
		const bool clear = there == '\0' || there == '-' ||
				   are_opposite_slants(there, sign_of(stroke));

		if (point != PDN_NO_POINT ? !pdn_bits_has(stroke->points, point) : rough && !clear)
			return false;
	}
	return true;
}

static void draw(struct pdn_terminal_lines *lines, const struct stroke *stroke)
{
	const char sign = sign_of(stroke);

	for (int i = 1; i < length_of(stroke); i++) {
		const struct place at = along(stroke, i);
		char *const there = &lines->sign[at.y][at.x];

		if (are_opposite_slants(*there, sign))
			*there = 'X';
		else if (*there == '\0' || *there == '-')
			*there = sign;
	}
}

void pdn_trace_lines(struct pdn_terminal_lines *lines, const struct pdn_scene *scene)
{
	*lines = (struct pdn_terminal_lines){0};
	/* Rough lines come second, and take the room that is left. */
	for (int rough = 0; rough < 2; rough++) {
		for (size_t i = 0; i < scene->board->line_count; i++) {
			const struct stroke stroke = stroke_of(scene, i);

			if (follows_compass(&stroke) == rough)
				continue;
			lines->left_out[i] = !can_draw(lines, scene, &stroke);
			if (!lines->left_out[i])
				draw(lines, &stroke);
		}
	}
}

/* Returns the number of characters. */
static size_t put_line(struct pdn_buffer *out, const struct pdn_diagram *diagram,
		       const uint8_t *points, size_t count)
{
	const size_t before = out->length;

	for (size_t i = 0; i < count; i++)
		pdn_putf(out, "%c%s", i == 0 ? ' ' : '-',
			 pdn_point_name(diagram->variant, diagram->notation, points[i]).text);
	return out->length - before;
}

void pdn_put_lines_left_out(struct pdn_buffer *out, const struct pdn_terminal_lines *lines,
			    const struct pdn_scene *scene)
{
	static const char lead[] = "Lines not drawn:";
	size_t width = 0;

	for (size_t i = 0; i < scene->board->line_count; i++) {
		if (!lines->left_out[i])
			continue;

		uint8_t points[PDN_SIZE_MAX];
		const size_t count = pdn_board_line_points(scene->board, i, points);

		pdn_put_string(out, width == 0 ? lead : ",");
		width += width == 0 ? sizeof lead : 1;
		if (width + count * sizeof "a10" > TEXT_WIDTH) {
			pdn_put_string(out, "\n ");
			width = 1;
		}
		width += put_line(out, scene->diagram, points, count);
	}
	if (width > 0)
		pdn_put_string(out, ".\n");
}
