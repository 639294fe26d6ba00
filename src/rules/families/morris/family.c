/* The morris family: its rule-file vocabulary, its board and its FENs. */
#include "rules/families/morris/family.h"

#include "rules/families/morris/move.h"
#include "rules/families/morris/why.h"
#include "rules/path.h"
#include "rules/rulefile/key.h"

enum { CENTRE = 3, RINGS = 3, RING_POINTS = 8 };

static const struct pdn_key keys[] = {
	PDN_NUMBER("men", rules.morris.men, 12),
	PDN_SWITCH("diagonals", rules.morris.diagonals),
	PDN_NUMBER("fly-with", rules.morris.fly_with, 12),
	PDN_SWITCH("slide-while-placing", rules.morris.slide_while_placing),
	PDN_CHOICE("take-from-mill", rules.morris.take_from_mill, "never|when-all-in-mills|always"),
	PDN_NUMBER("lose-with", rules.morris.lose_with, 11),
	{0},
};

/* Rings count from the inside, and their points clockwise from the middle of the top. */
static void locate(unsigned ring, unsigned index, int *x, int *y)
{
	static const int across[RING_POINTS] = {0, 1, 1, 1, 0, -1, -1, -1};

	*x = CENTRE + across[index % RING_POINTS] * (int)(ring + 1);
	*y = CENTRE + across[(index + 2) % RING_POINTS] * (int)(ring + 1);
}

static unsigned point_of(unsigned ring, unsigned index)
{
	return ring * RING_POINTS + index % RING_POINTS;
}

static void add_mill(struct pdn_variant *variant, unsigned first, unsigned middle, unsigned last)
{
	struct pdn_morris_settings *const rules = &variant->rules.morris;

	rules->mill[variant->board.line_count] = 1U << first | 1U << middle | 1U << last;
	rules->neighbours[first] |= 1U << middle;
	rules->neighbours[last] |= 1U << middle;
	rules->neighbours[middle] |= 1U << first | 1U << last;
	pdn_board_add_line(&variant->board, first, last);
}

static void lay_board(struct pdn_variant *variant)
{
	pdn_board_clear(&variant->board);
	memset(variant->rules.morris.neighbours, 0, sizeof variant->rules.morris.neighbours);
	for (unsigned point = 0; point < PDN_MORRIS_POINTS; point++) {
		int x;
		int y;

		locate(point / RING_POINTS, point, &x, &y);
		pdn_board_add_point(&variant->board, point, (unsigned)x, (unsigned)y);
	}
	for (unsigned i = 0; i < RING_POINTS; i++) {
		const bool corner = i % 2 != 0;

		for (unsigned ring = 0; corner && ring < RINGS; ring++)
			add_mill(variant, point_of(ring, i), point_of(ring, i + 1),
				 point_of(ring, i + 2));
		if (!corner || variant->rules.morris.diagonals)
			add_mill(variant, point_of(0, i), point_of(1, i), point_of(2, i));
	}
	pdn_board_name(&variant->board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
}

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	const uint8_t men = (uint8_t)variant->rules.morris.men;

	if (!pdn_board_require_size(&variant->board, PDN_MORRIS_SIZE, error))
		return false;
	if (men <= variant->rules.morris.lose_with)
		return pdn_fail(error, "men must be more than lose-with");
	lay_board(variant);
	variant->piece_kinds = 1 << PDN_MAN;
	if (variant->start_implied)
		variant->start[0].position =
			(struct pdn_position){.turn = (uint8_t)variant->first, .hand = {men, men}};
	return true;
}

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	for (unsigned side = 0; side < 2; side++) {
		const unsigned men = pdn_bits_count(position->side[side]) + position->hand[side];

		if (men > variant->rules.morris.men)
			pdn_fail(warning, "%s has %u men, and the game has %u",
				 variant->side_name[side], men, variant->rules.morris.men);
	}
	return !position->removal_due || pdn_bits_any(pdn_morris_removable(variant, position)) ||
	       pdn_fail(error, "a removal is due, but no man can be removed");
}

static bool read_count(struct pdn_text text, uint8_t *count)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_trim(text), PDN_MORRIS_POINTS, &number))
		return false;
	*count = (uint8_t)number;
	return true;
}

static bool read_field(const struct pdn_variant *variant, struct pdn_text field,
		       struct pdn_position *position, uint32_t *move_number)
{
	struct pdn_text rest = pdn_text_after(field, 1);

	(void)variant;
	*move_number = 0;
	if (pdn_text_is_like(field, "R")) {
		position->removal_due = true;
		return true;
	}
	return pdn_lower(field.at[0]) == 'h' &&
	       read_count(pdn_text_cut(&rest, ','), &position->hand[PDN_WHITE]) &&
	       read_count(rest, &position->hand[PDN_BLACK]);
}

static bool read_rings(struct pdn_text rings, struct pdn_position *position)
{
	for (unsigned ring = 0; ring < RINGS; ring++) {
		const struct pdn_text points = pdn_text_cut(&rings, '/');

		if (points.length != RING_POINTS)
			return false;
		for (unsigned i = 0; i < RING_POINTS; i++) {
			if (!pdn_is_among(points.at[i], "O@*"))
				return false;
			if (points.at[i] != '*')
				pdn_position_put(position, point_of(ring, i),
						 points.at[i] == 'O' ? PDN_WHITE : PDN_BLACK,
						 PDN_MAN);
		}
	}
	return rings.length == 0;
}

/* Sanmill's FEN: rings, side, phase, action, each side's men on board and in hand, and more. */
static bool read_sanmill(const struct pdn_variant *variant, struct pdn_text text,
			 struct pdn_position *position, struct pdn_error *error)
{
	const struct pdn_text rings = pdn_text_word(&text);
	const int turn = pdn_text_choice(pdn_text_word(&text), "w|b");

	if (!pdn_text_has(rings, '/'))
		return false;
	if (!read_rings(rings, position) || turn < 0)
		return pdn_fail(error, "Sanmill's FEN starts with three rings of eight O, @ or *, "
				       "and then w or b");
	position->turn = (uint8_t)turn;
	pdn_text_word(&text);
	position->removal_due = pdn_text_is(pdn_text_word(&text), "r");
	for (unsigned side = 0; side < 2; side++) {
		uint8_t placed;

		if (!read_count(pdn_text_word(&text), &placed) ||
		    !read_count(pdn_text_word(&text), &position->hand[side]))
			return pdn_fail(error,
					"the numbers of men on board and in hand are missing");
		if (placed != pdn_bits_count(position->side[side]))
			return pdn_fail(error, "it counts %u men for %s, but the rings show %u",
					placed, variant->side_name[side],
					pdn_bits_count(position->side[side]));
	}
	return true;
}

/* PlayOK's GameType goes with its numbers. */
static bool spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
		       struct pdn_buffer *out)
{
	(void)variant;
	if (notation == PDN_NUMERIC)
		pdn_put_string(out, ",0");
	return notation == PDN_NUMERIC;
}

const struct pdn_family pdn_morris = {
	.name = "morris",
	.keys = keys,
	.defaults = "board 7x7\nnotation algebraic\nmen 9\nlose-with 2\n",
	.prepare = prepare,
	.moves = pdn_morris_moves,
	.play = pdn_morris_play,
	.match = pdn_match_by_listing,
	.explain = pdn_morris_explain,
	.outcome = pdn_morris_outcome,
	.check = check,
	.read_field = read_field,
	.read_foreign = read_sanmill,
	.spell_form = spell_form,
};
