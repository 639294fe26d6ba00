/* Works out what every kind of picture needs: where points lie, the last move, and the words. */
#include "draw/diagram.h"

struct pdn_scene pdn_scene_of(const struct pdn_diagram *diagram)
{
	const struct pdn_board *const board = &diagram->variant->board;
	const struct pdn_margin margin = pdn_board_margin(board);
	struct pdn_scene scene = {.diagram = diagram,
				  .board = board,
				  .on_lines = board->line_count > 0,
				  .turned = board->upside_down != diagram->flipped,
				  .margin = margin,
				  .columns = board->width - margin.left,
				  .rows = board->height - margin.bottom,
				  .shows_move = diagram->position != NULL &&
						diagram->move != NULL && !diagram->plain};

	if (!scene.shows_move || pdn_move_is_pass(diagram->move))
		return scene;
	pdn_path_full(diagram->variant, diagram->before, diagram->move, &scene.route);
	/* A path ends with the man removed, which is no part of the way. */
	if (diagram->move->flags & PDN_MOVE_REMOVES)
		scene.route.count--;
	scene.taken = diagram->move->taken;
	return scene;
}

/* Each turns a distance from the lower left into one from the reader's upper left, or back. */
static int across(const struct pdn_scene *scene, int distance)
{
	return scene->turned ? scene->columns - 1 - distance : distance;
}

static int down(const struct pdn_scene *scene, int distance)
{
	return scene->turned ? distance : scene->rows - 1 - distance;
}

int pdn_scene_column(const struct pdn_scene *scene, unsigned point)
{
	return across(scene, scene->board->x[point] - scene->margin.left);
}

int pdn_scene_row(const struct pdn_scene *scene, unsigned point)
{
	return down(scene, scene->board->y[point] - scene->margin.bottom);
}

unsigned pdn_scene_point(const struct pdn_scene *scene, int column, int row)
{
	return pdn_board_at(scene->board, scene->margin.left + across(scene, column),
			    scene->margin.bottom + down(scene, row));
}

/*
 * The algebraic square, counted from a1, of the first point in a column if downwards is set, or
 * else in a row. A column or row without any point occurs only on a board of lines, where a1 is the
 * lower left corner.
 */
static unsigned first_name(const struct pdn_scene *scene, int column, int row, bool downwards)
{
	for (int i = 0; i < PDN_SIZE_MAX; i++) {
		const unsigned point =
			pdn_scene_point(scene, downwards ? column : i, downwards ? i : row);

		if (point != PDN_NO_POINT)
			return scene->board->square[PDN_ALGEBRAIC][point] - (unsigned)PDN_SQUARE_A1;
	}
	return (unsigned)((scene->margin.bottom + down(scene, row)) * PDN_SIZE_MAX +
			  scene->margin.left + across(scene, column));
}

char pdn_scene_file(const struct pdn_scene *scene, int column)
{
	return (char)('a' + first_name(scene, column, 0, true) % PDN_SIZE_MAX);
}

unsigned pdn_scene_rank(const struct pdn_scene *scene, int row)
{
	return first_name(scene, 0, row, false) / PDN_SIZE_MAX + 1;
}

bool pdn_scene_shows_hand(const struct pdn_scene *scene, unsigned side)
{
	const struct pdn_variant *const variant = scene->diagram->variant;

	for (size_t i = 0; i < variant->start_count; i++)
		if (variant->start[i].position.hand[side] > 0)
			return true;
	return scene->diagram->position->hand[side] > 0;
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

	pdn_putf(out, "%c%s to %s", pdn_upper(name[0]), name + 1,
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
