/* The diagram for print. It uses no ids and no style sheet, so that a page can hold several. */
#include "draw/svg_shape.h"
#include "rules/fen.h"

enum {
	MARGIN = 68,
	LABEL_GAP = 38,	  /* from the board to the middle of a coordinate */
	LINES_SPAN = 680, /* between the outer lines of a board that has lines */
	LINES_INSET = 70,
	TEXT_SIZE = 30,
	LINE_HEIGHT = 42,
	COLUMN_WIDTH = 19, /* of a character of bold text, with some to spare */
	TEXT_LINES_MAX = 6,
	HAND_SPAN = 26,
	UNITS_A_PIXEL = 2,
};

struct sheet {
	struct pdn_buffer *out;
	struct pdn_scene scene;
	int pitch; /* from one column or row to the next */
	int inset; /* from the board's edge to the first */
	int width; /* of the board */
	int height;
	int baseline; /* of the last line of text */
};

static struct pdn_svg_at place(const struct sheet *sheet, int column, int row)
{
	return (struct pdn_svg_at){sheet->inset + column * sheet->pitch,
				   sheet->inset + row * sheet->pitch};
}

static struct pdn_svg_at place_of(const struct sheet *sheet, unsigned point)
{
	return place(sheet, pdn_scene_column(&sheet->scene, point),
		     pdn_scene_row(&sheet->scene, point));
}

static void fill_squares(const struct sheet *sheet, struct pdn_bits points, const char *fill)
{
	if (!pdn_bits_any(points))
		return;
	pdn_put_string(sheet->out, "<path d=\"");
	while (pdn_bits_any(points)) {
		const struct pdn_svg_at at = place_of(sheet, pdn_bits_pop(&points));

		pdn_putf(sheet->out, "M%d %dh100v100h-100z", at.x - sheet->inset,
			 at.y - sheet->inset);
	}
	pdn_putf(sheet->out, "\" %s/>\n", fill);
}

static void put_frame(const struct sheet *sheet, int inset, int thickness)
{
	pdn_putf(sheet->out,
		 "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" "
		 "stroke=\"" PDN_SVG_INK "\" stroke-width=\"%d\" stroke-linejoin=\"miter\"/>\n",
		 inset, inset, sheet->width - 2 * inset, sheet->height - 2 * inset, thickness);
}

static void put_squares(const struct sheet *sheet)
{
	const struct pdn_board *const board = sheet->scene.board;

	if (!pdn_bits_any(board->dark))
		fill_squares(sheet, board->points,
			     "fill=\"#efe3cb\" stroke=\"#6b5a40\" stroke-width=\"2\"");
	fill_squares(sheet, pdn_bits_minus(board->dark, board->rim), "fill=\"#c4ab84\"");
	fill_squares(sheet, pdn_bits_minus(board->rim, board->dark), "fill=\"#ffffff\"");
	fill_squares(sheet, pdn_bits_and(board->rim, board->dark), "fill=\"#dcdcdc\"");
	if (pdn_bits_any(board->rim))
		put_frame(sheet, PDN_SVG_SQUARE, 4);
	for (struct pdn_bits rest = board->marked; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = place_of(sheet, pdn_bits_pop(&rest));

		pdn_putf(sheet->out,
			 "<path d=\"M%d %dh88v88h-88zm44 28l16 16l-16 16l-16-16z\" fill=\"none\" "
			 "stroke=\"" PDN_SVG_INK "\" stroke-width=\"3\"/>\n",
			 at.x - 44, at.y - 44);
	}
}

static void put_lines(const struct sheet *sheet)
{
	const struct pdn_board *const board = sheet->scene.board;

	pdn_put_string(sheet->out, "<path d=\"");
	for (size_t i = 0; i < board->line_count; i++) {
		const struct pdn_svg_at from = place_of(sheet, board->line[i][0]);
		const struct pdn_svg_at to = place_of(sheet, board->line[i][1]);

		pdn_putf(sheet->out, "M%d %dL%d %d", from.x, from.y, to.x, to.y);
	}
	pdn_put_string(sheet->out, "\" stroke=\"#4a3d2a\" stroke-width=\"4\"/>\n");
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const struct pdn_svg_at at = place_of(sheet, pdn_bits_pop(&rest));

		pdn_putf(sheet->out, "<circle cx=\"%d\" cy=\"%d\" r=\"9\" fill=\"#4a3d2a\"/>\n",
			 at.x, at.y);
	}
}

static void put_ground(const struct sheet *sheet)
{
	pdn_putf(sheet->out, "<rect width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", sheet->width,
		 sheet->height, sheet->scene.on_lines ? "#efe3cb" : "#fbf6ea");
	if (sheet->scene.on_lines)
		put_lines(sheet);
	else
		put_squares(sheet);
	put_frame(sheet, 0, 3);
	put_frame(sheet, -9, 6);
}

static void put_label(const struct sheet *sheet, int x, int y, const char *text)
{
	pdn_putf(sheet->out, "<text x=\"%d\" y=\"%d\">%s</text>\n", x, y + 10, text);
}

static void put_files_and_ranks(const struct sheet *sheet)
{
	const struct pdn_scene *const scene = &sheet->scene;

	for (int row = 0; row < scene->board->height; row++) {
		char rank[4];

		*pdn_spell_number(rank, pdn_scene_rank(scene, row)) = '\0';
		put_label(sheet, -LABEL_GAP, place(sheet, 0, row).y, rank);
	}
	for (int column = 0; column < scene->board->width; column++)
		put_label(sheet, place(sheet, column, 0).x, sheet->height + LABEL_GAP,
			  (const char[]){pdn_scene_file(scene, column), '\0'});
}

/* As draughts books do, this numbers the squares at the edge. Crossings are all numbered. */
static void put_number(const struct sheet *sheet, unsigned point)
{
	const struct pdn_scene *const scene = &sheet->scene;
	const struct pdn_name name = pdn_point_name(scene->diagram->variant, PDN_NUMERIC, point);
	const struct pdn_svg_at at = place_of(sheet, point);
	const int column = pdn_scene_column(scene, point);
	const int row = pdn_scene_row(scene, point);

	if (scene->on_lines)
		put_label(sheet, at.x - 26, at.y - 52, name.text);
	else if (row == 0 || row == scene->board->height - 1)
		put_label(sheet, at.x, row == 0 ? -LABEL_GAP : sheet->height + LABEL_GAP,
			  name.text);
	else if (column == 0 || column == scene->board->width - 1)
		put_label(sheet, column == 0 ? -LABEL_GAP : sheet->width + LABEL_GAP, at.y,
			  name.text);
}

static void put_coordinates(const struct sheet *sheet)
{
	const struct pdn_board *const board = sheet->scene.board;
	const bool numeric = sheet->scene.diagram->notation == PDN_NUMERIC;

	pdn_putf(sheet->out, "<g class=\"coordinates\" font-size=\"%d\">\n",
		 numeric && sheet->scene.on_lines ? 21 : 28);
	for (size_t i = 0; numeric && i < board->point_count; i++)
		put_number(sheet, board->order[PDN_NUMERIC][i]);
	if (!numeric)
		put_files_and_ranks(sheet);
	pdn_put_string(sheet->out, "</g>\n");
}

static void put_pieces(const struct sheet *sheet, const struct pdn_position *position,
		       struct pdn_bits points)
{
	while (pdn_bits_any(points)) {
		const unsigned point = pdn_bits_pop(&points);

		pdn_svg_piece(sheet->out, &sheet->scene, place_of(sheet, point),
			      (struct pdn_svg_piece){pdn_piece_at(position, point),
						     pdn_side_at(position, point), 100});
	}
}

/* A ghost for each piece gone; and a small cross where a piece stands in its place. */
static void put_taken(const struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->scene.diagram;
	const struct pdn_bits gone =
		pdn_bits_minus(sheet->scene.taken, pdn_occupied(diagram->position));

	pdn_put_string(sheet->out, "<g class=\"taken\" opacity=\"0.4\">\n");
	put_pieces(sheet, diagram->before, gone);
	pdn_put_string(sheet->out, "</g>\n");
	for (struct pdn_bits rest = sheet->scene.taken; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = place_of(sheet, point);

		if (pdn_bits_has(gone, point))
			pdn_svg_cross(sheet->out, at, 17);
		else if (pdn_piece_at(diagram->before, point) != PDN_KING ||
			 pdn_piece_at(diagram->position, point) != PDN_RIDDEN_KING)
			pdn_svg_cross(sheet->out, (struct pdn_svg_at){at.x, at.y + 35}, 8);
	}
}

static void put_route(const struct sheet *sheet)
{
	const struct pdn_path *const route = &sheet->scene.route;
	struct pdn_svg_at way[PDN_PATH_MAX];

	if (route->count == 0)
		return;
	for (size_t i = 0; i < route->count; i++)
		way[i] = place_of(sheet, route->point[i]);
	pdn_putf(sheet->out,
		 "<g class=\"route\">\n<circle cx=\"%d\" cy=\"%d\" r=\"45\" fill=\"none\" "
		 "stroke=\"" PDN_SVG_ACCENT "\" stroke-width=\"4\"/>\n",
		 way[route->count - 1].x, way[route->count - 1].y);
	if (route->count > 1)
		pdn_svg_arrow(sheet->out, way, route->count);
	pdn_put_string(sheet->out, "</g>\n");
}

/* White's men in hand lie at the left under the board, and Black's at the right. */
static void put_hands(struct sheet *sheet)
{
	const struct pdn_position *const position = sheet->scene.diagram->position;

	sheet->baseline += LINE_HEIGHT + 14;
	for (unsigned side = 0; side < 2; side++) {
		const int men = position->hand[side];
		const int inwards = side == PDN_WHITE ? 1 : -1;
		const int edge = side == PDN_WHITE ? 0 : sheet->width;
		const int room = sheet->width / 2 - 170;
		const int span = men * HAND_SPAN > room ? room / men : HAND_SPAN;

		pdn_putf(sheet->out,
			 "<text x=\"%d\" y=\"%d\" font-size=\"26\" text-anchor=\"%s\">%d in "
			 "hand</text>\n",
			 edge - 10 * inwards, sheet->baseline - 12,
			 side == PDN_WHITE ? "start" : "end", men);
		for (int i = 0; i < men; i++)
			pdn_svg_piece(sheet->out, &sheet->scene,
				      (struct pdn_svg_at){edge + inwards * (156 + i * span),
							  sheet->baseline - 21},
				      (struct pdn_svg_piece){PDN_MAN, side, 50});
	}
	sheet->baseline += 14;
}

static void put_paragraph(struct sheet *sheet, struct pdn_text text, const char *attributes)
{
	const size_t columns = (size_t)(sheet->width + MARGIN) / COLUMN_WIDTH;

	for (unsigned lines = 1; lines <= TEXT_LINES_MAX; lines++) {
		const struct pdn_text line = pdn_svg_wrap(&text, columns);

		if (line.length == 0)
			return;
		sheet->baseline += LINE_HEIGHT;
		pdn_putf(sheet->out, "<text x=\"%d\" y=\"%d\" %s>", sheet->width / 2,
			 sheet->baseline, attributes);
		pdn_svg_escape(sheet->out, line);
		if (lines == TEXT_LINES_MAX && text.length > 0)
			pdn_put_string(sheet->out, "&#8230;");
		pdn_put_string(sheet->out, "</text>\n");
	}
}

static void put_words(struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->scene.diagram;
	struct pdn_buffer words = {0};

	if (diagram->caption.length > 0)
		put_paragraph(sheet, diagram->caption, "class=\"caption\" font-weight=\"bold\"");
	if (diagram->move != NULL) {
		pdn_put_last_move(&words, &sheet->scene);
		put_paragraph(sheet, pdn_buffer_text(&words), "class=\"move\"");
		words.length = 0;
	}
	if (!diagram->over) {
		pdn_put_turn(&words, &sheet->scene);
		put_paragraph(sheet, pdn_buffer_text(&words),
			      "class=\"turn\" font-style=\"italic\"");
	}
	sheet->out->failed |= words.failed;
	pdn_buffer_free(&words);
}

static void put_picture(struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->scene.diagram;

	put_ground(sheet);
	put_route(sheet);
	put_pieces(sheet, diagram->position, pdn_occupied(diagram->position));
	if (pdn_bits_any(sheet->scene.taken))
		put_taken(sheet);
	put_coordinates(sheet);
	sheet->baseline = sheet->height + MARGIN;
	if (pdn_any_in_hand(diagram->position))
		put_hands(sheet);
	put_words(sheet);
}

static void put_head(struct pdn_buffer *out, const struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->scene.diagram;
	const int top = MARGIN;
	const int width = sheet->width + 2 * MARGIN;
	const int height = top + sheet->baseline + TEXT_SIZE;

	pdn_putf(
		out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		"<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
		"viewBox=\"%d %d %d %d\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
		"font-size=\"%d\" text-anchor=\"middle\" fill=\"" PDN_SVG_INK "\" "
		"stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
		width / UNITS_A_PIXEL, height / UNITS_A_PIXEL, -MARGIN, -top, width, height,
		TEXT_SIZE);
	pdn_svg_escape(out, diagram->caption.length > 0 ? diagram->caption
							: pdn_text_of(diagram->variant->title));
	pdn_put_string(out, "</title>\n<desc>");
	pdn_put_fen(out, diagram->variant, diagram->notation, diagram->position);
	pdn_putf(out,
		 "</desc>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n",
		 -MARGIN, -top, width, height);
}

void pdn_put_svg(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	/* The head states the height, which is known only once the text has been set. */
	struct pdn_buffer picture = {0};
	struct sheet sheet = {.out = &picture, .scene = pdn_scene_of(diagram)};
	const struct pdn_board *const board = sheet.scene.board;

	sheet.pitch = sheet.scene.on_lines ? LINES_SPAN / (board->width - 1) : PDN_SVG_SQUARE;
	sheet.inset = sheet.scene.on_lines ? LINES_INSET : PDN_SVG_SQUARE / 2;
	sheet.width = (board->width - 1) * sheet.pitch + 2 * sheet.inset;
	sheet.height = (board->height - 1) * sheet.pitch + 2 * sheet.inset;
	put_picture(&sheet);
	put_head(out, &sheet);
	pdn_put_text(out, pdn_buffer_text(&picture));
	pdn_put_string(out, "</svg>\n");
	out->failed |= picture.failed;
	pdn_buffer_free(&picture);
}
