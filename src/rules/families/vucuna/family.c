/* The Vucuna family: its rule-file vocabulary and its board. */
#include "rules/families/vucuna/family.h"

#include "rules/families/vucuna/move.h"
#include "rules/families/vucuna/why.h"
#include "rules/path.h"
#include "rules/rulefile/key.h"

enum { SIZE = 9, LAST = SIZE - 1 };

static const struct pdn_key keys[] = {
	PDN_CHOICE("capture", rules.vucuna.displaces, "jump|displace"),
	PDN_SWITCH("centre-double-step", rules.vucuna.centre_double_step),
	PDN_SWITCH("kings", rules.vucuna.kings),
	PDN_CHOICE("king-lands", rules.vucuna.lands_directly, "anywhere|directly-behind"),
	PDN_SWITCH("loose-crowns", rules.vucuna.loose_crowns),
	PDN_SWITCH("needs-king", rules.vucuna.needs_king),
	PDN_SWITCH("rim", rules.vucuna.rim),
	PDN_SWITCH("riders", rules.vucuna.riders),
	PDN_SWITCH("double-move", rules.vucuna.double_move),
	{PDN_KEY_OF_CHOICE("safe-move-claim", rules.vucuna.safe_move_claim, "no|yes")},
	{0},
};

static void lay_board(struct pdn_variant *variant)
{
	struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;
	struct pdn_board *const board = &variant->board;

	pdn_board_fill(board);
	pdn_board_link(board, PDN_DIAGONALS, 1);
	pdn_board_name(board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
	for (unsigned point = 0; point < board->point_count; point++) {
		if ((board->x[point] + board->y[point]) % 2 == 0)
			pdn_bits_add(&board->dark, point);
		if (rules->rim && (board->x[point] % LAST == 0 || board->y[point] % LAST == 0))
			pdn_bits_add(&board->rim, point);
	}
	for (unsigned side = 0; side < 2; side++) {
		const uint8_t *const row = board->grid[side == PDN_WHITE ? 0 : LAST];

		rules->far_corners[side] = pdn_bits_or(pdn_bit(row[0]), pdn_bit(row[LAST]));
	}
	rules->centre = board->grid[SIZE / 2][SIZE / 2];
	if (rules->centre_double_step)
		board->marked = pdn_bit(rules->centre);
}

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;

	if (!pdn_board_require_size(&variant->board, SIZE, error))
		return false;
	if (!rules->displaces && (rules->riders || rules->double_move))
		return pdn_fail(error, "riders and double-move need 'capture displace'");
	if (!rules->kings && (rules->loose_crowns || rules->needs_king || rules->rim))
		return pdn_fail(error, "loose-crowns, needs-king and rim need 'kings yes'");
	lay_board(variant);
	variant->piece_kinds = (uint8_t)(1 << PDN_MAN | rules->kings << PDN_KING |
					 rules->loose_crowns << PDN_LOOSE_CROWN_PIECE |
					 rules->riders << PDN_RIDDEN_KING);
	return !variant->start_implied ||
	       pdn_fail(error, "the game needs a start or an arrangement");
}

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	const struct pdn_bits men = pdn_bits_minus(pdn_occupied(position), position->kings);
	const struct pdn_bits strays = pdn_bits_and(men, variant->board.rim);

	(void)warning;
	return !pdn_bits_any(strays) ||
	       pdn_fail(error, "the man on %s stands on the rim, where only leaders go",
			pdn_point_name(variant, variant->notation, pdn_bits_first(strays)).text);
}

const struct pdn_family pdn_vucuna = {
	.name = "vucuna",
	.keys = keys,
	.defaults = "board 9x9\nnotation algebraic\nfirst black\ncentre-double-step yes\n",
	.prepare = prepare,
	.moves = pdn_vucuna_moves,
	.play = pdn_vucuna_play,
	.match = pdn_match_by_listing,
	.explain = pdn_vucuna_explain,
	.outcome = pdn_vucuna_outcome,
	.claim = pdn_vucuna_claim,
	.check = check,
};
