#include "draw/svg_shape.h"

enum { HEAD_LENGTH = 28, HEAD_HALF_WIDTH = 14, ARROW_GAP = PDN_SVG_RADIUS + 5 };

/* White's are pale and Black's deep, so that they differ in black and white too. */
static const char *fill_of(const struct pdn_scene *scene, unsigned side)
{
	static const char *const fills[2][PDN_HUES] = {{"#ffffff", "#ffd3c9", "#d5f0d0"},
						       {"#222222", "#6e1410", "#12492a"}};

	return fills[side][pdn_scene_hue(scene, side)];
}

static const char *contrast_of(unsigned side)
{
	return side == PDN_WHITE ? PDN_SVG_INK : "#ffffff";
}

static void put_disc(struct pdn_buffer *out, const struct pdn_scene *scene, unsigned side)
{
	pdn_putf(out,
		 "<circle r=\"%d\" fill=\"%s\" stroke=\"" PDN_SVG_INK "\" stroke-width=\"4\"/>",
		 PDN_SVG_RADIUS, fill_of(scene, side));
}

static void put_man(struct pdn_buffer *out, const struct pdn_scene *scene, unsigned side)
{
	put_disc(out, scene, side);
	pdn_putf(out, "<circle r=\"25\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>",
		 side == PDN_WHITE ? "#777777" : "#bbbbbb");
}

static void put_crown(struct pdn_buffer *out, const char *fill, const char *stroke,
		      const char *scale)
{
	pdn_putf(out,
		 "<path d=\"M-18 10L-23-14L-10-3L0-22L10-3L23-14L18 10ZM-17 15H17V19H-17Z\" "
		 "fill=\"%s\" stroke=\"%s\" stroke-width=\"2\" transform=\"scale(%s)\"/>",
		 fill, stroke, scale);
}

void pdn_svg_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
		   struct pdn_figure piece, int percent)
{
	pdn_putf(out, "<g class=\"%s %s\" transform=\"translate(%d %d)",
		 piece.side == PDN_WHITE ? "white" : "black", piece.kind->name, at.x, at.y);
	if (percent < 100)
		pdn_putf(out, " scale(0.%02d)", percent);
	pdn_put_string(out, "\">");
	if (piece.kind->shape == PDN_DISC || piece.kind->shape == PDN_HARE) {
		put_man(out, scene, piece.side);
	} else if (piece.kind->shape == PDN_BARE_CROWN) {
		put_crown(out, fill_of(scene, piece.side), PDN_SVG_INK, "1.4");
	} else {
		put_disc(out, scene, piece.side);
		put_crown(out, contrast_of(piece.side), contrast_of(piece.side), "1");
	}
	if (piece.kind->carries_enemy) {
		pdn_put_string(out, "<g transform=\"translate(26 -26) scale(0.52)\">"
				    "<circle r=\"45\" fill=\"#ffffff\"/>");
		put_man(out, scene, pdn_opponent(piece.side));
		pdn_put_string(out, "</g>");
	}
	pdn_put_string(out, "</g>\n");
}

/* Marks are drawn twice, first wider and in white, to stand out on any ground. */
static void end_mark(struct pdn_buffer *out, bool halo)
{
	pdn_putf(out, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>\n",
		 halo ? "#ffffff" : PDN_SVG_ACCENT, halo ? 12 : 7);
}

void pdn_svg_cross(struct pdn_buffer *out, struct pdn_svg_at at, int size)
{
	for (int halo = 1; halo >= 0; halo--) {
		pdn_putf(out, "<path d=\"M%d %dl%d %dm0 %dl%d %d", at.x - size, at.y - size,
			 2 * size, 2 * size, -2 * size, -2 * size, 2 * size);
		end_mark(out, halo);
	}
}

/* The place that lies so far back from the end of a leg, and so far to its side. */
static struct pdn_svg_at beside(const struct pdn_svg_at leg[2], int back, int aside)
{
	const int x = leg[1].x - leg[0].x;
	const int y = leg[1].y - leg[0].y;
	int length = 1;

	while (length * length < x * x + y * y)
		length++;
	return (struct pdn_svg_at){leg[1].x - (x * back + y * aside) / length,
				   leg[1].y - (y * back - x * aside) / length};
}

void pdn_svg_arrow(struct pdn_buffer *out, const struct pdn_svg_at *way, size_t count)
{
	const struct pdn_svg_at *const leg = &way[count - 2];
	const struct pdn_svg_at tip = beside(leg, ARROW_GAP, 0);
	const struct pdn_svg_at neck = beside(leg, ARROW_GAP + HEAD_LENGTH - 2, 0);
	const struct pdn_svg_at left = beside(leg, ARROW_GAP + HEAD_LENGTH, HEAD_HALF_WIDTH);
	const struct pdn_svg_at right = beside(leg, ARROW_GAP + HEAD_LENGTH, -HEAD_HALF_WIDTH);

	for (int halo = 1; halo >= 0; halo--) {
		pdn_put_string(out, "<polyline points=\"");
		for (size_t i = 0; i + 1 < count; i++)
			pdn_putf(out, "%d,%d ", way[i].x, way[i].y);
		pdn_putf(out, "%d,%d", neck.x, neck.y);
		end_mark(out, halo);
		pdn_putf(out, "<path d=\"M%d %dL%d %dL%d %dZ", tip.x, tip.y, left.x, left.y,
			 right.x, right.y);
		for (size_t i = 0; i + 1 < count; i++)
			pdn_putf(out, "M%d %da9 9 0 1 0 0.01 0Z", way[i].x, way[i].y - 9);
		pdn_putf(out, "\" %s/>\n",
			 halo ? "fill=\"#ffffff\" stroke=\"#ffffff\" stroke-width=\"5\""
			      : "fill=\"" PDN_SVG_ACCENT "\"");
	}
}
