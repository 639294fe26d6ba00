#include "draw/svg_shape.h"

enum { HEAD_LENGTH = 28, HEAD_HALF_WIDTH = 14, ARROW_GAP = PDN_SVG_RADIUS + 5 };

const char *pdn_svg_ink(const struct pdn_scene *scene)
{
	return scene->diagram->mono ? PDN_SVG_BLACK : PDN_SVG_INK;
}

/* Red marks would be lost among red pieces. */
const char *pdn_svg_accent(const struct pdn_scene *scene)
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

void pdn_svg_cross(struct pdn_buffer *out, const char *colour, struct pdn_svg_at at, int size)
{
	for (int halo = 1; halo >= 0; halo--) {
		pdn_putf(out, "<path d=\"M%d %dl%d %dm0 %dl%d %d", at.x - size, at.y - size,
			 2 * size, 2 * size, -2 * size, -2 * size, 2 * size);
		end_mark(out, colour, halo);
	}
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

void pdn_svg_arrow(struct pdn_buffer *out, const char *colour, const struct pdn_svg_at *way,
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
