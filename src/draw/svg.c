#include "draw/svg.h"

#include "base/utf8.h"
#include "draw/svg_board.h"
#include "draw/svg_pieces.h"
#include "rules/fen.h"

#include <stdio.h>

/* Text in an SVG diagram, which does not wrap by itself. */

/* In percent of the size of the type. The reader chooses the font, so these suit a wide bold one.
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

/* Takes the next line from a text, between words if it can. The room is in percent of the size
 * of the type. A line has at least one character. */
static struct pdn_text svg_wrap(struct pdn_text *rest, size_t room)
{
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

/*
 * The parts of a diagram, for a page that puts them together itself. Each function reads only
 * the diagram's variant, notation, flipped and mono: its position may be null.
 */

struct pdn_svg_box pdn_svg_view_box(const struct pdn_diagram *diagram)
{
	const struct pdn_scene scene = pdn_empty_scene_of(diagram);
	const struct pdn_svg_layout layout = pdn_svg_layout_of(&scene);

	return (struct pdn_svg_box){-PDN_SVG_MARGIN, -PDN_SVG_MARGIN,
				    layout.width + 2 * PDN_SVG_MARGIN,
				    layout.height + 2 * PDN_SVG_MARGIN};
}

struct pdn_svg_at pdn_svg_point(const struct pdn_diagram *diagram, unsigned point)
{
	const struct pdn_scene scene = pdn_empty_scene_of(diagram);
	const struct pdn_svg_layout layout = pdn_svg_layout_of(&scene);

	return pdn_svg_place(&layout, point);
}

void pdn_put_svg_board(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	const struct pdn_scene scene = pdn_empty_scene_of(diagram);
	const struct pdn_svg_layout layout = pdn_svg_layout_of(&scene);

	pdn_put_string(out,
		       "<g " PDN_SVG_LETTERING " " PDN_SVG_CORNERS " fill=\"currentColor\">\n");
	pdn_svg_ground(out, &layout);
	pdn_svg_coordinates(out, &layout);
	pdn_put_string(out, "</g>\n");
}

void pdn_put_svg_figure(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			struct pdn_figure figure)
{
	const struct pdn_scene scene = pdn_empty_scene_of(diagram);

	pdn_put_string(out, "<g " PDN_SVG_CORNERS ">");
	pdn_svg_piece(out, &scene, (struct pdn_svg_at){0, 0}, figure, 100);
	pdn_put_string(out, "</g>\n");
}

enum {
	TEXT_SIZE = 30,
	LINE_HEIGHT = 42,
	SMALL_SIZE = 24,
	LARGE_LINES_MAX = 3, /* a longer paragraph is set small */
	RESERVE_SPAN = 26,
	UNITS_A_PIXEL = 2,
};

/* The board, and the lines that are set under it. */
struct sheet {
	struct pdn_buffer *out;
	struct pdn_svg_layout layout;
	int baseline; /* of the last line of text */
};

/* White's reserve lies at the left under the board, and Black's at the right. */
static void put_reserve(struct sheet *sheet, unsigned side)
{
	const struct pdn_scene *const scene = sheet->layout.scene;
	const struct pdn_reserve reserve = scene->reserve[side];
	const int count = (int)reserve.count;
	const int inwards = side == PDN_WHITE ? 1 : -1;
	const int edge = side == PDN_WHITE ? 0 : sheet->layout.width;
	const int sharers = 1 + pdn_scene_shows_reserve(scene, pdn_opponent(side));
	const int room = sheet->layout.width / sharers - 170;
	const int span = count * RESERVE_SPAN > room ? room / count : RESERVE_SPAN;

	pdn_putf(sheet->out,
		 "<text x=\"%d\" y=\"%d\" font-size=\"26\" text-anchor=\"%s\">%d in hand</text>\n",
		 edge - 10 * inwards, sheet->baseline - 12, side == PDN_WHITE ? "start" : "end",
		 count);
	for (int i = 0; i < count; i++)
		pdn_svg_piece(sheet->out, scene,
			      (struct pdn_svg_at){edge + inwards * (156 + i * span),
						  sheet->baseline - 21},
			      (struct pdn_figure){reserve.kind, side}, 50);
}

static void put_reserves(struct sheet *sheet)
{
	sheet->baseline += LINE_HEIGHT + 14;
	for (unsigned side = 0; side < 2; side++)
		if (pdn_scene_shows_reserve(sheet->layout.scene, side))
			put_reserve(sheet, side);
	sheet->baseline += 14;
}

static struct pdn_text next_line(const struct sheet *sheet, struct pdn_text *rest, int size)
{
	return svg_wrap(rest, (size_t)((sheet->layout.width + PDN_SVG_MARGIN) * 100 / size));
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

static void put_paragraph(struct sheet *sheet, struct pdn_text text, const char *attributes)
{
	struct pdn_text rest = text;

	for (unsigned i = 0; i < LARGE_LINES_MAX; i++)
		next_line(sheet, &rest, TEXT_SIZE);
	put_lines(sheet, text, rest.length > 0 ? SMALL_SIZE : TEXT_SIZE, attributes);
}

static void put_guess(struct sheet *sheet)
{
	char words[PDN_NAME_MAX + 32];

	snprintf(words, sizeof words, "The board is a guess: %s",
		 sheet->layout.scene->diagram->variant->title);
	put_lines(sheet, pdn_text_of(words), SMALL_SIZE, "class=\"guess\"");
}

/* Line art cannot show the colours that sides are named after, and so names its own. */
static void put_key(struct sheet *sheet)
{
	const struct pdn_scene *const scene = sheet->layout.scene;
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
	const struct pdn_diagram *const diagram = sheet->layout.scene->diagram;
	struct pdn_buffer words = {0};

	if (diagram->caption.length > 0)
		put_paragraph(sheet, diagram->caption, "class=\"caption\" font-weight=\"bold\"");
	if (sheet->layout.scene->shows_move) {
		pdn_put_last_move(&words, sheet->layout.scene);
		put_paragraph(sheet, pdn_buffer_text(&words), "class=\"move\"");
		words.length = 0;
	}
	if (!diagram->over) {
		pdn_put_turn(&words, sheet->layout.scene);
		put_paragraph(sheet, pdn_buffer_text(&words),
			      "class=\"turn\" font-style=\"italic\"");
	}
	if (diagram->guessed)
		put_guess(sheet);
	sheet->out->failed |= words.failed;
	pdn_buffer_free(&words);
}

static void put_picture(struct sheet *sheet)
{
	const struct pdn_scene *const scene = sheet->layout.scene;

	pdn_svg_ground(sheet->out, &sheet->layout);
	pdn_svg_position(sheet->out, &sheet->layout);
	pdn_svg_coordinates(sheet->out, &sheet->layout);
	sheet->baseline = sheet->layout.height + PDN_SVG_MARGIN;
	if (pdn_scene_has_reserves(scene))
		put_reserves(sheet);
	if (scene->diagram->mono &&
	    (pdn_scene_has_hue(scene, PDN_RED_HUE) || pdn_scene_has_hue(scene, PDN_GREEN_HUE)))
		put_key(sheet);
}

static void put_head(struct pdn_buffer *out, const struct sheet *sheet)
{
	const struct pdn_diagram *const diagram = sheet->layout.scene->diagram;
	const int top = PDN_SVG_MARGIN;
	const int width = sheet->layout.width + 2 * PDN_SVG_MARGIN;
	const int height = top + sheet->baseline;

	pdn_putf(out,
		 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
		 "viewBox=\"%d %d %d %d\" role=\"img\" " PDN_SVG_LETTERING " "
		 "font-size=\"%d\" fill=\"%s\" " PDN_SVG_CORNERS ">\n<title>",
		 width / UNITS_A_PIXEL, height / UNITS_A_PIXEL, -PDN_SVG_MARGIN, -top, width,
		 height, TEXT_SIZE, pdn_svg_ink(sheet->layout.scene));
	pdn_put_markup(out, diagram->caption.length > 0 ? diagram->caption
							: pdn_text_of(diagram->variant->title), false);
	pdn_put_string(out, "</title>\n<desc>");
	pdn_put_fen(out, diagram->variant, diagram->notation, diagram->position);
	pdn_putf(out,
		 "</desc>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n",
		 -PDN_SVG_MARGIN, -top, width, height);
}

static void put_element(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool words)
{
	/* The head states the height, which is known only once the text has been set. */
	struct pdn_buffer picture = {0};
	const struct pdn_scene scene = pdn_scene_of(diagram);
	struct sheet sheet = {.out = &picture, .layout = pdn_svg_layout_of(&scene)};

	put_picture(&sheet);
	if (words)
		put_words(&sheet);
	sheet.baseline += words ? TEXT_SIZE : 0;
	put_head(out, &sheet);
	pdn_put_text(out, pdn_buffer_text(&picture));
	pdn_put_string(out, "</svg>\n");
	out->failed |= picture.failed;
	pdn_buffer_free(&picture);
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
