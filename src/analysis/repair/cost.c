#include "analysis/repair/cost.h"

#include <stdlib.h>

enum {
	/* One square is wrong. */
	NEAR_IN_DIGITS_AND_ON_BOARD = 4 * PDN_BIT,
	NEAR_IN_ONE_WAY = 5 * PDN_BIT,
	ANY_SQUARE = 9 * PDN_BIT,
	/* The whole move is. */
	BACKWARDS = 4 * PDN_BIT,
	OTHER_LEGAL_MOVE = 7 * PDN_BIT,
	ANY_MOVE = 16 * PDN_BIT,
	WRONG_SIGN = 3 * PDN_BIT,

	NUMBERS_SHOW_IT = -12 * PDN_BIT,
	PLY_COUNT_SHOWS_IT = -5 * PDN_BIT,
};

int32_t pdn_cost_of_choice(size_t choices)
{
	int32_t bits = 0;
	uint64_t mantissa = (uint64_t)choices << 16;

	for (; mantissa >= 2 << 16; mantissa >>= 1)
		bits += PDN_BIT;
	/* Each squaring shows the next binary place. */
	for (int32_t place = PDN_BIT / 2; place > 0; place /= 2) {
		mantissa = mantissa * mantissa >> 16;
		if (mantissa >= 2 << 16) {
			bits += place;
			mantissa >>= 1;
		}
	}
	return bits;
}

static int32_t least(int32_t a, int32_t b)
{
	return a < b ? a : b;
}

static int32_t cost_of_square(const struct pdn_variant *form, enum pdn_notation notation,
			      unsigned written, unsigned meant)
{
	const struct pdn_board *const board = &form->board;
	const struct pdn_name one = pdn_point_name(form, notation, written);
	const struct pdn_name other = pdn_point_name(form, notation, meant);
	const int step = board->square[notation][written] - board->square[notation][meant];
	const bool in_digits =
		pdn_text_distance(pdn_text_of(one.text), pdn_text_of(other.text)) == 1 ||
		abs(step) == 1;
	const bool on_board = abs(board->x[written] - board->x[meant]) +
				      abs(board->y[written] - board->y[meant]) <=
			      2;

	if (written == meant)
		return 0;
	if (in_digits && on_board)
		return NEAR_IN_DIGITS_AND_ON_BOARD;
	return in_digits || on_board ? NEAR_IN_ONE_WAY : ANY_SQUARE;
}

static int32_t cost_of_file(const struct pdn_variant *form, unsigned written, unsigned meant)
{
	const int step = abs((int)written - (int)pdn_point_file(form, meant));

	if (step == 0)
		return 0;
	return step <= 2 ? NEAR_IN_DIGITS_AND_ON_BOARD : NEAR_IN_ONE_WAY;
}

/* For what names no squares of the board, there are only the characters to go by. */
static int32_t cost_of_text(const struct pdn_repair *repair, const struct pdn_node *node,
			    const struct pdn_path *meant)
{
	const struct pdn_variant *const form = repair->replay->form;
	const enum pdn_notation notation = pdn_is_digit(node->at[0]) ? PDN_NUMERIC : PDN_ALGEBRAIC;
	char text[PDN_PATH_TEXT_MAX];
	const unsigned edits =
		pdn_text_distance(pdn_node_text(node),
				  pdn_text_span(text, pdn_spell_path(text, form, notation, meant)));

	return least((int32_t)edits * NEAR_IN_ONE_WAY, ANY_MOVE);
}

int32_t pdn_cost_of_miswriting(const struct pdn_repair *repair, uint32_t index,
			       const struct pdn_path *meant, bool written_is_legal)
{
	const struct pdn_variant *const form = repair->replay->form;
	const struct pdn_written_ply *const ply = &repair->line.plies[index];
	const struct pdn_node *const node = pdn_ply_node(repair, index);
	const struct pdn_path *const written = &ply->path;
	const enum pdn_notation notation = pdn_square_notation(node->from);

	if (written->count == 0)
		return cost_of_text(repair, node, meant);
	if (pdn_path_is_pass(written) || pdn_path_is_pass(meant))
		return ANY_MOVE;

	int32_t cost = pdn_path_is_short(written)
			       ? cost_of_file(form, pdn_path_file(written), meant->point[0])
			       : cost_of_square(form, notation, written->point[0], meant->point[0]);

	if (written->count > 1 || meant->count > 1)
		cost += cost_of_square(form, notation, pdn_path_end(written), pdn_path_end(meant));
	/* With the ends right, the fault lies between them. */
	if (cost == 0)
		cost = NEAR_IN_ONE_WAY;
	if (written->point[0] == pdn_path_end(meant) && pdn_path_end(written) == meant->point[0])
		cost = least(cost, BACKWARDS);
	if (ply->shows_capture && (written->captures != 0) != (meant->captures != 0))
		cost += WRONG_SIGN;
	return least(cost, written_is_legal ? OTHER_LEGAL_MOVE : ANY_MOVE);
}

/* How often the written numbers get out of step with the moves, once plies are added at index. */
static uint32_t count_jumps(const struct pdn_repair *repair, uint32_t index, int32_t added)
{
	const struct pdn_written_line *const line = &repair->line;
	int64_t offset = 0;
	uint32_t jumps = 0;

	for (uint32_t i = 0; i < line->count; i++) {
		const struct pdn_node *const node = pdn_ply_node(repair, i);
		const int64_t turn = (int64_t)line->first_turn + i + (i >= index ? added : 0);
		const bool dropped = i >= index && (int64_t)i < (int64_t)index - added;

		if (node->number == 0 || dropped)
			continue;

		const bool second = repair->replay->game->numbers_every_move
					    ? turn % 2 != 0
					    : (node->flags & PDN_ELLIPSIS) != 0;
		const int64_t now = 2 * ((int64_t)node->number - 1) + second - turn;

		jumps += now != offset;
		offset = now;
	}
	return jumps;
}

int32_t pdn_cost_of_numbers(const struct pdn_repair *repair,
			    const struct pdn_suggestion *suggestion)
{
	const struct pdn_written_line *const line = &repair->line;
	const int32_t added = suggestion->added - suggestion->removed;
	uint64_t count;
	int32_t cost = 0;

	if (added == 0)
		return 0;
	if (count_jumps(repair, suggestion->index, added) < count_jumps(repair, 0, 0))
		cost += NUMBERS_SHOW_IT;
	if (line->ends_game &&
	    pdn_text_number(pdn_game_value(repair->replay->game, PDN_TAG_PLY_COUNT), UINT32_MAX,
			    &count) &&
	    (int64_t)count == (int64_t)line->first_ply + line->count + added)
		cost += PLY_COUNT_SHOWS_IT;
	return cost;
}
