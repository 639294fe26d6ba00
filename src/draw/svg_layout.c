#include "draw/svg_layout.h"

enum {
	LINES_SPAN = 680, /* between the outer lines of a board that has lines, the longer way */
	LINES_PITCH_MIN = 110,
	LINES_PITCH_MAX = 200,
	LINES_WIDTH_MIN = 540, /* for what is written under the board */
	LINES_INSET = 70,
};

/* Pieces have one size, so points keep far enough apart for them, and no further than suits them.
 */
static int pitch_of_lines(const struct pdn_scene *scene)
{
	const int longer = scene->columns > scene->rows ? scene->columns : scene->rows;
	const int pitch = LINES_SPAN / (longer - 1);

	if (pitch < LINES_PITCH_MIN)
		return LINES_PITCH_MIN;
	return pitch < LINES_PITCH_MAX ? pitch : LINES_PITCH_MAX;
}

struct pdn_svg_layout pdn_svg_layout_of(const struct pdn_scene *scene)
{
	const int pitch = scene->on_lines ? pitch_of_lines(scene) : PDN_SVG_SQUARE;
	const int inset = scene->on_lines ? LINES_INSET : PDN_SVG_SQUARE / 2;
	const int span = (scene->columns - 1) * pitch;
	const bool narrow = scene->on_lines && span + 2 * inset < LINES_WIDTH_MIN;
	const int width = narrow ? LINES_WIDTH_MIN : span + 2 * inset;

	return (struct pdn_svg_layout){.scene = scene,
				       .pitch = pitch,
				       .first = {(width - span) / 2, inset},
				       .width = width,
				       .height = (scene->rows - 1) * pitch + 2 * inset};
}

struct pdn_svg_at pdn_svg_cell(const struct pdn_svg_layout *layout, int column, int row)
{
	return (struct pdn_svg_at){layout->first.x + column * layout->pitch,
				   layout->first.y + row * layout->pitch};
}

struct pdn_svg_at pdn_svg_place(const struct pdn_svg_layout *layout, unsigned point)
{
	return pdn_svg_cell(layout, pdn_scene_column(layout->scene, point),
			    pdn_scene_row(layout->scene, point));
}
