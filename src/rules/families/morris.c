/*
 * The morris games: men are placed and then slide, or fly when they are few, and three in a row on
 * a line, a mill, removes an opposing man or wins. A mill is found by following the board's links,
 * so a rule file can describe any board. A move and its removal are one move. The removal is a turn
 * of its own only where a FEN or a record stops between the two.
 *
 * The file has the moves, then the reasons why a move is illegal, then the board and the FENs.
 */

#include "rules/board.h"
#include "rules/explain.h"
#include "rules/fen.h"
#include "rules/piece.h"
#include "rules/rulefile/key.h"

/* In the order of the words in rule files. */
enum take_from_mill { TAKE_NEVER, TAKE_WHEN_ALL, TAKE_ALWAYS };

static bool is_among(struct pdn_bits men, unsigned point)
{
	return point != PDN_NO_POINT && pdn_bits_has(men, point);
}

/* Whether a man on the point would be an end or the middle of three neighbours on one line. */
static bool makes_three(const struct pdn_variant *variant, struct pdn_bits men, unsigned point)
{
	const struct pdn_board *const board = &variant->board;

	if (!pdn_bits_any(pdn_bits_and(men, variant->rules.morris.neighbours[point])))
		return false;
	for (unsigned i = 0; i < board->link_count[point]; i++) {
		const struct pdn_link link = board->link[point][i];

		if (pdn_bits_has(men, link.next) &&
		    (is_among(men, link.beyond) ||
		     is_among(men, pdn_board_link_to(board, link.next, point)->beyond)))
			return true;
	}
	return false;
}

static struct pdn_bits men_in_mills(const struct pdn_variant *variant, struct pdn_bits men)
{
	struct pdn_bits found = {0, 0};

	for (struct pdn_bits rest = men; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		if (makes_three(variant, men, point))
			pdn_bits_add(&found, point);
	}
	return found;
}

static bool has_three(const struct pdn_variant *variant, const struct pdn_position *position,
		      unsigned side)
{
	return pdn_bits_any(men_in_mills(variant, position->side[side]));
}

/* Whether the side to move may go to any free point. */
static bool may_fly(const struct pdn_variant *variant, const struct pdn_position *position)
{
	return position->hand[position->turn] == 0 &&
	       pdn_men_of(position, position->turn) <= variant->rules.morris.fly_with;
}

/* Whether a move, or a placement if from is PDN_NO_POINT, makes three in a row. */
static bool closes_mill(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned from, unsigned to)
{
	struct pdn_bits men = position->side[position->turn];

	if (from != PDN_NO_POINT)
		pdn_bits_remove(&men, from);
	return makes_three(variant, men, to);
}

/* The men that the side to move may remove after a mill. */
static struct pdn_bits removable_men(const struct pdn_variant *variant,
				     const struct pdn_position *position)
{
	const unsigned rule = variant->rules.morris.take_from_mill;
	const struct pdn_bits men = position->side[pdn_opponent(position->turn)];
	const struct pdn_bits exposed = pdn_bits_minus(men, men_in_mills(variant, men));
	const bool any = rule == TAKE_ALWAYS || (rule == TAKE_WHEN_ALL && !pdn_bits_any(exposed));

	return any ? men : exposed;
}

/* With to as PDN_NO_POINT, the removals are turns of their own. */
static void add_removals(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from, unsigned to, struct pdn_moves *moves)
{
	for (struct pdn_bits rest = removable_men(variant, position); pdn_bits_any(rest);) {
		const unsigned victim = pdn_bits_pop(&rest);
		struct pdn_move move =
			pdn_plain_move(from, to != PDN_NO_POINT ? to : victim, PDN_MOVE_REMOVES);

		move.taken = pdn_bit(victim);
		pdn_moves_add(moves, move);
	}
}

static void add_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      unsigned from, struct pdn_bits targets, struct pdn_moves *moves)
{
	const bool placing = position->hand[PDN_WHITE] > 0 || position->hand[PDN_BLACK] > 0;
	const unsigned slide_flags = PDN_MOVE_REVERSIBLE | (placing ? 0 : PDN_MOVE_QUIET);

	while (pdn_bits_any(targets)) {
		const unsigned to = pdn_bits_pop(&targets);
		const size_t before = moves->count;

		if (!variant->rules.morris.three_wins && closes_mill(variant, position, from, to))
			add_removals(variant, position, from, to, moves);
		if (moves->count == before)
			pdn_moves_add(
				moves,
				pdn_plain_move(from, to, from == PDN_NO_POINT ? 0 : slide_flags));
	}
}

/* The endings that do not depend on who can move. */
static struct pdn_outcome judge_men(const struct pdn_variant *variant,
				    const struct pdn_position *position)
{
	for (unsigned side = 0; side < 2 && variant->rules.morris.three_wins; side++)
		if (has_three(variant, position, side))
			return pdn_won(side, PDN_THREE);
	for (unsigned i = 0; i < 2; i++) {
		const unsigned side = position->turn ^ i;

		if (pdn_men_of(position, side) <= variant->rules.morris.lose_with)
			return pdn_too_few(side, pdn_men_of(position, side));
	}
	return pdn_going_on();
}

static void add_turns(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	const struct pdn_morris_settings *const rules = &variant->rules.morris;
	const struct pdn_bits vacant =
		pdn_bits_minus(variant->board.points, pdn_occupied(position));
	const bool flies = may_fly(variant, position);

	if (position->removal_due) {
		add_removals(variant, position, PDN_NO_POINT, PDN_NO_POINT, moves);
		return;
	}
	if (position->hand[position->turn] > 0) {
		add_moves(variant, position, PDN_NO_POINT, vacant, moves);
		if (!rules->slide_while_placing)
			return;
	}
	if (rules->men_stay)
		return;
	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);
		const struct pdn_bits near = pdn_bits_and(vacant, rules->neighbours[from]);

		add_moves(variant, position, from, flies ? vacant : near, moves);
	}
}

/* The list is scratch space, and is left empty. */
static bool opponent_can_move(const struct pdn_variant *variant,
			      const struct pdn_position *position, struct pdn_moves *moves)
{
	struct pdn_position passed = *position;

	passed.turn = (uint8_t)pdn_opponent(position->turn);
	add_turns(variant, &passed, moves);

	const bool can = moves->count > 0;

	pdn_moves_clear(moves);
	return can;
}

static void morris_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			 struct pdn_moves *moves)
{
	pdn_moves_clear(moves);
	if (judge_men(variant, position).state != PDN_GOING_ON)
		return;
	add_turns(variant, position, moves);
	if (moves->count == 0 && variant->has_passes && opponent_can_move(variant, position, moves))
		pdn_moves_add(moves, pdn_pass_move());
}

static void move_men(struct pdn_position *position, const struct pdn_move *move)
{
	if (move->from != PDN_NO_POINT)
		pdn_position_clear(position, pdn_bit(move->from));
	else if (!position->removal_due)
		position->hand[position->turn]--;
	pdn_position_put(position, move->to, position->turn, PDN_MAN);
	pdn_position_clear(position, move->taken);
}

static void morris_play(const struct pdn_variant *variant, struct pdn_position *position,
			const struct pdn_move *move)
{
	(void)variant;
	if (!pdn_move_is_pass(move))
		move_men(position, move);
	position->removal_due = (move->flags & PDN_MOVE_OWES_REMOVAL) != 0;
	if (!position->removal_due)
		position->turn = (uint8_t)pdn_opponent(position->turn);
}

static struct pdn_outcome morris_outcome(const struct pdn_variant *variant,
					 const struct pdn_position *position,
					 struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = judge_men(variant, position);

	if (outcome.state != PDN_GOING_ON)
		return outcome;
	morris_moves(variant, position, moves);
	if (moves->count > 0)
		return outcome;
	return variant->has_passes ? pdn_drawn(PDN_BOTH_STUCK)
				   : pdn_outcome_stuck(position, pdn_no_move_wins(variant));
}

/* Why a morris move is illegal. */

static const char *victim_word(const struct pdn_move_check *check)
{
	return pdn_piece_word(check->variant, pdn_opponent(check->position->turn));
}

static struct pdn_phrase a_mover(const struct pdn_move_check *check)
{
	return pdn_a_piece(check->variant, check->position->turn);
}

static struct pdn_phrase a_victim(const struct pdn_move_check *check)
{
	return pdn_a_piece(check->variant, pdn_opponent(check->position->turn));
}

static enum pdn_code check_placement(const struct pdn_move_check *check)
{
	if (check->position->hand[check->position->turn] == 0)
		return pdn_reject_move(check, PDN_EMPTY_HAND,
				       "%s has no %s left to place, and must move one",
				       pdn_check_side_name(check), pdn_check_piece_word(check));
	return pdn_check_target(check, check->path->point[0]);
}

static enum pdn_code check_slide(const struct pdn_move_check *check)
{
	const struct pdn_morris_settings *const rules = &check->variant->rules.morris;
	const unsigned hand = check->position->hand[check->position->turn];
	const unsigned from = check->path->point[0];
	const unsigned to = check->path->point[1];

	if (rules->men_stay)
		return pdn_reject_move(check, PDN_MUST_PLACE, "%s do not move in this game",
				       strcmp(pdn_check_piece_word(check), "man") == 0 ? "men"
										       : "pieces");
	if (hand > 0 && !rules->slide_while_placing)
		return pdn_reject_move(check, PDN_MUST_PLACE,
				       "%s still has %u in hand, and must place",
				       pdn_check_side_name(check), hand);

	enum pdn_code code = pdn_check_origin(check);

	if (code == PDN_NOT_REJECTED)
		code = pdn_check_target(check, to);
	if (code != PDN_NOT_REJECTED || pdn_bits_has(rules->neighbours[from], to) ||
	    may_fly(check->variant, check->position))
		return code;
	if (pdn_board_steps(&check->variant->board, from, to, NULL) > 0)
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s slides only to the next point",
				       a_mover(check).text);
	return pdn_reject_no_line(check, from, to);
}

static enum pdn_code offer_removals(const struct pdn_move_check *check, enum pdn_code code)
{
	const struct pdn_bits men = removable_men(check->variant, check->position);

	if (!pdn_bits_any(men))
		return pdn_reject_move(check, code, "; no %s can be removed", victim_word(check));
	pdn_put_string(check->why, pdn_bits_count(men) > 1 ? "; remove one of " : "; remove ");
	pdn_put_points(check->why, check->variant, check->path->notation, men, ", ");
	return code;
}

/* A removal is in order, and the path names the men removed from index first on. */
static enum pdn_code reject_removal(const struct pdn_move_check *check, unsigned first)
{
	const struct pdn_position *const position = check->position;
	const unsigned other = pdn_opponent(position->turn);
	const unsigned victim = pdn_path_end(check->path);
	const struct pdn_name name = pdn_check_point_name(check, victim);
	enum pdn_code code;

	if (check->path->count > first + 1)
		code = pdn_reject_move(check, PDN_ONE_CAPTURE, "a move removes only one %s",
				       victim_word(check));
	else if (check->path->count == first || !(check->path->captures >> first & 1))
		code = pdn_reject_move(check, PDN_MUST_REMOVE,
				       "a mill is closed and nothing is removed");
	else if (!pdn_bits_has(position->side[other], victim))
		code = pdn_reject_move(check, PDN_BAD_REMOVAL, "%s has no %s on %s",
				       check->variant->side_name[other], victim_word(check),
				       name.text);
	else
		code = pdn_reject_move(check, PDN_PROTECTED_BY_MILL,
				       "the %s on %s is protected by its mill", victim_word(check),
				       name.text);
	return offer_removals(check, code);
}

static enum pdn_code morris_explain(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	const bool slides = path->count > 1 && !(path->captures & 2);

	if (check->position->removal_due)
		return reject_removal(check, path->captures & 1 ? 0 : path->count);
	if (path->captures != 0 && check->variant->rules.morris.three_wins)
		return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE,
				       "nothing is captured in this game");
	if (path->captures & 1)
		return pdn_reject_move(check, PDN_NO_MILL, "%s is removed without a mill",
				       a_victim(check).text);

	const enum pdn_code code = slides ? check_slide(check) : check_placement(check);

	if (code != PDN_NOT_REJECTED)
		return code;
	if (slides && path->count > 2 && !(path->captures & 4))
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s moves only once a turn",
				       a_mover(check).text);
	if (!closes_mill(check->variant, check->position, slides ? path->point[0] : PDN_NO_POINT,
			 path->point[slides]))
		return pdn_reject_move(check, PDN_NO_MILL, "%s is removed, but %s closes no mill",
				       a_victim(check).text,
				       pdn_check_point_name(check, path->point[slides]).text);
	return reject_removal(check, slides ? 2 : 1);
}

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
	memset(variant->most_taken, !variant->rules.morris.three_wins, sizeof variant->most_taken);
	variant->shifts_while_placing = variant->rules.morris.slide_while_placing;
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
	if (!has_three(variant, position, position->turn))
		return true;
	if (has_three(variant, position, pdn_opponent(position->turn)))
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
	return !position->removal_due || pdn_bits_any(removable_men(variant, position)) ||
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
	.moves = morris_moves,
	.play = morris_play,
	.match = pdn_match_by_listing,
	.explain = morris_explain,
	.outcome = morris_outcome,
	.check = check,
	.read_field = read_field,
	.read_foreign = read_sanmill,
	.spell_form = spell_form,
};
