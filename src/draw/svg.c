/*
 * Draws a position in SVG, from the bottom layer up: the board of svg_board.c, the arrow of the
 * last move, the pieces, and the marks of the pieces taken. The men in hand and lines of text go
 * under the board. SVG does not wrap text, so lines are broken here, by estimated widths. All
 * measures are integers, so that the output is the same on every machine.
 */
#include "draw/svg.h"

#include "base/utf8.h"
#include "rules/fen.h"

enum {
	TEXT_SIZE = 30,
	LINE_HEIGHT = 42,
	SMALL_SIZE = 24,
	LARGE_LINES_MAX = 3, /* a longer paragraph is set small */
	HAND_SPAN = 26,	     /* from one man in hand to the next */
	UNITS_A_PIXEL = 2,
	HEAD_LENGTH = 28, /* of an arrow */
	HEAD_HALF_WIDTH = 14,
	ARROW_GAP = PDN_SVG_RADIUS + 5,
};

#define CROWN "M-18 10L-23-14L-10-3L0-22L10-3L23-14L18 10ZM-17 15H17V19H-17Z"

/*
 * The hare sits facing left. From the nose: the ears, the back, the tail, the feet and the chest.
 */
#define HARE                                                                                       \
	"M-41-7C-39-14-32-21-25-22C-27-33-23-47-15-54C-10-46-12-33-18-22C-14-33-4-44 7-47"         \
	"C7-36-3-24-13-17C-12-13-9-10-4-10C16-13 33 1 33 21C42 15 48 29 38 32C36 33 33 32 31 31"   \
	"C29 35 26 37 21 37H-7C-11 36-9 30-1 30C-5 28-8 25-10 22L-15 37H-29C-32 35-29 31-24 30"    \
	"C-23 22-29 13-26 2C-33 2-41-1-41-7Z"

/* The board, and the lines that are set under it. */
struct sheet {
	struct pdn_buffer *out;
	struct pdn_svg_layout layout;
	int baseline; /* of the last line of text */
};

struct colours {
	const char *fill;
	const char *ring;     /* on a man */
	const char *contrast; /* of what is drawn on the fill */
	const char *ink;
	bool banded; /* has a white band, since a true red is dark in a grey copy */
};

/* White's pieces are always the lighter, so that the sides differ in a grey copy too. */
static struct colours colours_of(const struct pdn_scene *scene, unsigned side)
{
	static const struct colours line_art[2] = {
		{PDN_SVG_WHITE, PDN_SVG_BLACK, PDN_SVG_BLACK, PDN_SVG_BLACK, false},
		{PDN_SVG_BLACK, PDN_SVG_WHITE, PDN_SVG_WHITE, PDN_SVG_BLACK, false}};
	static const struct colours hues[PDN_HUES][2] = {
		[PDN_PLAIN_HUE] = {{PDN_SVG_WHITE, "#777777", PDN_SVG_INK, PDN_SVG_INK, false},
				   {"#222222", "#bbbbbb", PDN_SVG_WHITE, PDN_SVG_INK, false}},
		[PDN_RED_HUE] = {{"#f5301f", PDN_SVG_WHITE, PDN_SVG_WHITE, PDN_SVG_INK, true},
				 {"#c4140c", "#ffb8b0", PDN_SVG_WHITE, PDN_SVG_INK, false}},
		[PDN_GREEN_HUE] = {{"#7fd68a", "#1d6b38", PDN_SVG_INK, PDN_SVG_INK, false},
				   {"#07401f", "#4f9668", PDN_SVG_WHITE, PDN_SVG_INK, false}}};

	return scene->diagram->mono ? line_art[side] : hues[pdn_scene_hue(scene, side)][side];
}

static void put_disc(struct pdn_buffer *out, struct colours colours)
{
	pdn_putf(out, "<circle r=\"%d\" fill=\"%s\" stroke=\"%s\" stroke-width=\"4\"/>",
		 PDN_SVG_RADIUS, colours.fill, colours.ink);
	if (colours.banded)
		pdn_put_string(out, "<circle r=\"32\" fill=\"none\" stroke=\"" PDN_SVG_WHITE
				    "\" stroke-width=\"6\"/>");
}

static void put_man(struct pdn_buffer *out, struct colours colours)
{
	put_disc(out, colours);
	pdn_putf(out, "<circle r=\"25\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\"/>",
		 colours.ring);
}

static void put_outline(struct pdn_buffer *out, const char *outline, const char *fill,
			const char *stroke, int width)
{
	pdn_putf(out, "<path d=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%d\"/>", outline,
		 fill, stroke, width);
}

static void put_king(struct pdn_buffer *out, struct colours colours)
{
	put_disc(out, colours);
	put_outline(out, CROWN, colours.contrast, colours.contrast, 2);
}

static void put_bare_crown(struct pdn_buffer *out, struct colours colours)
{
	pdn_put_string(out, "<g transform=\"scale(1.4)\">");
	put_outline(out, CROWN, PDN_SVG_WHITE, PDN_SVG_WHITE, 11);
	put_outline(out, CROWN, colours.fill, colours.ink, 3);
	if (colours.banded)
		put_outline(out, "M-13 4H13", "none", PDN_SVG_WHITE, 6);
	pdn_put_string(out, "</g>");
}

static void put_hare(struct pdn_buffer *out, struct colours colours)
{
	put_outline(out, HARE, PDN_SVG_WHITE, PDN_SVG_WHITE, 11);
	put_outline(out, HARE, colours.fill, colours.ink, 2);
	pdn_putf(out,
		 "<circle cx=\"-28\" cy=\"-11\" r=\"2.5\" fill=\"%s\"/>"
		 "<path d=\"M16 8C4 6-2 18 5 28\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>",
		 colours.contrast, colours.contrast);
}

/* A white rim that separates a disc from the hatching, or from the piece under it. */
static void put_halo(struct pdn_buffer *out)
{
	pdn_put_string(out, "<circle r=\"45\" fill=\"" PDN_SVG_WHITE "\"/>");
}

/* Draws a piece at so many percent of its full size. */
static void put_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
		      struct pdn_figure piece, int percent)
{
	static void (*const put_shape[PDN_SHAPES])(struct pdn_buffer *, struct colours) = {
		[PDN_DISC] = put_man,
		[PDN_CROWNED_DISC] = put_king,
		[PDN_BARE_CROWN] = put_bare_crown,
		[PDN_HARE] = put_hare};
	const enum pdn_shape shape = piece.kind->shape;

	pdn_putf(out, "<g class=\"%s %s\" transform=\"translate(%d %d)",
		 piece.side == PDN_WHITE ? "white" : "black", piece.kind->name, at.x, at.y);
	if (percent < 100)
		pdn_putf(out, " scale(0.%02d)", percent);
	pdn_put_string(out, "\">");
	if (scene->diagram->mono && (shape == PDN_DISC || shape == PDN_CROWNED_DISC))
		put_halo(out);
	put_shape[shape](out, colours_of(scene, piece.side));
	if (piece.kind->carries_enemy) {
		pdn_put_string(out, "<g transform=\"translate(26 -26) scale(0.52)\">");
		put_halo(out);
		put_man(out, colours_of(scene, pdn_opponent(piece.side)));
		pdn_put_string(out, "</g>");
	}
	pdn_put_string(out, "</g>\n");
}

void pdn_put_svg_figure(struct pdn_buffer *out, const struct pdn_scene *scene,
			struct pdn_figure figure)
{
	pdn_put_string(out, "<g " PDN_SVG_CORNERS ">");
	put_piece(out, scene, (struct pdn_svg_at){0, 0}, figure, 100);
	pdn_put_string(out, "</g>\n");
}

/* The colour of the marks of a move: red, unless red marks would be lost among red pieces. */
static const char *accent_of(const struct pdn_scene *scene)
{
	if (scene->diagram->mono)
		return PDN_SVG_BLACK;
	return pdn_scene_has_hue(scene, PDN_RED_HUE) ? "#123f94" : "#a3150d";
}

/* Marks are drawn twice, first wider and in white, to stand out on any ground. */
static void end_mark(struct pdn_buffer *out, const char *colour, bool halo)
{
	pdn_putf(out, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>\n",
		 halo ? PDN_SVG_WHITE : colour, halo ? 12 : 7);
}

static void put_cross(struct pdn_buffer *out, const char *colour, struct pdn_svg_at at, int size)
{
	for (int halo = 1; halo >= 0; halo--) {
		pdn_putf(out, "<path d=\"M%d %dl%d %dm0 %dl%d %d", at.x - size, at.y - size,
			 2 * size, 2 * size, -2 * size, -2 * size, 2 * size);
		end_mark(out, colour, halo);
	}
}

/* Runs through the count places of way, and ends at the edge of a piece on the last. */
static void put_arrow(struct pdn_buffer *out, const char *colour, const struct pdn_svg_at *way,
		      size_t count)
{
	const struct pdn_svg_at *const leg = &way[count - 2];
	const struct pdn_svg_at tip = pdn_svg_beside(leg, ARROW_GAP, 0);
	const struct pdn_svg_at neck = pdn_svg_beside(leg, ARROW_GAP + HEAD_LENGTH - 2, 0);
	const struct pdn_svg_at left =
		pdn_svg_beside(leg, ARROW_GAP + HEAD_LENGTH, HEAD_HALF_WIDTH);
	const struct pdn_svg_at right =
		pdn_svg_beside(leg, ARROW_GAP + HEAD_LENGTH, -HEAD_HALF_WIDTH);

	for (int halo = 1; halo >= 0; halo--) {
		pdn_put_string(out, "<polyline points=\"");
		for (size_t i = 0; i + 1 < count; i++)
			pdn_putf(out, "%d,%d ", way[i].x, way[i].y);
		pdn_putf(out, "%d,%d", neck.x, neck.y);
		end_mark(out, colour, halo);
		pdn_putf(out, "<path d=\"M%d %dL%d %dL%d %dZ", tip.x, tip.y, left.x, left.y,
			 right.x, right.y);
		for (size_t i = 0; i + 1 < count; i++)
			pdn_putf(out, "M%d %da9 9 0 1 0 0.01 0Z", way[i].x, way[i].y - 9);
		if (halo)
			pdn_put_string(out, "\" stroke=\"" PDN_SVG_WHITE "\" stroke-width=\"5");
		pdn_putf(out, "\" fill=\"%s\"/>\n", halo ? PDN_SVG_WHITE : colour);
	}
}

static void put_pieces(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
		       const struct pdn_position *position, struct pdn_bits points)
{
	while (pdn_bits_any(points)) {
		const unsigned point = pdn_bits_pop(&points);

		put_piece(out, &layout->scene, pdn_svg_place(layout, point),
			  pdn_figure_at(layout->scene.diagram->variant, position, point), 100);
	}
}

/* Whether the piece attacked on a point is still there, and now carries its attacker. */
static bool was_mounted(const struct pdn_diagram *diagram, unsigned point)
{
	const struct pdn_piece_kind *const before =
		pdn_figure_at(diagram->variant, diagram->before, point).kind;
	const struct pdn_piece_kind *const now =
		pdn_figure_at(diagram->variant, diagram->position, point).kind;

	return now->shape == before->shape && now->carries_enemy && !before->carries_enemy;
}

/* Line art cannot fade a piece, and so leaves its broken outline. */
static void put_broken_outlines(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
				struct pdn_bits gone)
{
	pdn_put_string(out, "<g class=\"taken\" fill=\"" PDN_SVG_WHITE "\" stroke=\"" PDN_SVG_BLACK
			    "\" stroke-width=\"3\" stroke-dasharray=\"7 9\">\n");
	while (pdn_bits_any(gone)) {
		const struct pdn_svg_at at = pdn_svg_place(layout, pdn_bits_pop(&gone));

		pdn_putf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"33\"/>\n", at.x, at.y);
	}
	pdn_put_string(out, "</g>\n");
}

/* Marks the pieces taken: a faint piece and a cross, or a small cross if the point is occupied. */
static void put_taken(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_diagram *const diagram = layout->scene.diagram;
	const struct pdn_bits gone =
		pdn_bits_minus(layout->scene.taken, pdn_occupied(diagram->position));

	if (diagram->mono) {
		put_broken_outlines(out, layout, gone);
	} else {
		pdn_put_string(out, "<g class=\"taken\" opacity=\"0.4\">\n");
		put_pieces(out, layout, diagram->before, gone);
		pdn_put_string(out, "</g>\n");
	}
	for (struct pdn_bits rest = layout->scene.taken; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_place(layout, point);
		const char *const accent = accent_of(&layout->scene);

		if (pdn_bits_has(gone, point))
			put_cross(out, accent, at, diagram->mono ? 14 : 17);
		else if (!was_mounted(diagram, point))
			put_cross(out, accent, (struct pdn_svg_at){at.x, at.y + 35}, 8);
	}
}

/*
 * Rings the piece that has moved. In line art a ring would look like part of it, so a box is used.
 */
static void put_arrival(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
			unsigned point)
{
	const struct pdn_diagram *const diagram = scene->diagram;
	const bool hare =
		pdn_figure_at(diagram->variant, diagram->position, point).kind->shape == PDN_HARE;
	const int half = hare ? 62 : 47;

	if (diagram->mono)
		pdn_putf(out,
			 "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"" PDN_SVG_WHITE
			 "\"",
			 at.x - half, at.y - half, 2 * half, 2 * half);
	else
		pdn_putf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"none\"", at.x, at.y,
			 half - 2);
	pdn_putf(out, " stroke=\"%s\" stroke-width=\"%d\"/>\n", accent_of(scene),
		 diagram->mono ? 6 : 4);
}

static void put_route(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_scene *const scene = &layout->scene;
	const struct pdn_path *const route = &scene->route;
	struct pdn_svg_at way[PDN_PATH_MAX];

	if (route->count == 0)
		return;
	for (size_t i = 0; i < route->count; i++)
		way[i] = pdn_svg_place(layout, route->point[i]);
	pdn_put_string(out, "<g class=\"route\">\n");
	put_arrival(out, scene, way[route->count - 1], pdn_path_end(route));
	if (route->count > 1)
		put_arrow(out, accent_of(scene), way, route->count);
	pdn_put_string(out, "</g>\n");
}

/*
 * The width of a character, in percent of the size of the type. The viewer chooses the font, so
 * these widths suit a wide bold one.
 */
static size_t width_of(uint32_t c, struct pdn_text spelling)
{
	if (pdn_is_control(c) || (c >= 0x80 && pdn_utf8_width(spelling) > 1))
		return 110;
	if (c >= 0x80)
		return pdn_utf8_width(spelling) > 0 ? 90 : 0;
	if (strchr(" ijlI.,:;'", (int)c) != NULL)
		return 35;
	if (strchr("mwMW@%", (int)c) != NULL)
		return 105;
	if (strchr("frt-()!", (int)c) != NULL)
		return 46;
	return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? 67 : 80;
}

/* Takes the next line from *rest, between words if it can. A line has at least one character. */
static struct pdn_text next_line(const struct sheet *sheet, struct pdn_text *rest, int size)
{
	const size_t room = (size_t)((sheet->layout.width + PDN_SVG_MARGIN) * 100 / size);
	size_t length = 0;
	size_t gap = 0;

	*rest = pdn_text_trim(*rest);
	for (size_t used = 0; length < rest->length;) {
		uint32_t c;
		const struct pdn_text next = {rest->at + length,
					      pdn_utf8_next(pdn_text_after(*rest, length), &c)};

		used += width_of(c, next);
		if (used > room && length > 0)
			break;
		length += next.length;
		if (length == rest->length || pdn_is_space(rest->at[length]))
			gap = length;
	}

	const struct pdn_text line = {rest->at, gap > 0 ? gap : length};

	*rest = pdn_text_after(*rest, line.length);
	return line;
}

/* White's men in hand lie at the left under the board, and Black's at the right. */
static void put_hand(struct sheet *sheet, unsigned side)
{
	const struct pdn_scene *const scene = &sheet->layout.scene;
	const int count = scene->diagram->position->hand[side];
	const int inwards = side == PDN_WHITE ? 1 : -1;
	const int edge = side == PDN_WHITE ? 0 : sheet->layout.width;
	const int sharers = 1 + pdn_scene_shows_hand(scene, pdn_opponent(side));
	const int room = sheet->layout.width / sharers - 170;
	const int span = count * HAND_SPAN > room ? room / count : HAND_SPAN;

	pdn_putf(sheet->out,
		 "<text x=\"%d\" y=\"%d\" font-size=\"26\" text-anchor=\"%s\">%d in hand</text>\n",
		 edge - 10 * inwards, sheet->baseline - 12, side == PDN_WHITE ? "start" : "end",
		 count);
	for (int i = 0; i < count; i++)
		put_piece(sheet->out, scene,
			  (struct pdn_svg_at){edge + inwards * (156 + i * span),
					      sheet->baseline - 21},
			  pdn_figure_of(scene->diagram->variant, side, PDN_MAN), 50);
}

static void put_lines(struct sheet *sheet, struct pdn_text text, int size, const char *attributes)
{
	for (struct pdn_text line; (line = next_line(sheet, &text, size)).length > 0;) {
		sheet->baseline += size * LINE_HEIGHT / TEXT_SIZE;
		pdn_putf(sheet->out, "<text x=\"%d\" y=\"%d\" %s", sheet->layout.width / 2,
			 sheet->baseline, attributes);
		if (size != TEXT_SIZE)
			pdn_putf(sheet->out, " font-size=\"%d\"", size);
		pdn_put_char(sheet->out, '>');
		pdn_put_markup(sheet->out, line, false);
		pdn_put_string(sheet->out, "</text>\n");
	}
}

/* Sets text in small type if it would take more than LARGE_LINES_MAX lines. */
static void put_paragraph(struct sheet *sheet, struct pdn_text text, const char *attributes)
{
	struct pdn_text rest = text;

	for (unsigned i = 0; i < LARGE_LINES_MAX; i++)
		next_line(sheet, &rest, TEXT_SIZE);
	put_lines(sheet, text, rest.length > 0 ? SMALL_SIZE : TEXT_SIZE, attributes);
}

/* Line art cannot show red or green, so a key says which side is drawn white and which black. */
static void put_key(struct sheet *sheet)
{
	const struct pdn_scene *const scene = &sheet->layout.scene;
	const int middle = sheet->layout.width / 2;

	sheet->baseline += LINE_HEIGHT;
	for (unsigned side = 0; side < 2; side++) {
		const int outwards = side == PDN_WHITE ? -1 : 1;

		pdn_putf(sheet->out,
			 "<circle cx=\"%d\" cy=\"%d\" r=\"14\" fill=\"%s\" stroke=\"" PDN_SVG_BLACK
			 "\" stroke-width=\"3\"/>"
			 "<text x=\"%d\" y=\"%d\" class=\"key\" text-anchor=\"%s\">",
			 middle + 26 * outwards, sheet->baseline - 24,
			 side == PDN_WHITE ? PDN_SVG_WHITE : PDN_SVG_BLACK, middle + 52 * outwards,
			 sheet->baseline - 14, side == PDN_WHITE ? "end" : "start");
		pdn_put_markup(sheet->out, pdn_text_of(scene->diagram->variant->side_name[side]),
			       false);
		pdn_put_string(sheet->out, "</text>\n");
	}
}

static void put_words(struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->layout.scene.diagram;
	struct pdn_buffer words = {0};

	if (diagram->caption.length > 0)
		put_paragraph(sheet, diagram->caption, "class=\"caption\" font-weight=\"bold\"");
	if (sheet->layout.scene.shows_move) {
		pdn_put_last_move(&words, &sheet->layout.scene);
		put_paragraph(sheet, pdn_buffer_text(&words), "class=\"move\"");
		words.length = 0;
	}
	if (!diagram->over) {
		pdn_put_turn(&words, &sheet->layout.scene);
		put_paragraph(sheet, pdn_buffer_text(&words),
			      "class=\"turn\" font-style=\"italic\"");
	}
	if (diagram->guessed) {
		words.length = 0;
		pdn_putf(&words, "The board is a guess: %s", diagram->variant->title);
		put_lines(sheet, pdn_buffer_text(&words), SMALL_SIZE, "class=\"guess\"");
	}
	sheet->baseline += TEXT_SIZE;
	pdn_buffer_free_scratch(&words, sheet->out);
}

static void put_picture(struct sheet *sheet)
{
	const struct pdn_scene *const scene = &sheet->layout.scene;
	const struct pdn_position *const position = scene->diagram->position;

	pdn_svg_ground(sheet->out, &sheet->layout);
	put_route(sheet->out, &sheet->layout);
	put_pieces(sheet->out, &sheet->layout, position, pdn_occupied(position));
	if (pdn_bits_any(scene->taken))
		put_taken(sheet->out, &sheet->layout);
	pdn_svg_coordinates(sheet->out, &sheet->layout);
	sheet->baseline = sheet->layout.height + PDN_SVG_MARGIN;
	if (pdn_has_men_in_hand(position)) {
		sheet->baseline += LINE_HEIGHT + 14;
		for (unsigned side = 0; side < 2; side++)
			if (pdn_scene_shows_hand(scene, side))
				put_hand(sheet, side);
		sheet->baseline += 14;
	}
	if (scene->diagram->mono &&
	    (pdn_scene_has_hue(scene, PDN_RED_HUE) || pdn_scene_has_hue(scene, PDN_GREEN_HUE)))
		put_key(sheet);
}

static void put_head(struct pdn_buffer *out, const struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->layout.scene.diagram;
	const int width = sheet->layout.width + 2 * PDN_SVG_MARGIN;
	const int height = PDN_SVG_MARGIN + sheet->baseline;

	pdn_putf(out,
		 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
		 "viewBox=\"%d %d %d %d\" role=\"img\" " PDN_SVG_LETTERING " "
		 "font-size=\"%d\" fill=\"%s\" " PDN_SVG_CORNERS ">\n<title>",
		 width / UNITS_A_PIXEL, height / UNITS_A_PIXEL, -PDN_SVG_MARGIN, -PDN_SVG_MARGIN,
		 width, height, TEXT_SIZE, pdn_svg_ink(&sheet->layout.scene));
	pdn_put_markup(out,
		       diagram->caption.length > 0 ? diagram->caption
						   : pdn_text_of(diagram->variant->title),
		       false);
	pdn_put_string(out, "</title>\n<desc>");
	pdn_put_fen(out, diagram->variant, diagram->notation, diagram->position);
	pdn_putf(out,
		 "</desc>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n",
		 -PDN_SVG_MARGIN, -PDN_SVG_MARGIN, width, height);
}

static void put_element(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool words)
{
	/* The head states the height, which is known only once the text has been set. */
	struct pdn_buffer picture = {0};
	struct sheet sheet = {.out = &picture, .layout = pdn_svg_layout_of(diagram)};

	put_picture(&sheet);
	if (words)
		put_words(&sheet);
	put_head(out, &sheet);
	pdn_put_text(out, pdn_buffer_text(&picture));
	pdn_put_string(out, "</svg>\n");
	pdn_buffer_free_scratch(&picture, out);
}

void pdn_put_svg(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	pdn_put_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
	put_element(out, diagram, true);
}

void pdn_put_svg_bare(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	put_element(out, diagram, false);
}
