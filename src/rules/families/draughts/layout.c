/*
 * Makes the board, the names of its squares, the tables of the move generators and the start from
 * the settings of a draughts variant.
 *
 * A game may lay out its variant in another way, which is called a form. Its GameType tag can give
 * a size, a first mover and a corner to count from, as in 20,W,10,10,N2,0, and its first move can
 * show that the squares are named from another corner. The second half of the file reads those
 * clues, and prepares a copy of the variant with the settings changed.
 */
#include "rules/families/draughts/draughts.h"

#include <stdio.h>

enum {
	NORTHWARDS = 1 << PDN_NORTH_EAST | 1 << PDN_NORTH_WEST | 1 << PDN_NORTH,
	SOUTHWARDS = 1 << PDN_SOUTH_WEST | 1 << PDN_SOUTH_EAST | 1 << PDN_SOUTH,
};

/* A corner as the first mover sees it, turned to White's view. */
static enum pdn_corner corner_for_white(const struct pdn_variant *variant, unsigned corner)
{
	return (enum pdn_corner)(variant->first == PDN_WHITE ? corner : PDN_UPPER_RIGHT - corner);
}

/*
 * The corner of a1 as the first mover sees it. The setting letters-from may differ: it is given
 * from the seat of the side that begins when the game is written in letters.
 */
static unsigned corner_of_a1(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return rules->algebraic_first == 0 || rules->algebraic_first - 1 == variant->first
		       ? rules->letters_from
		       : PDN_UPPER_RIGHT - (unsigned)rules->letters_from;
}

void pdn_draughts_fix_names(struct pdn_variant *variant)
{
	variant->rules.draughts.letters_from = (uint16_t)corner_of_a1(variant);
	variant->rules.draughts.algebraic_first = 0;
}

/* Russian usage has no file j, and calls the tenth of ten files k. */
static void accept_file_k(struct pdn_board *board)
{
	for (unsigned rank = 0; rank < board->height; rank++)
		board->point[pdn_square_algebraic('k' - 'a', rank)] =
			board->point[pdn_square_algebraic('j' - 'a', rank)];
}

/*
 * Points are numbered so that each direction is one difference all over the board. With dark
 * squares only, that takes rows of odd length, and so a gap after each row of an even board.
 */
static void lay_point(struct pdn_variant *variant, unsigned x, unsigned y)
{
	struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	struct pdn_board *const board = &variant->board;
	const unsigned point =
		rules->all_squares ? y * board->width + x : (y * (board->width + 1U) + x) / 2;

	pdn_board_add_point(board, point, x, y);
	if (!rules->all_squares)
		pdn_bits_add(&board->dark, point);
	if (y == 0 || y + 1 == board->height)
		pdn_bits_add(&rules->far_row[y == 0 ? PDN_BLACK : PDN_WHITE], point);
	if (y == (rules->lower_left_unused ? board->width - 1 - x : x))
		pdn_bits_add(&variant->long_diagonal, point);
}

static void lay_points(struct pdn_variant *variant)
{
	struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	struct pdn_board *const board = &variant->board;

	pdn_board_clear(board);
	variant->long_diagonal = (struct pdn_bits){0, 0};
	rules->far_row[PDN_WHITE] = rules->far_row[PDN_BLACK] = (struct pdn_bits){0, 0};
	for (unsigned y = 0; y < board->height; y++)
		for (unsigned x = 0; x < board->width; x++)
			if (rules->all_squares || (x + y) % 2 == rules->lower_left_unused)
				lay_point(variant, x, y);
	pdn_board_link(board, PDN_DIAGONALS, 1);
	pdn_board_link(board, PDN_ORTHOGONALS, rules->all_squares ? 1 : 2);
}

static void name_points(struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const enum pdn_corner numbers = corner_for_white(variant, rules->numbers_from);
	const enum pdn_corner letters = corner_for_white(variant, corner_of_a1(variant));
	struct pdn_board *const board = &variant->board;

	pdn_board_name(board, numbers, letters);
	if (variant->notation == PDN_ALGEBRAIC && board->width == 10)
		accept_file_k(board);
	board->upside_down = variant->notation == PDN_ALGEBRAIC
				     ? letters >= PDN_UPPER_LEFT
				     : numbers < PDN_UPPER_LEFT && variant->first == PDN_BLACK;
}

static void set_directions(struct pdn_draughts_settings *rules)
{
	static const uint8_t lines[] = {PDN_DIAGONALS, PDN_ORTHOGONALS,
					PDN_DIAGONALS | PDN_ORTHOGONALS};

	rules->steps[PDN_FOR_KINGS] = lines[rules->moves_orthogonally];
	rules->jumps[PDN_FOR_KINGS] = lines[rules->capture_lines];
	for (unsigned side = 0; side < 2; side++) {
		const unsigned backwards = side == PDN_WHITE ? SOUTHWARDS : NORTHWARDS;

		rules->steps[side] = (uint8_t)(rules->steps[PDN_FOR_KINGS] & ~backwards);
		rules->jumps[side] = (uint8_t)(rules->jumps[PDN_FOR_KINGS] &
					       ~(rules->men_capture_backwards ? 0 : backwards));
	}
}

static void tabulate_direction(struct pdn_variant *variant, unsigned point, unsigned d)
{
	struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_board *const board = &variant->board;
	const unsigned next = board->next[point][d];

	if (next == PDN_NO_POINT)
		return;
	rules->offset[d] = (int8_t)((int)next - (int)point);
	rules->has_next[d] |= pdn_bit(point).low;
	for (unsigned at = next; at != PDN_NO_POINT; at = board->next[at][d])
		rules->ray[point][d] |= pdn_bit(at).low;
	if (d % 2 == 0 && board->next[point][d + 1] != PDN_NO_POINT) {
		rules->shift[d / 2] = (uint8_t)(next - point);
		rules->between[d / 2] |= pdn_bit(point).low;
	}
	for (unsigned side = 0; side < 2; side++) {
		if (rules->steps[side] >> d & 1)
			rules->man_steps[side][point] |= pdn_bit(next).low;
		if (!(rules->jumps[side] >> d & 1) || board->next[next][d] == PDN_NO_POINT)
			continue;
		rules->man_jumps[side][d] |= pdn_bit(point).low;
		rules->victims[side][point] |= pdn_bit(next).low;
	}
	if (rules->jumps[PDN_FOR_KINGS] >> d & 1 && board->next[next][d] != PDN_NO_POINT)
		rules->victims[PDN_FOR_KINGS][point] |= pdn_bit(next).low;
}

static void tabulate(struct pdn_variant *variant)
{
	struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	memset(rules->shift, 1, sizeof rules->shift);
	memset(rules->offset, 0, sizeof rules->offset);
	memset(rules->has_next, 0, sizeof rules->has_next);
	memset(rules->between, 0, sizeof rules->between);
	memset(rules->man_jumps, 0, sizeof rules->man_jumps);
	memset(rules->man_steps, 0, sizeof rules->man_steps);
	memset(rules->victims, 0, sizeof rules->victims);
	memset(rules->ray, 0, sizeof rules->ray);
	rules->fits_64_bits = variant->board.points.high == 0;
	for (struct pdn_bits rest = variant->board.points;
	     rules->fits_64_bits && pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		for (unsigned d = 0; d < PDN_DIRECTIONS; d++)
			tabulate_direction(variant, point, d);
	}
}

/*
 * The loop in series.c is for diagonal play on the dark squares. A step off the side of such a
 * board ends in a gap between the points, so shifts need no masks.
 */
static bool suits_series(const struct pdn_draughts_settings *rules)
{
	return rules->fits_64_bits && !rules->all_squares && !rules->moves_orthogonally &&
	       rules->capture_lines == PDN_LINES_DIAGONAL && rules->men_take_kings &&
	       !rules->crowning_wins && rules->king_move_limit == 0 &&
	       (rules->precedence[0] == 0 ||
		(rules->precedence[0] == PDN_MOST_PIECES && rules->precedence[1] == 0));
}

static bool imply_start(struct pdn_variant *variant, struct pdn_error *error)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_board *const board = &variant->board;
	const unsigned end = rules->men_rows != 0 ? rules->empty_rows + (unsigned)rules->men_rows
						  : board->height / 2U - 1;
	struct pdn_position *const position = &variant->start[0].position;

	if (end > board->height / 2U || end <= rules->empty_rows)
		return pdn_fail(error, "the rows of men do not fit on the board");
	*position = (struct pdn_position){.turn = (uint8_t)variant->first};
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const bool white = board->y[point] < board->height / 2;
		const unsigned row = white ? board->y[point] : board->height - 1U - board->y[point];

		if (row >= rules->empty_rows && row < end)
			pdn_position_put(position, point, white ? PDN_WHITE : PDN_BLACK, PDN_MAN);
	}
	return true;
}

static bool is_king_hard_to_catch(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return rules->kings_fly && rules->king_landing == PDN_LAND_ANYWHERE &&
	       rules->capture_lines == PDN_LINES_DIAGONAL && !pdn_no_move_wins(variant);
}

bool pdn_draughts_prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	const struct pdn_board *const board = &variant->board;

	if (board->width % 2 != 0 || board->height % 2 != 0)
		return pdn_fail(error, "a draughts board has an even width and height");
	if (variant->rules.draughts.all_squares && board->width * board->height >= PDN_SQUARE_A1)
		return pdn_fail_as(error, PDN_OVER_LIMIT,
				   "a board may have at most 99 squares in play");
	variant->piece_kinds = 1 << PDN_MAN | 1 << PDN_KING;
	lay_points(variant);
	name_points(variant);
	set_directions(&variant->rules.draughts);
	tabulate(variant);
	for (unsigned side = 0; side < 2; side++) {
		variant->kings_only[side] = variant->aim[side] =
			variant->rules.draughts.far_row[side];
		variant->most_taken[side] = PDN_NO_LIMIT;
	}
	variant->king_worth = variant->rules.draughts.kings_fly ? 300 : 150;
	variant->king_can_hold = is_king_hard_to_catch(variant);
	variant->counts_king_moves = variant->rules.draughts.king_move_limit != 0;
	variant->has_series = suits_series(&variant->rules.draughts);
	return !variant->start_implied || imply_start(variant, error);
}

/* What the long form of the GameType tag can say. */
struct layout {
	unsigned first;
	unsigned width;
	unsigned height;
	unsigned notation;
	unsigned corner[PDN_NOTATIONS]; /* as the first mover sees it */
	unsigned lower_left_unused;
	unsigned ranks_stay; /* ranks belong to the colours, whoever moves first */
};

static struct layout layout_of(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return (struct layout){variant->first,
			       variant->board.width,
			       variant->board.height,
			       variant->notation,
			       {rules->numbers_from, corner_of_a1(variant)},
			       rules->lower_left_unused,
			       rules->algebraic_first != 0};
}

/* Numbers stay with the colours, while ranks usually count from whoever moves first. */
static void set_first(struct layout *layout, unsigned first)
{
	if (first != layout->first)
		layout->corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - layout->corner[PDN_NUMERIC];
	if (first != layout->first && layout->ranks_stay)
		layout->corner[PDN_ALGEBRAIC] = PDN_UPPER_RIGHT - layout->corner[PDN_ALGEBRAIC];
	layout->first = first;
}

static bool take_number(struct pdn_text *tail, unsigned limit, unsigned *value)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_trim(pdn_text_cut(tail, ',')), limit, &number))
		return false;
	*value = (unsigned)number;
	return true;
}

/* The letter that starts the tail, as its place among the two in letters. */
static bool take_letter(struct pdn_text *tail, const char *letters, unsigned *value)
{
	*tail = pdn_text_trim(*tail);
	if (tail->length == 0 || !pdn_is_among(pdn_lower(tail->at[0]), letters))
		return false;
	*value = pdn_lower(tail->at[0]) == letters[1];
	*tail = pdn_text_after(*tail, 1);
	return true;
}

static bool read_tail(struct pdn_text tail, struct layout *layout)
{
	unsigned first;

	if (!take_letter(&tail, "wb", &first) ||
	    pdn_text_trim(pdn_text_cut(&tail, ',')).length > 0 ||
	    !take_number(&tail, PDN_SIZE_MAX, &layout->width) ||
	    !take_number(&tail, PDN_SIZE_MAX, &layout->height) || layout->width < 4 ||
	    layout->height < 4)
		return false;
	set_first(layout, first);
	if (tail.length > 0 &&
	    (!take_letter(&tail, "na", &layout->notation) ||
	     !take_number(&tail, PDN_UPPER_RIGHT, &layout->corner[layout->notation])))
		return false;
	return tail.length == 0 ||
	       (take_number(&tail, 1, &layout->lower_left_unused) && tail.length == 0);
}

static void spell(const struct layout *layout, unsigned notation, char *text, size_t size)
{
	const char side = layout->first == PDN_WHITE ? 'W' : 'B';
	const char letter = notation == PDN_NUMERIC ? 'N' : 'A';

	snprintf(text, size, "%c,%u,%u,%c%u,%u", side, layout->width % 100, layout->height % 100,
		 letter, layout->corner[notation] % 4, layout->lower_left_unused % 2);
}

static bool build(const struct pdn_variant *variant, const struct layout *layout,
		  struct pdn_variant *built)
{
	struct pdn_draughts_settings *const rules = &built->rules.draughts;
	struct pdn_error error = {0};

	*built = *variant;
	built->first = (uint16_t)layout->first;
	built->board.width = (uint8_t)layout->width;
	built->board.height = (uint8_t)layout->height;
	built->notation = (uint16_t)layout->notation;
	rules->numbers_from = (uint16_t)layout->corner[PDN_NUMERIC];
	rules->letters_from = (uint16_t)layout->corner[PDN_ALGEBRAIC];
	rules->lower_left_unused = (uint16_t)layout->lower_left_unused;
	/* The layout is now explicit, so the first move has nothing left to imply. */
	rules->algebraic_first = rules->either_end = 0;
	spell(layout, layout->notation, built->game_type_tail, sizeof built->game_type_tail);
	for (size_t i = 0; i < built->start_count; i++)
		built->start[i].position.turn = (uint8_t)layout->first;
	/* A start that the rule file spells out holds only on the same points. */
	return pdn_draughts_prepare(built, &error) &&
	       (built->start_implied ||
		memcmp(built->board.grid, variant->board.grid, sizeof built->board.grid) == 0);
}

static bool starts_from_far_end(const struct pdn_variant *variant,
				const struct pdn_form_clues *clues)
{
	const uint8_t point = variant->board.point[clues->first_square];

	return variant->rules.draughts.either_end && clues->from_start && point != PDN_NO_POINT &&
	       pdn_square_notation(clues->first_square) == PDN_NUMERIC &&
	       pdn_bits_has(variant->start[0].position.side[pdn_opponent(variant->first)], point);
}

/* Whether the first move could start on that square of this board. */
static bool fits_first_move(const struct pdn_variant *form, const struct pdn_form_clues *clues)
{
	const uint8_t point = form->board.point[clues->first_square];

	return point != PDN_NO_POINT &&
	       (!clues->from_start ||
		pdn_bits_has(form->start[0].position.side[form->first], point));
}

/*
 * A game that is usually written in numbers has no fixed way of lettering its board. If the first
 * move does not fit the form, this tries a1 in each corner, mirrored ones first, and builds the
 * board that fits.
 */
static bool turn_letters(const struct pdn_variant *variant, struct layout layout,
			 const struct pdn_form_clues *clues, struct pdn_variant *built)
{
	const unsigned usual = layout.corner[PDN_ALGEBRAIC];

	layout.notation = PDN_ALGEBRAIC;
	for (unsigned turn = 1; turn <= PDN_UPPER_RIGHT + 1; turn++) {
		layout.corner[PDN_ALGEBRAIC] = usual ^ (turn % 4);
		if (build(variant, &layout, built) && fits_first_move(built, clues))
			return true;
	}
	return false;
}

static bool refuse_tail(struct pdn_text tail, const char *why, struct pdn_error *warning)
{
	return pdn_fail(warning, "ignoring '%.*s' in the GameType: %s",
			PDN_SHOW(pdn_text_clip(tail, 40)), why);
}

/* The form that the GameType and the variant's own settings call for. */
static bool usual_form(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
		       struct pdn_variant *built, struct pdn_error *warning)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	if (clues->tail.length == 0 && rules->algebraic_first == 0 && !rules->either_end)
		return false;

	const struct layout own = layout_of(variant);
	const bool in_letters = pdn_square_notation(clues->first_square) == PDN_ALGEBRAIC;
	struct layout layout = own;

	if (clues->tail.length > 0) {
		/* The tag says who begins, and whoever begins in letters does so from rank 1. */
		if (clues->from_start && in_letters) {
			layout.corner[PDN_ALGEBRAIC] = rules->letters_from;
			layout.ranks_stay = false;
		}
		if (pdn_text_is(clues->tail, rules->false_form))
			return refuse_tail(clues->tail, "programs that write it number as usual",
					   warning);
		if (!read_tail(clues->tail, &layout))
			return refuse_tail(clues->tail, "it is not of the form W,10,10,N2,0",
					   warning);
	} else if (rules->algebraic_first != 0 && in_letters) {
		set_first(&layout, rules->algebraic_first - 1U);
		layout.notation = PDN_ALGEBRAIC;
	}
	if (memcmp(&layout, &own, sizeof own) == 0) {
		if (!starts_from_far_end(variant, clues))
			return false;
		layout.corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - layout.corner[PDN_NUMERIC];
		pdn_fail(warning,
			 "the first move shows that the squares are numbered from the other end");
	}
	return build(variant, &layout, built) ||
	       refuse_tail(clues->tail, "the game cannot be played on that board", warning);
}

bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			 struct pdn_variant *built, struct pdn_error *warning)
{
	const bool reformed = usual_form(variant, clues, built, warning);
	const struct pdn_variant *const form = reformed ? built : variant;
	const bool has_tail = reformed && clues->tail.length > 0;

	if (!clues->may_turn_letters || variant->notation != PDN_NUMERIC ||
	    pdn_square_is_file(clues->first_square) ||
	    (has_tail && form->notation == PDN_ALGEBRAIC) || fits_first_move(form, clues))
		return reformed;

	struct pdn_variant turned;

	if (!turn_letters(variant, layout_of(has_tail ? form : variant), clues, &turned))
		return reformed;
	*built = turned;
	built->letters_turned = true;
	pdn_fail(warning, "the first move shows that the letters start from another corner");
	return true;
}

bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_buffer *out)
{
	const struct layout layout = layout_of(variant);
	char text[sizeof variant->game_type_tail];

	if (notation != variant->notation || variant->game_type_tail[0] != '\0') {
		spell(&layout, notation, text, sizeof text);
		pdn_putf(out, ",%s", text);
	}
	return true;
}
