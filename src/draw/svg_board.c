#include "draw/svg_board.h"

#include "draw/svg_lines.h"

#include <stdlib.h>

enum {
	LABEL_GAP = 38, /* from the board to the middle of a coordinate */
	HALF_SQUARE = PDN_SVG_SQUARE / 2,
	HATCH_GAP = 16, /* along the edge of a square */
	RIM_HATCH_GAP = 32,
};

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
		 pdn_svg_ink(layout->scene), thickness);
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
	const struct pdn_board *const board = layout->scene->board;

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
	const struct pdn_board *const board = layout->scene->board;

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
	const struct pdn_board *const board = layout->scene->board;

	if (layout->scene->diagram->mono)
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
			 at.x - 44, at.y - 44, pdn_svg_ink(layout->scene));
	}
}

void pdn_svg_ground(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const char *const paper = layout->scene->on_lines ? "#efe3cb" : "#fbf6ea";

	pdn_putf(out, "<rect class=\"ground\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
		 layout->width, layout->height,
		 layout->scene->diagram->mono ? PDN_SVG_WHITE : paper);
	if (layout->scene->on_lines)
		pdn_svg_lines(out, layout);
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
	const struct pdn_scene *const scene = layout->scene;

	for (int row = 0; row < scene->rows; row++) {
		char rank[4];

		*pdn_spell_number(rank, pdn_scene_rank(scene, row)) = '\0';
		put_label(out, -LABEL_GAP, pdn_svg_cell(layout, 0, row).y, rank);
	}
	for (int column = 0; column < scene->columns; column++)
		put_label(out, pdn_svg_cell(layout, column, 0).x, layout->height + LABEL_GAP,
			  (const char[]){pdn_scene_file(scene, column), '\0'});
}

/* As draughts books do, this numbers the squares at the edge. Crossings are all numbered. */
static void put_number(struct pdn_buffer *out, const struct pdn_svg_layout *layout, unsigned point)
{
	const struct pdn_scene *const scene = layout->scene;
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
	const struct pdn_board *const board = layout->scene->board;
	const bool numeric = layout->scene->diagram->notation == PDN_NUMERIC;

	pdn_putf(out, "<g class=\"coordinates\" font-size=\"%d\">\n",
		 numeric && layout->scene->on_lines ? 21 : 28);
	for (size_t i = 0; numeric && i < board->point_count; i++)
		put_number(out, layout, board->order[PDN_NUMERIC][i]);
	if (!numeric)
		put_files_and_ranks(out, layout);
	pdn_put_string(out, "</g>\n");
}
