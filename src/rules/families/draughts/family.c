/* The draughts family: its keys in rule files, its FEN fields, and its table of functions. */

#include "base/bounds.h"
#include "rules/families/draughts/capture.h"
#include "rules/rulefile/key.h"
#include "rules/symmetry.h"

#define CORNERS "lower-left|lower-right|upper-left|upper-right"

static const struct pdn_key keys[] = {
	PDN_CHOICE("squares", rules.draughts.all_squares, "dark|all"),
	PDN_CHOICE("lower-left", rules.draughts.lower_left_unused, "used|unused"),
	PDN_CHOICE("numbers-from", rules.draughts.numbers_from, CORNERS),
	PDN_CHOICE("letters-from", rules.draughts.letters_from, CORNERS),
	{PDN_KEY_OF_CHOICE("either-end", rules.draughts.either_end, "no|yes")},
	{PDN_KEY_OF_CHOICE("algebraic-first", rules.draughts.algebraic_first, "same|white|black")},
	{PDN_KEY_OF_STRING("false-form", rules.draughts.false_form)},
	PDN_NUMBER("empty-rows", rules.draughts.empty_rows, 5),
	PDN_NUMBER("men-rows", rules.draughts.men_rows, 6),
	PDN_CHOICE("moves", rules.draughts.moves_orthogonally, "diagonal|orthogonal"),
	PDN_CHOICE("captures", rules.draughts.capture_lines, "diagonal|orthogonal|both"),
	PDN_SWITCH("men-capture-backwards", rules.draughts.men_capture_backwards),
	PDN_SWITCH("men-take-kings", rules.draughts.men_take_kings),
	PDN_SWITCH("kings-fly", rules.draughts.kings_fly),
	PDN_CHOICE("king-lands", rules.draughts.king_landing,
		   "anywhere|directly-behind|directly-behind-last-king"),
	PDN_CHOICE("taken-leave", rules.draughts.taken_leave_at_once, "at-end|at-once"),
	PDN_SWITCH("turn-back", rules.draughts.may_turn_back),
	PDN_CHOICE("crowning", rules.draughts.crowning, "at-end|ends-move|at-once"),
	PDN_SWITCH("crowning-wins", rules.draughts.crowning_wins),
	PDN_NUMBER("king-move-limit", rules.draughts.king_move_limit, 99),
	{PDN_KEY("precedence", rules.draughts.precedence, PDN_KEY_CHOICES),
	 .choices = "most-pieces|king-captures|most-kings|earliest-king|highest-value",
	 .affects_moves = true},
	{0},
};

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	(void)error;
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_bits men = pdn_bits_minus(position->side[side], position->kings);
		const struct pdn_bits arrived =
			pdn_bits_and(men, variant->rules.draughts.far_row[side]);

		if (pdn_bits_any(arrived))
			pdn_fail(warning, "the man on %s stands on its crowning row",
				 pdn_point_name(variant, variant->notation, pdn_bits_first(arrived))
					 .text);
	}
	return true;
}

/* A turn or mirror that keeps the crowning rows also keeps the way forward. */
static bool respects(const struct pdn_variant *variant, const struct pdn_symmetry *symmetry)
{
	const struct pdn_bits *const far_row = variant->rules.draughts.far_row;

	return pdn_keeps_sets(symmetry, far_row[PDN_WHITE], far_row[PDN_BLACK]);
}

/* No sign stands between a count and its square, so it has as many digits as the limit. */
static size_t streak_digits(const struct pdn_variant *variant)
{
	return variant->rules.draughts.king_move_limit > 9 ? 2 : 1;
}

/* Reads a count and perhaps a square. It is ignored unless the side has a king there. */
static bool read_streak(const struct pdn_variant *variant, struct pdn_text item, size_t digits,
			unsigned side, struct pdn_position *position)
{
	uint64_t count;
	uint8_t square = 0;

	if (item.length < digits ||
	    !pdn_text_number((struct pdn_text){item.at, digits}, 99, &count) ||
	    pdn_scan_square(pdn_text_after(item, digits), &square) != item.length - digits)
		return false;

	const uint8_t point = variant->board.point[square];

	if (point != PDN_NO_POINT && count != 0 && variant->rules.draughts.king_move_limit != 0 &&
	    pdn_bits_has(pdn_bits_and(position->kings, position->side[side]), point)) {
		position->streak_point[side] = point;
		position->streak[side] = (uint8_t)count;
	}
	return true;
}

/* For Black and then White, "+246" says that the king on 46 has made two moves in a row. */
static bool read_streaks(const struct pdn_variant *variant, struct pdn_text field,
			 struct pdn_position *position)
{
	for (unsigned side = 2; side-- > 0;) {
		const struct pdn_text item = pdn_text_cut(&field, '+');
		bool read = false;

		for (size_t digits = streak_digits(variant);
		     digits > 0 && position->streak[side] == 0; digits--)
			read |= read_streak(variant, item, digits, side, position);
		if (!read)
			return false;
	}
	return field.length == 0;
}

static void put_streaks(struct pdn_buffer *out, const struct pdn_variant *variant,
			enum pdn_notation notation, const struct pdn_position *position)
{
	for (unsigned side = 2; side-- > 0;) {
		if (position->streak[side] == 0)
			pdn_put_string(out, "+0");
		else
			pdn_putf(out, "+%0*u%s", (int)streak_digits(variant),
				 position->streak[side],
				 pdn_point_name(variant, notation, position->streak_point[side])
					 .text);
	}
}

/* The fields that lidraughts adds. */
static bool read_field(const struct pdn_variant *variant, struct pdn_text field,
		       struct pdn_position *position, uint32_t *move_number)
{
	uint64_t number;

	if (field.at[0] == '+')
		return read_streaks(variant, pdn_text_after(field, 1), position);
	if (!pdn_is_among(field.at[0], "HF") ||
	    !pdn_text_number(pdn_text_after(field, 1), PDN_MOVE_NUMBER_MAX, &number))
		return false;
	if (field.at[0] == 'F')
		*move_number = (uint32_t)number;
	return true;
}

/* Hub's position is W or B to move, and then a letter for each square by its number. */
static bool read_hub(const struct pdn_variant *variant, struct pdn_text text,
		     struct pdn_position *position, struct pdn_error *error)
{
	if (text.length != 1 + PDN_HUB_SQUARES || pdn_text_has(text, ':') ||
	    !pdn_is_among(text.at[0], "WBwb"))
		return false;
	if (variant->board.point_count != PDN_HUB_SQUARES)
		return pdn_fail(error, "Hub's 51 letters are only for a board of 50 squares");
	position->turn = pdn_lower(text.at[0]) == 'b';
	for (unsigned square = 1; square <= PDN_HUB_SQUARES; square++) {
		const char letter = text.at[square];

		if (!pdn_is_among(letter, "wbWBe"))
			return pdn_fail(error, "Hub's letter for square %u must be w, b, W, B or e",
					square);
		if (letter != 'e')
			pdn_position_put(position, variant->board.point[square],
					 pdn_lower(letter) == 'b',
					 pdn_is_upper(letter) ? PDN_KING : PDN_MAN);
	}
	return true;
}

const struct pdn_family pdn_draughts = {
	.name = "draughts",
	.keys = keys,
	.defaults = "board 10x10\nnumbers-from upper-left\nmen-capture-backwards yes\n"
		    "men-take-kings yes\nkings-fly yes\n",
	.prepare = pdn_draughts_prepare,
	.moves = pdn_draughts_moves,
	.count_moves = pdn_draughts_count_moves,
	.play = pdn_draughts_play,
	.play_quickly = pdn_draughts_play_quickly,
	.play_route_quickly = pdn_draughts_play_route_quickly,
	.play_series = pdn_draughts_play_series,
	.match = pdn_draughts_match,
	.explain = pdn_draughts_explain,
	.route = pdn_draughts_route,
	.count_routes = pdn_draughts_count_routes,
	.outcome = pdn_draughts_outcome,
	.respects = respects,
	.check = check,
	.read_field = read_field,
	.put_streaks = put_streaks,
	.read_foreign = read_hub,
	.reform = pdn_draughts_reform,
	.fix_names = pdn_draughts_fix_names,
	.spell_form = pdn_draughts_spell_form,
};
