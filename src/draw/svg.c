#include "draw/svg.h"

#include "draw/svg_pieces.h"
#include "draw/svg_text.h"
#include "rules/fen.h"

enum {
	TEXT_SIZE = 30,
	LINE_HEIGHT = 42,
	COLUMN_WIDTH = 19, /* of a character of bold text, with some to spare */
	TEXT_LINES_MAX = 6,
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
static void put_reserves(struct sheet *sheet)
{
	sheet->baseline += LINE_HEIGHT + 14;
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_reserve reserve = sheet->layout.scene->reserve[side];
		const int count = (int)reserve.count;
		const int inwards = side == PDN_WHITE ? 1 : -1;
		const int edge = side == PDN_WHITE ? 0 : sheet->layout.width;
		const int room = sheet->layout.width / 2 - 170;
		const int span = count * RESERVE_SPAN > room ? room / count : RESERVE_SPAN;

		pdn_putf(sheet->out,
			 "<text x=\"%d\" y=\"%d\" font-size=\"26\" text-anchor=\"%s\">%d in "
			 "hand</text>\n",
			 edge - 10 * inwards, sheet->baseline - 12,
			 side == PDN_WHITE ? "start" : "end", count);
		for (int i = 0; i < count; i++)
			pdn_svg_piece(sheet->out, sheet->layout.scene,
				      (struct pdn_svg_at){edge + inwards * (156 + i * span),
							  sheet->baseline - 21},
				      (struct pdn_figure){reserve.kind, side}, 50);
	}
	sheet->baseline += 14;
}

static void put_paragraph(struct sheet *sheet, struct pdn_text text, const char *attributes)
{
	const size_t columns = (size_t)(sheet->layout.width + PDN_SVG_MARGIN) / COLUMN_WIDTH;

	for (unsigned lines = 1; lines <= TEXT_LINES_MAX; lines++) {
		const struct pdn_text line = pdn_svg_wrap(&text, columns);

		if (line.length == 0)
			return;
		sheet->baseline += LINE_HEIGHT;
		pdn_putf(sheet->out, "<text x=\"%d\" y=\"%d\" %s>", sheet->layout.width / 2,
			 sheet->baseline, attributes);
		pdn_svg_escape(sheet->out, line);
		if (lines == TEXT_LINES_MAX && text.length > 0)
			pdn_put_string(sheet->out, "&#8230;");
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
	sheet->out->failed |= words.failed;
	pdn_buffer_free(&words);
}

static void put_picture(struct sheet *sheet)
{
	pdn_svg_ground(sheet->out, &sheet->layout);
	pdn_svg_position(sheet->out, &sheet->layout);
	pdn_svg_coordinates(sheet->out, &sheet->layout);
	sheet->baseline = sheet->layout.height + PDN_SVG_MARGIN;
	if (pdn_scene_has_reserves(sheet->layout.scene))
		put_reserves(sheet);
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
		 "font-size=\"%d\" fill=\"" PDN_SVG_INK "\" " PDN_SVG_CORNERS ">\n<title>",
		 width / UNITS_A_PIXEL, height / UNITS_A_PIXEL, -PDN_SVG_MARGIN, -top, width,
		 height, TEXT_SIZE);
	pdn_svg_escape(out, diagram->caption.length > 0 ? diagram->caption
							: pdn_text_of(diagram->variant->title));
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
