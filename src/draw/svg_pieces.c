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

/* Line art cannot fade a piece, and so shows it small, in front of its cross. */
static void put_small_ghosts(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
			     struct pdn_bits gone)
{
	const struct pdn_diagram *const diagram = layout->scene->diagram;

	pdn_put_string(out, "<g class=\"taken\">\n");
	while (pdn_bits_any(gone)) {
		const unsigned point = pdn_bits_pop(&gone);
		const struct pdn_svg_at at = pdn_svg_place(layout, point);

		pdn_putf(out,
			 "<g><circle cx=\"%d\" cy=\"%d\" r=\"41\" fill=\"" PDN_SVG_WHITE
			 "\" stroke=\"" PDN_SVG_BLACK
			 "\" stroke-width=\"3\" stroke-dasharray=\"4 9\"/>",
			 at.x, at.y);
		pdn_svg_cross(out, PDN_SVG_BLACK, at, 25);
		pdn_svg_piece(out, layout->scene, at,
			      pdn_figure_at(diagram->variant, diagram->before, point), 48);
		pdn_put_string(out, "</g>\n");
	}
	pdn_put_string(out, "</g>\n");
}

static void put_faded_ghosts(struct pdn_buffer *out, const struct pdn_svg_layout *layout,
			     struct pdn_bits gone)
{
	pdn_put_string(out, "<g class=\"taken\" opacity=\"0.4\">\n");
	put_pieces(out, layout, layout->scene->diagram->before, gone);
	pdn_put_string(out, "</g>\n");
	while (pdn_bits_any(gone))
		pdn_svg_cross(out, pdn_svg_accent(layout->scene),
			      pdn_svg_place(layout, pdn_bits_pop(&gone)), 17);
}

/* A ghost for each piece gone; and a small cross where a piece stands in its place. */
static void put_taken(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_diagram *const diagram = layout->scene->diagram;
	const struct pdn_bits gone =
		pdn_bits_minus(layout->scene->taken, pdn_occupied(diagram->position));

	if (diagram->mono)
		put_small_ghosts(out, layout, gone);
	else
		put_faded_ghosts(out, layout, gone);
	for (struct pdn_bits rest = pdn_bits_minus(layout->scene->taken, gone);
	     pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_place(layout, point);

		if (!was_mounted(diagram, point))
			pdn_svg_cross(out, pdn_svg_accent(layout->scene),
				      (struct pdn_svg_at){at.x, at.y + 35}, 8);
	}
}

/* A ring where the piece arrived, and an arrow along its way. */
static void put_route(struct pdn_buffer *out, const struct pdn_svg_layout *layout)
{
	const struct pdn_scene *const scene = layout->scene;
	const struct pdn_path *const route = &scene->route;
	struct pdn_svg_at way[PDN_PATH_MAX];

	if (route->count == 0)
		return;
	for (size_t i = 0; i < route->count; i++)
		way[i] = pdn_svg_place(layout, route->point[i]);
	pdn_putf(out,
		 "<g class=\"route\">\n<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"none\" "
		 "stroke=\"%s\" stroke-width=\"%d\"/>\n",
		 way[route->count - 1].x, way[route->count - 1].y, scene->diagram->mono ? 47 : 45,
		 pdn_svg_accent(scene), scene->diagram->mono ? 6 : 4);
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
