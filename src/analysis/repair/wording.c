#include "analysis/repair/wording.h"

enum pdn_notation pdn_repair_notation(const struct pdn_repair *repair)
{
	const struct pdn_node *const first = pdn_ply_node(repair, 0);

	return repair->line.failure > 0 && !pdn_node_is_pass(first)
		       ? pdn_square_notation(first->from)
		       : repair->replay->form->notation;
}

void pdn_put_slip(struct pdn_buffer *out, const struct pdn_repair *repair,
		  const struct pdn_suggestion *suggestion)
{
	const struct pdn_game *const game = repair->replay->game;
	const struct pdn_written_ply *const plies = &repair->line.plies[suggestion->index];

	if (suggestion->removed == 0)
		return;
	for (uint32_t i = plies->node; i <= plies[suggestion->removed - 1].last_node;
	     i = pdn_node_after(game, i)) {
		if (game->nodes[i].kind != PDN_NODE_MOVE)
			continue;
		if (i > plies->node)
			pdn_put_char(out, ' ');
		pdn_put_written(out, &game->nodes[i]);
	}
}

static void put_moves(struct pdn_buffer *out, const struct pdn_repair *repair,
		      const struct pdn_suggestion *suggestion)
{
	for (uint32_t i = 0; i < suggestion->added; i++) {
		const uint32_t turn = repair->line.first_turn + suggestion->index + i;

		if (i > 0)
			pdn_put_char(out, ' ');
		if (i == 0 || turn % 2 == 0)
			pdn_put_move_number(out, turn);
		pdn_put_path(out, repair->replay->form, pdn_repair_notation(repair),
			     &suggestion->path[i]);
	}
}

void pdn_put_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
			const struct pdn_suggestion *suggestion)
{
	static const char *const links[PDN_SLIPS] = {" was miswritten as ",
						     " was put in the order ", " was left out", ""};

	put_moves(out, repair, suggestion);
	pdn_put_string(out, links[suggestion->kind]);
	pdn_put_slip(out, repair, suggestion);
	if (suggestion->kind == PDN_SLIP_DELETE)
		pdn_put_string(out, " was written twice");
}
