#include "draw/terminal.h"

#include "base/utf8.h"
#include "draw/terminal_board.h"

static void put_reserves(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	const struct pdn_variant *const variant = scene->diagram->variant;
	const unsigned side = scene->reserve[PDN_WHITE].count > 0 ? PDN_WHITE : PDN_BLACK;

	if (pdn_scene_shows_reserve(scene, pdn_opponent(side)))
		pdn_putf(out, "In hand: %s %u, %s %u.\n", variant->side_name[PDN_WHITE],
			 scene->reserve[PDN_WHITE].count, variant->side_name[PDN_BLACK],
			 scene->reserve[PDN_BLACK].count);
	else
		pdn_putf(out, "In hand: %u for %s.\n", scene->reserve[side].count,
			 variant->side_name[side]);
}

static void put_state(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	if (pdn_scene_has_reserves(scene))
		put_reserves(out, scene);
	if (scene->shows_move) {
		pdn_put_last_move(out, scene);
		pdn_put_string(out, scene->diagram->over ? ".\n" : ". ");
	}
	if (scene->diagram->over)
		return;
	pdn_put_turn(out, scene);
	pdn_put_string(out, ".\n");
}

void pdn_put_board(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool colour)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);

	if (diagram->caption.length > 0) {
		pdn_put_printable(out, diagram->caption, "");
		pdn_put_char(out, '\n');
	}
	pdn_put_terminal_board(out, &scene, colour);
	if (!colour)
		pdn_put_terminal_legend(out, diagram);
	put_state(out, &scene);
}
