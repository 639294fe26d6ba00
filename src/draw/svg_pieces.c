#include "draw/svg_pieces.h"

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

/* A ghost for each piece gone; and a small cross where a piece stands in its place. */
static void put_taken(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_diagram *const diagram = layout->scene->diagram;
	const struct pdn_bits gone =
		pdn_bits_minus(layout->scene->taken, pdn_occupied(diagram->position));

	pdn_put_string(out, "<g class=\"taken\" opacity=\"0.4\">\n");
	put_pieces(out, layout, diagram->before, gone);
	pdn_put_string(out, "</g>\n");
	for (struct pdn_bits rest = layout->scene->taken; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_place(layout, point);

		if (pdn_bits_has(gone, point))
			pdn_svg_cross(out, at, 17);
		else if (!was_mounted(diagram, point))
			pdn_svg_cross(out, (struct pdn_svg_at){at.x, at.y + 35}, 8);
	}
}

static void put_route(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_path *const route = &layout->scene->route;
	struct pdn_svg_at way[PDN_PATH_MAX];

	if (route->count == 0)
		return;
	for (size_t i = 0; i < route->count; i++)
		way[i] = pdn_svg_place(layout, route->point[i]);
	pdn_putf(out,
		 "<g class=\"route\">\n<circle cx=\"%d\" cy=\"%d\" r=\"45\" fill=\"none\" "
		 "stroke=\"" PDN_SVG_ACCENT "\" stroke-width=\"4\"/>\n",
		 way[route->count - 1].x, way[route->count - 1].y);
	if (route->count > 1)
		pdn_svg_arrow(out, way, route->count);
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
