/* The morris family: its rule-file vocabulary, its board and its FENs. */
#include "rules/families/morris/family.h"

#include "rules/families/morris/move.h"
#include "rules/families/morris/why.h"
#include "rules/fen.h"
#include "rules/lines.h"
#include "rules/path.h"
#include "rules/rulefile/key.h"

/* The usual board, and the most men that archives allow on it. */
enum { SIZE = 7, CENTRE = 3, RINGS = 3, RING_POINTS = 8, POINTS = 24, USUAL_MEN_MAX = 12 };

enum { MEN_MAX = PDN_LINED_POINTS_MAX };

static const struct pdn_key keys[] = {
	PDN_NUMBER("men", rules.morris.men, MEN_MAX),
	{PDN_KEY_OF_CHOICE("diagonals", rules.morris.diagonals, "no|yes"), .affects_moves = true,
	 .usual_board_only = true},
	PDN_NUMBER("fly-with", rules.morris.fly_with, MEN_MAX),
	PDN_SWITCH("slide-while-placing", rules.morris.slide_while_placing),
	PDN_CHOICE("take-from-mill", rules.morris.take_from_mill, "never|when-all-in-mills|always"),
	PDN_NUMBER("lose-with", rules.morris.lose_with, MEN_MAX - 1),
	{PDN_KEY_OF_CHOICE("three", rules.morris.three_wins, "removes|wins"), .affects_moves = true,
	 .stated_from = 1},
	{PDN_KEY_OF_CHOICE("slide", rules.morris.men_stay, "yes|no"), .affects_moves = true,
	 .stated_from = 1},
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

static void lay_usual_board(struct pdn_board *board, bool diagonals)
{
	pdn_board_clear(board);
	for (unsigned point = 0; point < POINTS; point++) {
		int x;
		int y;

		locate(point / RING_POINTS, point, &x, &y);
		pdn_board_add_point(board, point, (unsigned)x, (unsigned)y);
	}
	for (unsigned i = 0; i < RING_POINTS; i++) {
		const bool corner = i % 2 != 0;

		for (unsigned ring = 0; corner && ring < RINGS; ring++)
			pdn_board_add_line(board, point_of(ring, i), point_of(ring, i + 2));
		if (!corner || diagonals)
			pdn_board_add_line(board, point_of(0, i), point_of(2, i));
	}
	pdn_board_name(board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
}

static bool prepare_usual_board(struct pdn_variant *variant, struct pdn_error *error)
{
	const struct pdn_morris_settings *const rules = &variant->rules.morris;

	if (!pdn_board_require_size(&variant->board, SIZE, error))
		return false;
	if (rules->men > USUAL_MEN_MAX || rules->fly_with > USUAL_MEN_MAX)
		return pdn_fail(error, "%s takes a number up to %d on the usual board",
				rules->men > USUAL_MEN_MAX ? "men" : "fly-with", USUAL_MEN_MAX);
	lay_usual_board(&variant->board, rules->diagonals);
	return true;
}

static void find_neighbours(const struct pdn_board *board, struct pdn_bits *neighbours)
{
	for (unsigned point = 0; point < board->point_count; point++) {
		neighbours[point] = (struct pdn_bits){0, 0};
		for (unsigned i = 0; i < board->link_count[point]; i++)
			pdn_bits_add(&neighbours[point], board->link[point][i].next);
	}
}

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	const uint8_t men = (uint8_t)variant->rules.morris.men;

	if (!variant->board.described && !prepare_usual_board(variant, error))
		return false;
	if (men <= variant->rules.morris.lose_with)
		return pdn_fail(error, "men must be more than lose-with");
	find_neighbours(&variant->board, variant->rules.morris.neighbours);
	variant->piece_kinds = 1 << PDN_MAN;
	if (variant->start_implied)
		variant->start[0].position =
			(struct pdn_position){.turn = (uint8_t)variant->first, .hand = {men, men}};
	return true;
}

/* For games in which three in a row wins. */
static bool check_threes(const struct pdn_variant *variant, const struct pdn_position *position,
			 struct pdn_error *error, struct pdn_error *warning)
{
	if (position->removal_due)
		return pdn_fail(error, "nothing is captured in this game");
	if (!pdn_morris_has_three(variant, position, position->turn))
		return true;
	if (pdn_morris_has_three(variant, position, pdn_opponent(position->turn)))
		return pdn_fail(error, "both sides have three in a row");
	pdn_fail(warning, "there is three in a row for %s, who is to move",
		 variant->side_name[position->turn]);
	return true;
}

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	for (unsigned side = 0; side < 2; side++) {
		const unsigned men = pdn_men_of(position, side);

		if (men > variant->rules.morris.men)
			pdn_fail(warning, "%s has %u men, and the game has %u",
				 variant->side_name[side], men, variant->rules.morris.men);
	}
	if (variant->rules.morris.three_wins)
		return check_threes(variant, position, error, warning);
	return !position->removal_due || pdn_bits_any(pdn_morris_removable(variant, position)) ||
	       pdn_fail(error, "a removal is due, but no man can be removed");
}

static bool read_field(const struct pdn_variant *variant, struct pdn_text field,
		       struct pdn_position *position, uint32_t *move_number)
{
	*move_number = 0;
	if (pdn_text_is_like(field, "R")) {
		position->removal_due = true;
		return true;
	}
	return pdn_fen_read_hands(field, variant->board.described ? MEN_MAX : POINTS, position);
}

/* A described board numbers its points in its own way, and may lack this one. */
static uint8_t find_ring_point(const struct pdn_board *board, unsigned ring, unsigned index)
{
	int x;
	int y;

	locate(ring, index, &x, &y);
	return pdn_board_at(board, x, y);
}

static bool has_usual_points(const struct pdn_board *board)
{
	for (unsigned point = 0; point < POINTS; point++)
		if (find_ring_point(board, point / RING_POINTS, point) == PDN_NO_POINT)
			return false;
	return board->point_count == POINTS;
}

static bool read_rings(const struct pdn_board *board, struct pdn_text rings,
		       struct pdn_position *position)
{
	for (unsigned ring = 0; ring < RINGS; ring++) {
		const struct pdn_text points = pdn_text_cut(&rings, '/');

		if (points.length != RING_POINTS)
			return false;
		for (unsigned i = 0; i < RING_POINTS; i++) {
			if (!pdn_is_among(points.at[i], "O@*"))
				return false;
			if (points.at[i] != '*')
				pdn_position_put(position, find_ring_point(board, ring, i),
						 points.at[i] == 'O' ? PDN_WHITE : PDN_BLACK,
						 PDN_MAN);
		}
	}
	return rings.length == 0;
}

static bool read_count(struct pdn_text text, uint8_t *count)
{
	uint64_t number;

	if (!pdn_text_number(text, POINTS, &number))
		return false;
	*count = (uint8_t)number;
	return true;
}

/* Sanmill's FEN: rings, side, phase, action, each side's men on board and in hand, and more. */
static bool read_sanmill(const struct pdn_variant *variant, struct pdn_text text,
			 struct pdn_position *position, struct pdn_error *error)
{
	const struct pdn_text rings = pdn_text_word(&text);
	const int turn = pdn_text_choice(pdn_text_word(&text), "w|b");

	if (!pdn_text_has(rings, '/'))
		return false;
	if (!has_usual_points(&variant->board))
		return pdn_fail(error, "Sanmill's FEN is only for the board of three squares");
	if (!read_rings(&variant->board, rings, position) || turn < 0)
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
	.on_lines = true,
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
