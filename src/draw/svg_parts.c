#include "draw/svg_parts.h"

#include "draw/svg_board.h"
#include "draw/svg_figure.h"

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
