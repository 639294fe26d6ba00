#include "draw/svg_pieces.h"

/* The pieces of an SVG diagram: a shape for each kind, and a colour for each side. */

#define CROWN "M-18 10L-23-14L-10-3L0-22L10-3L23-14L18 10ZM-17 15H17V19H-17Z"

/* It sits facing left. From the nose: the ears, the back, the scut, the feet and the chest. */
#define HARE                                                                                       \
	"M-41-7C-39-14-32-21-25-22C-27-33-23-47-15-54C-10-46-12-33-18-22C-14-33-4-44 7-47"         \
	"C7-36-3-24-13-17C-12-13-9-10-4-10C16-13 33 1 33 21C42 15 48 29 38 32C36 33 33 32 31 31"   \
	"C29 35 26 37 21 37H-7C-11 36-9 30-1 30C-5 28-8 25-10 22L-15 37H-29C-32 35-29 31-24 30"    \
	"C-23 22-29 13-26 2C-33 2-41-1-41-7Z"

struct colours {
	const char *fill;
	const char *ring;     /* on a man */
	const char *contrast; /* of what is drawn on the fill */
	const char *ink;
	bool banded; /* with white, for a true red is dark in grey */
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

/* Parts a disc from the hatching, or from the piece under it. */
static void put_halo(struct pdn_buffer *out)
{
	pdn_put_string(out, "<circle r=\"45\" fill=\"" PDN_SVG_WHITE "\"/>");
}

void pdn_svg_piece(struct pdn_buffer *out, const struct pdn_scene *scene, struct pdn_svg_at at,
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

static void put_pieces(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
		       const struct pdn_position *position, struct pdn_bits points)
{
	while (pdn_bits_any(points)) {
		const unsigned point = pdn_bits_pop(&points);

		pdn_svg_piece(out, layout->scene, pdn_svg_place(layout, point),
			      pdn_figure_at(layout->scene->diagram->variant, position, point), 100);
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
static void put_outlined_ghosts(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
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

static void put_faded_ghosts(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
			     struct pdn_bits gone)
{
	pdn_put_string(out, "<g class=\"taken\" opacity=\"0.4\">\n");
	put_pieces(out, layout, layout->scene->diagram->before, gone);
	pdn_put_string(out, "</g>\n");
}

/* A ghost for each piece gone; and a small cross where a piece stands in its place. */
static void put_taken(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_diagram *const diagram = layout->scene->diagram;
	const struct pdn_bits gone =
		pdn_bits_minus(layout->scene->taken, pdn_occupied(diagram->position));

	if (diagram->mono)
		put_outlined_ghosts(out, layout, gone);
	else
		put_faded_ghosts(out, layout, gone);
	for (struct pdn_bits rest = layout->scene->taken; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_place(layout, point);
		const char *const accent = pdn_svg_accent(layout->scene);

		if (pdn_bits_has(gone, point))
			pdn_svg_cross(out, accent, at, diagram->mono ? 14 : 17);
		else if (!was_mounted(diagram, point))
			pdn_svg_cross(out, accent, (struct pdn_svg_at){at.x, at.y + 35}, 8);
	}
}

/* In line art a ring would look like part of the piece, so a box stands for it. */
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
	pdn_putf(out, " stroke=\"%s\" stroke-width=\"%d\"/>\n", pdn_svg_accent(scene),
		 diagram->mono ? 6 : 4);
}

static void put_route(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_scene *const scene = layout->scene;
	const struct pdn_path *const route = &scene->route;
	struct pdn_svg_at way[PDN_PATH_MAX];

	if (route->count == 0)
		return;
	for (size_t i = 0; i < route->count; i++)
		way[i] = pdn_svg_place(layout, route->point[i]);
	pdn_put_string(out, "<g class=\"route\">\n");
	put_arrival(out, scene, way[route->count - 1], pdn_path_end(route));
	if (route->count > 1)
		pdn_svg_arrow(out, pdn_svg_accent(scene), way, route->count);
	pdn_put_string(out, "</g>\n");
}

void pdn_svg_position(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_position *const position = layout->scene->diagram->position;

	put_route(out, layout);
	put_pieces(out, layout, position, pdn_occupied(position));
	if (pdn_bits_any(layout->scene->taken))
		put_taken(out, layout);
}
