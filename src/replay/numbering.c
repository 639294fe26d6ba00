/*
 * Checks move numbers, and tells the dots that only hold a number from those for a missing move. A
 * number never decides whose turn it is, because records often get numbers wrong. A line remembers
 * how far the numbering is off, so that one mistake gives one warning.
 */
#include "replay/node_path.h"
#include "replay/run.h"

void pdn_adopt_number(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_game *const game = run->game;
	struct pdn_line *const line = run->line;
	const uint32_t second = line->turn % 2;

	line->skew = line->slip = 0;
	index = pdn_next_play(game, index);
	if (index == game->node_count || !pdn_kind_is_ply(game->nodes[index].kind))
		return;

	const struct pdn_node *const node = &game->nodes[index];
	const struct pdn_node *const next = pdn_move_from(game, index + 1);

	if (node->number != 0) {
		line->turn = 2 * (node->number - 1) + second;
		/* Problem books pair the moves from whoever is to play. */
		if (!game->numbers_every_move)
			line->skew = (node->kind == PDN_NODE_GAP || (node->flags & PDN_ELLIPSIS)) -
				     (int32_t)second;
	} else if (second && next != NULL && next->number > 1) {
		line->turn = 2 * (next->number - 1) - 1;
	}
}

static bool repeats_number(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];

	return index > 0 && node[-1].kind == PDN_NODE_MOVE && node[-1].number == node->number &&
	       !(node->flags & PDN_ELLIPSIS) && node->kind == PDN_NODE_MOVE &&
	       !run->game->numbers_every_move;
}

void pdn_check_number(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_line *const line = run->line;
	const int64_t number = node->number;
	const int64_t expected = line->turn / 2 + 1;
	const int64_t customary = ((int64_t)line->turn + line->skew) / 2 + 1;

	if (number == 0 || line->numbers_off)
		return;
	if (repeats_number(run, index)) {
		pdn_report_move(run, PDN_WARNING, PDN_MOVE_NUMBER, node,
				"the move number %u is repeated", node->number);
	} else if (number == expected || number == customary) {
		line->slip = 0;
	} else if (number != customary + line->slip) {
		pdn_report_move(run, PDN_WARNING, PDN_MOVE_NUMBER, node, "this move is numbered %u",
				node->number);
		line->slip = (int32_t)(number - customary);
	}
}

/* A move that is broken off for a remark has dots on both sides: "1. 33-28 ... {} 1. ... 18-23". */
static uint32_t pass_second_ellipsis(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_game *const game = run->game;
	const uint32_t turn = run->line->turn;
	const uint32_t next = pdn_next_play(game, index + 1);

	if (next == game->node_count || game->nodes[next].kind != PDN_NODE_GAP)
		return index;

	const uint32_t number = game->nodes[next].number;

	/* The true number counts as well as the slipped one, since writing corrects the slip. */
	if (number != 0) {
		const int64_t excess = (int64_t)number - (turn / 2 + 1);

		return turn % 2 == 1 && (excess == 0 || excess == run->line->slip) ? next : index;
	}
	return turn % 2 == 1 || next > index + 1 ? next : index;
}

bool pdn_is_placeholder(const struct pdn_replay_run *run, uint32_t index)
{
	index = pass_second_ellipsis(run, index);

	const struct pdn_node *const gap = &run->game->nodes[index];
	const struct pdn_node *const next = pdn_move_from(run->game, index + 1);
	const struct pdn_position *const position = &run->line->position;

	if (next == NULL || (next->number != 0 && next->number != gap->number &&
			     next->number != run->line->turn / 2 + 1))
		return false;

	const uint8_t point = run->form->board.point[next->from];

	if (next->count > 1 && point != PDN_NO_POINT && pdn_bits_has(pdn_occupied(position), point))
		return pdn_bits_has(position->side[position->turn], point);
	return run->line->turn % 2 == 1;
}
