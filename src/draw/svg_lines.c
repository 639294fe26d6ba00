#include "draw/svg_lines.h"

#include "rules/lines.h"

/* A curve gets three quarters as far from its line as its control points, and so clears a piece. */
enum { BOW = 72 };

/* Whether a third point lies on the straight way between two. */
static bool passes_a_point(const struct pdn_board *board, unsigned from, unsigned to)
{
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const int ax = board->x[from] - board->x[point];
		const int ay = board->y[from] - board->y[point];
		const int bx = board->x[to] - board->x[point];
		const int by = board->y[to] - board->y[point];

		if (ax * by == ay * bx && ax * bx + ay * by < 0)
			return true;
	}
	return false;
}

static void put_bow(struct pdn_buffer *out, struct pdn_svg_at from, struct pdn_svg_at to)
{
	const struct pdn_svg_at aside =
		pdn_svg_beside((const struct pdn_svg_at[]){from, to}, 0, BOW);

	pdn_putf(out, "L%d %dC%d %d %d %d %d %d", from.x, from.y, from.x + aside.x - to.x,
		 from.y + aside.y - to.y, aside.x, aside.y, to.x, to.y);
}

/* A line bends round the points that it passes without being joined to them. True if so. */
static bool put_line(struct pdn_buffer *out, const struct pdn_svg_layout *layout, size_t line)
{
	uint8_t points[PDN_SIZE_MAX];
	const size_t count = pdn_board_line_points(layout->scene->board, line, points);
	struct pdn_svg_at at = pdn_svg_place(layout, points[0]);
	bool bends = false;

	pdn_putf(out, "M%d %d", at.x, at.y);
	for (size_t i = 1; i < count; i++) {
		const struct pdn_svg_at next = pdn_svg_place(layout, points[i]);

		if (passes_a_point(layout->scene->board, points[i - 1], points[i])) {
			put_bow(out, at, next);
			bends = true;
		}
		at = next;
	}
	pdn_putf(out, "L%d %d", at.x, at.y);
	return bends;
}

static void put_goals(struct pdn_buffer *out, const struct pdn_svg_layout *layout, const char *ink)
{
	for (struct pdn_bits rest = layout->scene->board->marked; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out,
			 "<path class=\"goal\" d=\"M%d %dl26 26l-26 26l-26-26z\" "
			 "fill=\"" PDN_SVG_WHITE "\" stroke=\"%s\" stroke-width=\"3\"/>\n",
			 at.x, at.y - 26, ink);
	}
}

void pdn_svg_lines(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene->board;
	const char *const ink = layout->scene->diagram->mono ? PDN_SVG_BLACK : "#4a3d2a";
	bool curved = false;

	pdn_put_string(out, "<path d=\"");
	for (size_t i = 0; i < board->line_count; i++)
		curved |= put_line(out, layout, i);
	pdn_putf(out, "\"%s stroke=\"%s\" stroke-width=\"4\"/>\n", curved ? " fill=\"none\"" : "",
		 ink);
	put_goals(out, layout, ink);
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"9\" fill=\"%s\"/>\n", at.x, at.y,
			 ink);
	}
}
