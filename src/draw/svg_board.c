/*
 * Draws an empty board in SVG: squares, or lines and their crossings, and the coordinates around
 * them. All comes from the coordinates and lines in the variant's rules, so a new board needs no
 * new code. Line art, for printing in black alone, has hatching in place of tints.
 */
#include "draw/svg.h"

#include "rules/board.h"

#include <stdlib.h>

enum {
	LINES_SPAN = 680, /* between the outer lines of a board that has lines, the longer way */
	LINES_PITCH_MIN = 110,
	LINES_PITCH_MAX = 200,
	LINES_WIDTH_MIN = 540, /* for what is written under the board */
	LINES_INSET = 70,
	LABEL_GAP = 38, /* from the board to the middle of a coordinate */
	HALF_SQUARE = PDN_SVG_SQUARE / 2,
	HATCH_GAP = 16, /* along the edge of a square */
	RIM_HATCH_GAP = 32,
};

/* Pieces have one size, so the points of a board of lines must be neither too close nor too far. */
static int pitch_of_lines(const struct pdn_scene *scene)
{
	const int longer = scene->columns > scene->rows ? scene->columns : scene->rows;
	const int pitch = LINES_SPAN / (longer - 1);

	if (pitch < LINES_PITCH_MIN)
		return LINES_PITCH_MIN;
	return pitch < LINES_PITCH_MAX ? pitch : LINES_PITCH_MAX;
}

struct pdn_svg_layout pdn_svg_layout_of(const struct pdn_diagram *diagram)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);
	const int pitch = scene.on_lines ? pitch_of_lines(&scene) : PDN_SVG_SQUARE;
	const int inset = scene.on_lines ? LINES_INSET : HALF_SQUARE;
	const int span = (scene.columns - 1) * pitch;
	const bool narrow = scene.on_lines && span + 2 * inset < LINES_WIDTH_MIN;
	const int width = narrow ? LINES_WIDTH_MIN : span + 2 * inset;

	return (struct pdn_svg_layout){.scene = scene,
				       .pitch = pitch,
				       .first = {(width - span) / 2, inset},
				       .width = width,
				       .height = (scene.rows - 1) * pitch + 2 * inset};
}

struct pdn_svg_box pdn_svg_view_box(const struct pdn_svg_layout *layout)
{
	return (struct pdn_svg_box){-PDN_SVG_MARGIN, -PDN_SVG_MARGIN,
				    layout->width + 2 * PDN_SVG_MARGIN,
				    layout->height + 2 * PDN_SVG_MARGIN};
}

/* The middle of a place on the grid. */
static struct pdn_svg_at cell_at(const struct pdn_svg_layout *layout, int column, int row)
{
	return (struct pdn_svg_at){layout->first.x + column * layout->pitch,
				   layout->first.y + row * layout->pitch};
}

struct pdn_svg_at pdn_svg_place(const struct pdn_svg_layout *layout, unsigned point)
{
	return cell_at(layout, pdn_scene_column(&layout->scene, point),
		       pdn_scene_row(&layout->scene, point));
}

const char *pdn_svg_ink(const struct pdn_scene *scene)
{
	return scene->diagram->mono ? PDN_SVG_BLACK : PDN_SVG_INK;
}

struct pdn_svg_at pdn_svg_beside(const struct pdn_svg_at leg[2], int back, int aside)
{
	const int x = leg[1].x - leg[0].x;
	const int y = leg[1].y - leg[0].y;
	int length = 1;

	while (length * length < x * x + y * y)
		length++;
	return (struct pdn_svg_at){leg[1].x - (x * back + y * aside) / length,
				   leg[1].y - (y * back - x * aside) / length};
}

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

/* Appends a straight stroke up to from, and a curve from there to to. */
static void put_bow(struct pdn_buffer *out, struct pdn_svg_at from, struct pdn_svg_at to)
{
	const struct pdn_svg_at aside =
		pdn_svg_beside((const struct pdn_svg_at[]){from, to}, 0, BOW);

	pdn_putf(out, "L%d %dC%d %d %d %d %d %d", from.x, from.y, from.x + aside.x - to.x,
		 from.y + aside.y - to.y, aside.x, aside.y, to.x, to.y);
}

/*
 * Appends a line, which bends round any point that it passes but does not join. True if it bends.
 */
static bool put_line(struct pdn_buffer *out, const struct pdn_svg_layout *layout, size_t line)
{
	uint8_t points[PDN_SIZE_MAX];
	const size_t count = pdn_board_line_points(layout->scene.board, line, points);
	struct pdn_svg_at at = pdn_svg_place(layout, points[0]);
	bool bends = false;

	pdn_putf(out, "M%d %d", at.x, at.y);
	for (size_t i = 1; i < count; i++) {
		const struct pdn_svg_at next = pdn_svg_place(layout, points[i]);

		if (passes_a_point(layout->scene.board, points[i - 1], points[i])) {
			put_bow(out, at, next);
			bends = true;
		}
		at = next;
	}
	pdn_putf(out, "L%d %d", at.x, at.y);
	return bends;
}

static void put_lines(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene.board;
	const char *const ink = layout->scene.diagram->mono ? PDN_SVG_BLACK : "#4a3d2a";
	bool curved = false;

	pdn_put_string(out, "<path d=\"");
	for (size_t i = 0; i < board->line_count; i++)
		curved |= put_line(out, layout, i);
	pdn_putf(out, "\"%s stroke=\"%s\" stroke-width=\"4\"/>\n", curved ? " fill=\"none\"" : "",
		 ink);
	for (struct pdn_bits rest = board->marked; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out,
			 "<path class=\"goal\" d=\"M%d %dl26 26l-26 26l-26-26z\" "
			 "fill=\"" PDN_SVG_WHITE "\" stroke=\"%s\" stroke-width=\"3\"/>\n",
			 at.x, at.y - 26, ink);
	}
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"9\" fill=\"%s\"/>\n", at.x, at.y,
			 ink);
	}
}

static void fill_squares(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
			 struct pdn_bits points, const char *fill)
{
	if (!pdn_bits_any(points))
		return;
	pdn_put_string(out, "<path d=\"");
	while (pdn_bits_any(points)) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&points));

		pdn_putf(out, "M%d %dh100v100h-100z", at.x - HALF_SQUARE, at.y - HALF_SQUARE);
	}
	pdn_putf(out, "\" %s/>\n", fill);
}

static void put_frame(struct pdn_buffer *out, const struct pdn_svg_layout *layout, int inset,
		      int thickness)
{
	pdn_putf(out,
		 "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" "
		 "stroke=\"%s\" stroke-width=\"%d\" stroke-linejoin=\"miter\"/>\n",
		 inset, inset, layout->width - 2 * inset, layout->height - 2 * inset,
		 pdn_svg_ink(&layout->scene), thickness);
}

/* Each stroke is written out, for a pattern would need an id. */
static void hatch_squares(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
			  struct pdn_bits points, int gap)
{
	const int reach = (PDN_SVG_SQUARE - gap / 2) / gap * gap;

	if (!pdn_bits_any(points))
		return;
	pdn_put_string(out, "<path d=\"");
	while (pdn_bits_any(points)) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&points));

		for (int shift = -reach; shift <= reach; shift += gap) {
			const int length = PDN_SVG_SQUARE - abs(shift);

			pdn_putf(out, "M%d %dl%d-%d", at.x - HALF_SQUARE + (shift > 0 ? shift : 0),
				 at.y + HALF_SQUARE + (shift < 0 ? shift : 0), length, length);
		}
	}
	pdn_put_string(out, "\" stroke=\"" PDN_SVG_BLACK "\" stroke-width=\"2.5\"/>\n");
}

static void hatch_board(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene.board;

	if (!pdn_bits_any(board->dark))
		fill_squares(out, layout, board->points,
			     "fill=\"none\" stroke=\"" PDN_SVG_BLACK "\" stroke-width=\"2.5\"");
	hatch_squares(out, layout, pdn_bits_minus(board->dark, board->rim), HATCH_GAP);
	hatch_squares(out, layout, pdn_bits_and(board->dark, board->rim), RIM_HATCH_GAP);
	for (struct pdn_bits rest = board->marked; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out,
			 "<path d=\"M%d %dl28 28l-28 28l-28-28z\" fill=\"" PDN_SVG_WHITE "\"/>\n",
			 at.x, at.y - 28);
	}
}

static void tint_board(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene.board;

	if (!pdn_bits_any(board->dark))
		fill_squares(
			out, layout, board->points,
			"class=\"ground\" fill=\"#efe3cb\" stroke=\"#6b5a40\" stroke-width=\"2\"");
	fill_squares(out, layout, pdn_bits_minus(board->dark, board->rim),
		     "class=\"dark\" fill=\"#c4ab84\"");
	fill_squares(out, layout, pdn_bits_minus(board->rim, board->dark), "fill=\"#ffffff\"");
	fill_squares(out, layout, pdn_bits_and(board->rim, board->dark), "fill=\"#dcdcdc\"");
}

static void put_squares(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene.board;

	if (layout->scene.diagram->mono)
		hatch_board(out, layout);
	else
		tint_board(out, layout);
	if (pdn_bits_any(board->rim))
		put_frame(out, layout, PDN_SVG_SQUARE, 4);
	for (struct pdn_bits rest = board->marked; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&rest));

		pdn_putf(out,
			 "<path d=\"M%d %dh88v88h-88zm44 28l16 16l-16 16l-16-16z\" fill=\"none\" "
			 "stroke=\"%s\" stroke-width=\"3\"/>\n",
			 at.x - 44, at.y - 44, pdn_svg_ink(&layout->scene));
	}
}

void pdn_svg_ground(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const char *const paper = layout->scene.on_lines ? "#efe3cb" : "#fbf6ea";

	pdn_putf(out, "<rect class=\"ground\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
		 layout->width, layout->height,
		 layout->scene.diagram->mono ? PDN_SVG_WHITE : paper);
	if (layout->scene.on_lines)
		put_lines(out, layout);
	else
		put_squares(out, layout);
	put_frame(out, layout, 0, 3);
	put_frame(out, layout, -9, 6);
}

static void put_label(struct pdn_buffer *out, int x, int y, const char *text)
{
	pdn_putf(out, "<text x=\"%d\" y=\"%d\">%s</text>\n", x, y + 10, text);
}

static void put_files_and_ranks(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_scene *const scene = &layout->scene;

	for (int row = 0; row < scene->rows; row++) {
		char rank[4];

		*pdn_spell_number(rank, pdn_scene_rank(scene, row)) = '\0';
		put_label(out, -LABEL_GAP, cell_at(layout, 0, row).y, rank);
	}
	for (int column = 0; column < scene->columns; column++)
		put_label(out, cell_at(layout, column, 0).x, layout->height + LABEL_GAP,
			  (const char[]){pdn_scene_file(scene, column), '\0'});
}

/* As draughts books do, this numbers the squares at the edge. Crossings are all numbered. */
static void put_number(struct pdn_buffer *out, const struct pdn_svg_layout *layout, unsigned point)
{
	const struct pdn_scene *const scene = &layout->scene;
	const struct pdn_name name = pdn_point_name(scene->diagram->variant, PDN_NUMERIC, point);
	const struct pdn_svg_at at = pdn_svg_place(layout, point);
	const int column = pdn_scene_column(scene, point);
	const int row = pdn_scene_row(scene, point);

	if (scene->on_lines)
		put_label(out, at.x - 26, at.y - 52, name.text);
	else if (row == 0 || row == scene->rows - 1)
		put_label(out, at.x, row == 0 ? -LABEL_GAP : layout->height + LABEL_GAP, name.text);
	else if (column == 0 || column == scene->columns - 1)
		put_label(out, column == 0 ? -LABEL_GAP : layout->width + LABEL_GAP, at.y,
			  name.text);
}

void pdn_svg_coordinates(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_board *const board = layout->scene.board;
	const bool numeric = layout->scene.diagram->notation == PDN_NUMERIC;

	pdn_putf(out, "<g class=\"coordinates\" font-size=\"%d\">\n",
		 numeric && layout->scene.on_lines ? 21 : 28);
	for (size_t i = 0; numeric && i < board->point_count; i++)
		put_number(out, layout, board->order[PDN_NUMERIC][i]);
	if (!numeric)
		put_files_and_ranks(out, layout);
	pdn_put_string(out, "</g>\n");
}
