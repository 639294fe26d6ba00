#include "draw/svg_pieces.h"

#include "draw/svg_figure.h"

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
