/* The boards, tables and FENs of the leap family, and the hunt's settings in its terms. */
#include "rules/families/leap/family.h"

#include "rules/families/leap/chain.h"
#include "rules/families/leap/keys.h"
#include "rules/families/leap/move.h"
#include "rules/families/leap/why.h"
#include "rules/fen.h"
#include "rules/lines.h"
#include "rules/piece.h"
#include "rules/rulefile/points.h"

enum { SIZE = 5, HUNTERS = PDN_WHITE, HARE = PDN_BLACK };

static bool lay_usual_board(struct pdn_board *board, struct pdn_error *error)
{
	/* The two long diagonals and the diamond, by the numbers of their ends. */
	static const uint8_t slants[][2] = {{0, 24}, {4, 20}, {2, 10}, {2, 14}, {10, 22}, {14, 22}};

	if (!pdn_board_require_size(board, SIZE, error))
		return false;
	pdn_board_fill(board);
	for (unsigned i = 0; i < SIZE; i++) {
		pdn_board_add_line(board, board->grid[i][0], board->grid[i][SIZE - 1]);
		pdn_board_add_line(board, board->grid[0][i], board->grid[SIZE - 1][i]);
	}
	for (size_t i = 0; i < PDN_COUNT(slants); i++)
		pdn_board_add_line(board, slants[i][0], slants[i][1]);
	pdn_board_name(board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
	return true;
}

static bool make_tables(struct pdn_variant *variant, struct pdn_error *error)
{
	static const char *const goal_keys[] = {"white-goal", "black-goal"};

	if (!variant->board.described && !lay_usual_board(&variant->board, error))
		return false;
	variant->piece_kinds = 1 << PDN_MAN;
	variant->has_passes = false;
	for (unsigned side = 0; side < 2; side++) {
		struct pdn_leap_side *const rules = &variant->rules.leap.side[side];

		if (!rules->no_move.given)
			rules->no_move.rule = (uint8_t)variant->no_move;
		variant->has_passes |= rules->no_move.rule == PDN_NO_MOVE_PASSES;
		if (!pdn_find_points(&variant->board, &rules->goal.names, goal_keys[side],
				     &rules->goal.points, error))
			return false;
	}
	variant->board.marked = pdn_bits_or(variant->rules.leap.side[PDN_WHITE].goal.points,
					    variant->rules.leap.side[PDN_BLACK].goal.points);
	return true;
}

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	variant->rules.leap.has_hands = true;
	return make_tables(variant, error) &&
	       (!variant->start_implied ||
		pdn_fail(error, "a game of the leap family needs a start or an arrangement"));
}

/* No rule adds a piece, so a side never has more than in its largest start. */
static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	(void)error;
	for (unsigned side = 0; side < 2; side++) {
		unsigned most = 0;

		for (size_t i = 0; i < variant->start_count; i++)
			if (pdn_men_of(&variant->start[i].position, side) > most)
				most = pdn_men_of(&variant->start[i].position, side);
		if (pdn_men_of(position, side) > most)
			pdn_fail(warning, "the number of pieces for %s is %u, and the game has %u",
				 variant->side_name[side], pdn_men_of(position, side), most);
	}
	return true;
}

static bool read_field(const struct pdn_variant *variant, struct pdn_text field,
		       struct pdn_position *position, uint32_t *move_number)
{
	(void)variant;
	*move_number = 0;
	return pdn_fen_read_hands(field, PDN_LINED_POINTS_MAX, position);
}

const struct pdn_family pdn_leap = {
	.name = "leap",
	.keys = pdn_leap_keys,
	.defaults = "board 5x5\nnotation algebraic\n",
	.on_lines = true,
	.prepare = prepare,
	.moves = pdn_leap_moves,
	.play = pdn_leap_play,
	.match = pdn_leap_match,
	.explain = pdn_leap_explain,
	.route = pdn_leap_route,
	.outcome = pdn_leap_outcome,
	.check = check,
	.read_field = read_field,
};

static bool prepare_hunt(struct pdn_variant *variant, struct pdn_error *error)
{
	struct pdn_leap_settings *const rules = &variant->rules.leap;

	rules->side[HUNTERS].not_back = !rules->hunt.hunters_retreat;
	rules->side[HUNTERS].least_men = (uint16_t)(rules->hunt.hare_wins_at + 1);
	rules->side[HARE].jumps = rules->hunt.chained_jumps ? PDN_JUMPS_IN_CHAINS : PDN_JUMPS_ONCE;
	return make_tables(variant, error) &&
	       (!variant->start_implied ||
		pdn_fail(error, "a hunt needs a start or an arrangement"));
}

static bool check_hunt(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_error *error, struct pdn_error *warning)
{
	(void)variant;
	(void)warning;
	return pdn_bits_count(position->side[HARE]) == 1 ||
	       pdn_fail(error, "there must be one hare, in Black's list; family leap allows more");
}

const struct pdn_family pdn_hunt = {
	.name = "hunt",
	.keys = pdn_hunt_keys,
	.defaults = "board 5x5\nnotation algebraic\nfirst black\nchained-jumps yes\n"
		    "hunters-retreat yes\nhare-wins-at 9\nwhite-piece hunter\nblack-piece hare\n",
	.on_lines = true,
	.prepare = prepare_hunt,
	.moves = pdn_leap_moves,
	.play = pdn_leap_play,
	.match = pdn_leap_match,
	.explain = pdn_hunt_explain,
	.route = pdn_leap_route,
	.outcome = pdn_leap_outcome,
	.check = check_hunt,
};
