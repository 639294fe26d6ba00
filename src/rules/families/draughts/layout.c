#include "rules/families/draughts/layout.h"

enum {
	NORTHWARDS = 1 << PDN_NORTH_EAST | 1 << PDN_NORTH_WEST | 1 << PDN_NORTH,
	SOUTHWARDS = 1 << PDN_SOUTH_WEST | 1 << PDN_SOUTH_EAST | 1 << PDN_SOUTH,
};

/* A corner as the first mover sees it, turned to White's view. */
static enum pdn_corner corner_for_white(const struct pdn_variant *variant, unsigned corner)
{
	return (enum pdn_corner)(variant->first == PDN_WHITE ? corner : PDN_UPPER_RIGHT - corner);
}

unsigned pdn_draughts_letters_from(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return rules->algebraic_first == 0 || rules->algebraic_first - 1 == variant->first
		       ? rules->letters_from
		       : PDN_UPPER_RIGHT - (unsigned)rules->letters_from;
}

void pdn_draughts_settle(struct pdn_variant *variant)
{
	variant->rules.draughts.letters_from = (uint16_t)pdn_draughts_letters_from(variant);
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
	const enum pdn_corner letters =
		corner_for_white(variant, pdn_draughts_letters_from(variant));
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
	return !variant->start_implied || imply_start(variant, error);
}
