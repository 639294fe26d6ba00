#include "draw/scene.h"

struct pdn_scene pdn_empty_scene_of(const struct pdn_diagram *diagram)
{
	const struct pdn_board *const board = &diagram->variant->board;

	return (struct pdn_scene){.diagram = diagram,
				  .board = board,
				  .on_lines = board->line_count > 0,
				  .turned = board->upside_down != diagram->flipped};
}

struct pdn_scene pdn_scene_of(const struct pdn_diagram *diagram)
{
	struct pdn_scene scene = pdn_empty_scene_of(diagram);

	for (unsigned side = 0; side < 2; side++)
		scene.reserve[side] = pdn_reserve_of(diagram->position, side);
	scene.shows_move = diagram->move != NULL && !diagram->plain;
	if (!scene.shows_move)
		return scene;
	pdn_path_full(diagram->variant, diagram->before, diagram->move, &scene.route);
	/* A path ends with the man removed, which is no part of the way. */
	if (diagram->move->flags & PDN_MOVE_REMOVES)
		scene.route.count--;
	scene.taken = diagram->move->taken;
	return scene;
}

static int x_of(const struct pdn_scene *scene, int column)
{
	return scene->turned ? scene->board->width - 1 - column : column;
}

static int y_of(const struct pdn_scene *scene, int row)
{
	return scene->turned ? row : scene->board->height - 1 - row;
}

int pdn_scene_column(const struct pdn_scene *scene, unsigned point)
{
	return x_of(scene, scene->board->x[point]);
}

int pdn_scene_row(const struct pdn_scene *scene, unsigned point)
{
	return y_of(scene, scene->board->y[point]);
}

unsigned pdn_scene_point(const struct pdn_scene *scene, int column, int row)
{
	return pdn_board_at(scene->board, x_of(scene, column), y_of(scene, row));
}

/* The algebraic name, less that of a1, of the first point in a column or else in a row. */
static unsigned first_name(const struct pdn_scene *scene, int column, int row, bool downwards)
{
	for (int i = 0; i < PDN_SIZE_MAX; i++) {
		const unsigned point =
			pdn_scene_point(scene, downwards ? column : i, downwards ? i : row);

		if (point != PDN_NO_POINT)
			return scene->board->square[PDN_ALGEBRAIC][point] - (unsigned)PDN_SQUARE_A1;
	}
	return 0;
}

char pdn_scene_file(const struct pdn_scene *scene, int column)
{
	return (char)('a' + first_name(scene, column, 0, true) % PDN_SIZE_MAX);
}

unsigned pdn_scene_rank(const struct pdn_scene *scene, int row)
{
	return first_name(scene, 0, row, false) / PDN_SIZE_MAX + 1;
}

enum pdn_hue pdn_scene_hue(const struct pdn_scene *scene, unsigned side)
{
	const struct pdn_text name = pdn_text_of(scene->diagram->variant->side_name[side]);

	if (pdn_text_is_like(name, "red"))
		return PDN_RED_HUE;
	return pdn_text_is_like(name, "green") ? PDN_GREEN_HUE : PDN_PLAIN_HUE;
}

void pdn_put_turn(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	const struct pdn_position *const position = scene->diagram->position;
	const char *const name = scene->diagram->variant->side_name[position->turn];

	pdn_putf(out, "%c%s to %s", pdn_is_letter(name[0]) ? name[0] & ~0x20 : name[0], name + 1,
		 position->removal_due ? "remove a man" : "move");
}

void pdn_put_last_move(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	const struct pdn_diagram *const diagram = scene->diagram;
	struct pdn_path path;

	pdn_path_full(diagram->variant, diagram->before, diagram->move, &path);
	pdn_put_string(out, "Last move ");
	pdn_put_path(out, diagram->variant, diagram->notation, &path);
	/* Removals and captures by displacement name their victims already. */
	if (!pdn_bits_any(scene->taken) || pdn_bits_has(scene->taken, pdn_path_end(&path)) ||
	    diagram->move->via != PDN_NO_POINT)
		return;
	pdn_put_string(out, ", taking ");
	pdn_put_points(out, diagram->variant, diagram->notation, scene->taken, ", ");
}
