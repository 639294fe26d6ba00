/*
 * Games of steps and jumps along lines, with or without a hunted side. Each side has its own rules
 * for stepping, jumping, winning and being stuck, so that one generator serves unequal sides too.
 * The hunt family is a preset: its few keys are translated into those rules. chain.c finds the
 * jumps.
 *
 * The file has the moves, then the reasons why a move is illegal, then the keys and the board.
 */

#include "rules/board.h"
#include "rules/families/leap/chain.h"
#include "rules/fen.h"
#include "rules/piece.h"
#include "rules/play.h"
#include "rules/rulefile/key.h"
#include "rules/rulefile/points.h"
#include "rules/symmetry.h"

static struct pdn_bits free_points(const struct pdn_variant *variant,
				   const struct pdn_position *position)
{
	return pdn_bits_minus(variant->board.points, pdn_occupied(position));
}

/* A hunt has no pieces in hand. An archive may give it some, and they must be ignored. */
static unsigned in_hand(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned side)
{
	return variant->rules.leap.is_hunt ? 0 : position->hand[side];
}

/* Whether a side's pieces may step between two neighbours, if the second is free. */
static bool may_step(const struct pdn_variant *variant, unsigned side, unsigned from, unsigned to)
{
	const int rise = variant->board.y[to] - variant->board.y[from];

	return !variant->rules.leap.side[side].not_back ||
	       (side == PDN_WHITE ? rise >= 0 : rise <= 0);
}

/* The first of a side's pieces that has a jump, or PDN_NO_POINT. */
static unsigned first_jumper(const struct pdn_variant *variant, const struct pdn_position *position,
			     unsigned side)
{
	const struct pdn_board *const board = &variant->board;

	if (variant->rules.leap.side[side].jumps == PDN_JUMPS_NEVER)
		return PDN_NO_POINT;
	for (struct pdn_bits rest = position->side[side]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++)
			if (pdn_leap_is_jump(board->link[from][i],
					     position->side[pdn_opponent(side)],
					     pdn_occupied(position)))
				return from;
	}
	return PDN_NO_POINT;
}

static bool can_move(const struct pdn_variant *variant, const struct pdn_position *position,
		     unsigned side)
{
	const struct pdn_board *const board = &variant->board;
	const struct pdn_bits empty = free_points(variant, position);

	if (in_hand(variant, position, side) > 0)
		return pdn_bits_any(empty);
	for (struct pdn_bits rest = position->side[side]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++) {
			const unsigned to = board->link[from][i].next;

			if (pdn_bits_has(empty, to) && may_step(variant, side, from, to))
				return true;
		}
	}
	return first_jumper(variant, position, side) != PDN_NO_POINT;
}

static bool has_too_few(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned side)
{
	return pdn_bits_count(position->side[side]) + in_hand(variant, position, side) <
	       variant->rules.leap.side[side].least_men;
}

static bool is_at_goal(const struct pdn_variant *variant, const struct pdn_position *position,
		       unsigned side)
{
	const struct pdn_leap_goal *const goal = &variant->rules.leap.side[side].goal;
	const struct pdn_bits held = pdn_bits_and(goal->points, position->side[side]);

	return pdn_bits_any(held) && (!goal->needs_all || pdn_bits_equal(held, goal->points));
}

/* Where a composed position meets an ending for both sides, it favours the one that moved last. */
static struct pdn_outcome ending_by_pieces(const struct pdn_variant *variant,
					   const struct pdn_position *position)
{
	const unsigned sides[] = {pdn_opponent(position->turn), position->turn};

	for (size_t i = 0; i < PDN_COUNT(sides); i++)
		if (has_too_few(variant, position, pdn_opponent(sides[i])))
			return pdn_too_few(pdn_opponent(sides[i]),
					   pdn_men_of(position, pdn_opponent(sides[i])));
	for (size_t i = 0; i < PDN_COUNT(sides); i++)
		if (is_at_goal(variant, position, sides[i]))
			return pdn_won(sides[i], PDN_GOAL);
	return pdn_going_on();
}

/* The outcome when the side to move cannot. If the game goes on, that side passes. */
static struct pdn_outcome ending_when_stuck(const struct pdn_variant *variant,
					    const struct pdn_position *position)
{
	const enum pdn_no_move rule = variant->rules.leap.side[position->turn].no_move.rule;

	if (rule != PDN_NO_MOVE_PASSES)
		return pdn_outcome_stuck(position, rule == PDN_NO_MOVE_WINS);
	return can_move(variant, position, pdn_opponent(position->turn))
		       ? pdn_going_on()
		       : pdn_drawn(PDN_BOTH_STUCK);
}

static struct pdn_outcome leap_outcome(const struct pdn_variant *variant,
				       const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = ending_by_pieces(variant, position);

	pdn_moves_clear(moves);
	return outcome.state != PDN_GOING_ON || can_move(variant, position, position->turn)
		       ? outcome
		       : ending_when_stuck(variant, position);
}

static void add_placements(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves)
{
	for (struct pdn_bits rest = free_points(variant, position); pdn_bits_any(rest);)
		pdn_moves_add(moves, pdn_plain_move(PDN_NO_POINT, pdn_bits_pop(&rest), 0));
}

static void add_steps(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	const struct pdn_board *const board = &variant->board;
	const struct pdn_bits empty = free_points(variant, position);
	const unsigned flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;

	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (unsigned i = 0; i < board->link_count[from]; i++) {
			const unsigned to = board->link[from][i].next;

			if (pdn_bits_has(empty, to) && may_step(variant, position->turn, from, to))
				pdn_moves_add(moves, pdn_plain_move(from, to, flags));
		}
	}
}

static void leap_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_moves *moves)
{
	const struct pdn_leap_settings *const rules = &variant->rules.leap;

	pdn_moves_clear(moves);
	if (ending_by_pieces(variant, position).state != PDN_GOING_ON)
		return;
	if (in_hand(variant, position, position->turn) > 0) {
		add_placements(variant, position, moves);
	} else {
		if (rules->side[position->turn].jumps != PDN_JUMPS_NEVER)
			pdn_leap_captures(variant, position, moves);
		if (moves->count == 0 || !rules->must_jump)
			add_steps(variant, position, moves);
	}
	if (moves->count == 0 && ending_when_stuck(variant, position).state == PDN_GOING_ON)
		pdn_moves_add(moves, pdn_pass_move());
}

static void leap_play(const struct pdn_variant *variant, struct pdn_position *position,
		      const struct pdn_move *move)
{
	const unsigned side = position->turn;

	(void)variant;
	position->turn = (uint8_t)pdn_opponent(side);
	if (pdn_move_is_pass(move))
		return;
	if (move->from == PDN_NO_POINT)
		position->hand[side]--;
	else
		pdn_position_clear(position, pdn_bits_or(move->taken, pdn_bit(move->from)));
	pdn_position_put(position, move->to, side, PDN_MAN);
}

/* Keeps the moves that take from least to most pieces, if there are any such. */
static void prefer_taking(struct pdn_moves *moves, unsigned least, unsigned most)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++) {
		const unsigned taken = pdn_bits_count(moves->move[i].taken);

		if (taken >= least && taken <= most)
			moves->move[count++] = moves->move[i];
	}
	if (count > 0)
		moves->count = count;
}

static void leap_match(const struct pdn_variant *variant, const struct pdn_position *position,
		       const struct pdn_path *path, struct pdn_moves *moves)
{
	if (path->count == 1) {
		pdn_match_by_listing(variant, position, path, moves);
		return;
	}
	leap_moves(variant, position, moves);
	pdn_moves_keep_between(moves, path->point[0], pdn_path_end(path));
	if (path->count > 2 && moves->count > 0 && !moves->overflow)
		pdn_leap_captures_through(variant, position, path, moves);
	/* Round a triangle, a chain can end where a step does. Only the sign tells them apart. */
	if (path->captures != 0 && pdn_capture_sign(variant) != '-')
		prefer_taking(moves, 1, PDN_PATH_MAX);
	/* A path that is the whole route of a move does not mean a longer one. */
	prefer_taking(moves, 0, path->count - 1U);
}

/*
 * Why a move is illegal, in the words that the rule file gives. A side's name may be plural, as in
 * "the goats", so the only verb that follows one is "must".
 */
static enum pdn_leap_jumps own_jumps(const struct pdn_move_check *check)
{
	return check->variant->rules.leap.side[check->position->turn].jumps;
}

static enum pdn_code reject_second_jump(const struct pdn_move_check *check)
{
	return pdn_reject_move(check, PDN_ONE_CAPTURE, "the %s may jump only once a move",
			       pdn_check_piece_word(check));
}

static enum pdn_code reject_route(const struct pdn_move_check *check, const char *over)
{
	return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE,
			       "no jump %salong the lines takes the %s that way to %s", over,
			       pdn_check_piece_word(check),
			       pdn_check_point_name(check, pdn_path_end(check->path)).text);
}

/* Follows the path while each leg is one jump, and rejects the first that is over no victim. */
static enum pdn_code reject_victims(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	const unsigned other = pdn_opponent(check->position->turn);
	struct pdn_bits victims = check->position->side[other];
	uint8_t over;

	for (unsigned i = 1; i < path->count; i++) {
		if (pdn_board_steps(&check->variant->board, path->point[i - 1], path->point[i],
				    &over) != 2)
			break;
		if (!pdn_bits_has(victims, over))
			return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE,
					       "there is no %s on %s to jump over",
					       pdn_words_differ(check->variant)
						       ? pdn_piece_word(check->variant, other)
						       : "opposing piece",
					       pdn_check_point_name(check, over).text);
		pdn_bits_remove(&victims, over);
	}
	return reject_route(check, "");
}

/* The first two points of the path are so many steps apart on a line; zero if on none. */
static enum pdn_code reject_jump(const struct pdn_move_check *check, unsigned steps)
{
	const struct pdn_path *const path = check->path;

	if (check->variant->rules.leap.is_hunt)
		return own_jumps(check) == PDN_JUMPS_ONCE && (path->count > 2 || steps != 2)
			       ? reject_second_jump(check)
			       : reject_route(check, "over hunters ");
	if (own_jumps(check) != PDN_JUMPS_ONCE)
		return reject_victims(check);
	if (path->count > 2 || path->point[0] == path->point[1] || (steps > 2 && steps % 2 == 0))
		return reject_second_jump(check);
	return steps == 0 ? pdn_reject_no_line(check, path->point[0], path->point[1])
			  : reject_victims(check);
}

static enum pdn_code demand_jump(const struct pdn_move_check *check)
{
	const struct pdn_position *const position = check->position;
	const unsigned jumper = first_jumper(check->variant, position, position->turn);

	if (pdn_men_of(position, position->turn) == 1)
		return pdn_reject_move(check, PDN_MUST_CAPTURE, "the %s must jump when it can",
				       pdn_check_piece_word(check));
	return pdn_reject_move(check, PDN_MUST_CAPTURE, "%s must jump, as the %s on %s can",
			       pdn_check_side_name(check), pdn_check_piece_word(check),
			       pdn_check_point_name(check, jumper).text);
}

/* The path starts on a piece of the side to move, and ends there or on a free point. */
static enum pdn_code reject_way(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	const unsigned side = check->position->turn;
	uint8_t first = 0;
	const unsigned steps =
		pdn_board_steps(&check->variant->board, path->point[0], path->point[1], &first);
	const bool over_piece = steps > 1 && pdn_bits_has(pdn_occupied(check->position), first);

	if (own_jumps(check) == PDN_JUMPS_NEVER) {
		if (over_piece || (path->captures != 0 && steps != 1))
			return pdn_reject_move(check, PDN_HUNTER_JUMP, "%s cannot jump",
					       pdn_a_piece(check->variant, side).text);
	} else if (path->captures != 0 && (steps != 1 || path->count > 2)) {
		return reject_jump(check, steps);
	}
	if (steps == 0)
		return pdn_reject_no_line(check, path->point[0], path->point[1]);
	if (steps > 1 || path->count > 2)
		return pdn_reject_move(check, PDN_OUT_OF_REACH,
				       "a step goes only to the next point");
	if (!may_step(check->variant, side, path->point[0], path->point[1]))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION, "%s may not step backwards",
				       pdn_a_piece(check->variant, side).text);
	return demand_jump(check);
}

/* The side to move has pieces in hand. */
static enum pdn_code reject_while_placing(const struct pdn_move_check *check)
{
	const struct pdn_position *const position = check->position;
	const struct pdn_path *const path = check->path;

	if (path->count == 1 && path->captures == 0)
		return pdn_check_target(check, path->point[0]);
	/* Most likely a move has been left out. */
	if (path->count > 1 &&
	    pdn_bits_has(position->side[pdn_opponent(position->turn)], path->point[0]))
		return pdn_check_origin(check);
	if (pdn_men_of(position, position->turn) == 1)
		return pdn_reject_move(check, PDN_MUST_PLACE, "the %s must be placed first",
				       pdn_check_piece_word(check));
	return pdn_reject_move(check, PDN_MUST_PLACE, "with %u in hand, %s must place one first",
			       position->hand[position->turn], pdn_check_side_name(check));
}

static enum pdn_code leap_explain(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;

	if (in_hand(check->variant, check->position, check->position->turn) > 0)
		return reject_while_placing(check);
	if (path->count == 1 && path->captures == 0 && pdn_opens_by_placing(check->variant))
		return pdn_reject_move(check, PDN_EMPTY_HAND, "with no %s in hand, %s must move",
				       pdn_check_piece_word(check), pdn_check_side_name(check));

	enum pdn_code code = pdn_check_origin(check);

	if (code == PDN_NOT_REJECTED && pdn_path_end(path) != path->point[0])
		code = pdn_check_target(check, pdn_path_end(path));
	return code != PDN_NOT_REJECTED ? code : reject_way(check);
}

static bool read_loses_with(const struct pdn_key *key, struct pdn_text value, void *field,
			    struct pdn_error *error)
{
	const bool none = pdn_text_is(value, "none");
	uint64_t number = 0;

	if (!none && !pdn_text_number(value, PDN_LINED_POINTS_MAX, &number))
		return pdn_fail(error, "%s takes a number from 0 to %d, or none", key->name,
				PDN_LINED_POINTS_MAX);
	*(uint16_t *)field = (uint16_t)(none ? 0 : number + 1);
	return true;
}

static void put_loses_with(struct pdn_buffer *out, const void *field)
{
	const unsigned least_men = *(const uint16_t *)field;

	if (least_men == 0)
		pdn_put_string(out, "none");
	else
		pdn_put_number(out, least_men - 1);
}

static bool read_goal(const struct pdn_key *key, struct pdn_text value, void *field,
		      struct pdn_error *error)
{
	struct pdn_leap_goal *const goal = field;
	const struct pdn_text word = pdn_text_word(&value);

	if (value.length == 0 ? !pdn_text_is(word, "none") : pdn_text_choice(word, "any|all") < 0)
		return pdn_fail(error, "%s takes any or all and then points, or none", key->name);
	goal->needs_all = pdn_text_is(word, "all");
	return pdn_read_point_list(value, &goal->names, error);
}

static void put_goal(struct pdn_buffer *out, const void *field)
{
	const struct pdn_leap_goal *const goal = field;

	if (goal->names.count == 0)
		pdn_put_string(out, "none");
	else
		pdn_put_string(out, goal->needs_all ? "all " : "any ");
	pdn_put_point_list(out, &goal->names);
}

static bool read_no_move(const struct pdn_key *key, struct pdn_text value, void *field,
			 struct pdn_error *error)
{
	if (pdn_text_choice(value, "loses|passes") < 0)
		return pdn_fail(error, "%s cannot be '%.*s'; it takes loses|passes", key->name,
				PDN_SHOW(pdn_text_clip(value, 40)));
	*(struct pdn_leap_no_move *)field = (struct pdn_leap_no_move){
		.given = true,
		.rule = pdn_text_is(value, "loses") ? PDN_NO_MOVE_LOSES : PDN_NO_MOVE_PASSES};
	return true;
}

static void put_no_move(struct pdn_buffer *out, const void *field)
{
	const struct pdn_leap_no_move *const no_move = field;

	if (no_move->given)
		pdn_put_string(out, no_move->rule == PDN_NO_MOVE_LOSES ? "loses" : "passes");
}

#define KEYS_OF_SIDE(colour, index)                                                                \
	PDN_CHOICE(colour "-steps", rules.leap.side[index].not_back, "any|not-back"),              \
		PDN_CHOICE(colour "-jumps", rules.leap.side[index].jumps, "no|once|chain"),        \
		PDN_OWN_SYNTAX(colour "-loses-with", rules.leap.side[index].least_men,             \
			       read_loses_with, put_loses_with),                                   \
		PDN_OWN_SYNTAX(colour "-goal", rules.leap.side[index].goal, read_goal, put_goal),  \
		PDN_OWN_SYNTAX(colour "-no-move", rules.leap.side[index].no_move, read_no_move,    \
			       put_no_move)

static const struct pdn_key leap_keys[] = {
	KEYS_OF_SIDE("white", PDN_WHITE),
	KEYS_OF_SIDE("black", PDN_BLACK),
	PDN_SWITCH("must-jump", rules.leap.must_jump),
	{0},
};

static const struct pdn_key hunt_keys[] = {
	PDN_SWITCH("chained-jumps", rules.leap.hunt.chained_jumps),
	PDN_SWITCH("must-jump", rules.leap.must_jump),
	PDN_SWITCH("hunters-retreat", rules.leap.hunt.hunters_retreat),
	PDN_NUMBER("hare-wins-at", rules.leap.hunt.hare_wins_at, 23),
	{0},
};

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
		variant->most_taken[side] = rules->jumps == PDN_JUMPS_IN_CHAINS
						    ? PDN_NO_LIMIT
						    : rules->jumps == PDN_JUMPS_ONCE;
		variant->has_passes |= rules->no_move.rule == PDN_NO_MOVE_PASSES;
		if (!pdn_find_points(&variant->board, &rules->goal.names, goal_keys[side],
				     &rules->goal.points, error))
			return false;
		variant->aim[side] = rules->goal.points;
		variant->when_stuck[side] = rules->no_move.rule;
	}
	variant->board.marked = pdn_bits_or(variant->rules.leap.side[PDN_WHITE].goal.points,
					    variant->rules.leap.side[PDN_BLACK].goal.points);
	return true;
}

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	return make_tables(variant, error) &&
	       (!variant->start_implied ||
		pdn_fail(error, "a game of the leap family needs a start or an arrangement"));
}

static bool keeps_steps(const struct pdn_variant *variant, const struct pdn_symmetry *symmetry,
			unsigned side)
{
	const struct pdn_board *const board = &variant->board;

	for (unsigned from = 0; from < board->point_count; from++) {
		for (unsigned i = 0; i < board->link_count[from]; i++) {
			const unsigned to = board->link[from][i].next;

			if (may_step(variant, side, from, to) !=
			    may_step(variant, side ^ symmetry->swaps_colours, symmetry->image[from],
				     symmetry->image[to]))
				return false;
		}
	}
	return true;
}

static bool respects(const struct pdn_variant *variant, const struct pdn_symmetry *symmetry)
{
	const struct pdn_leap_side *const white = &variant->rules.leap.side[PDN_WHITE];
	const struct pdn_leap_side *const black = &variant->rules.leap.side[PDN_BLACK];
	const bool alike = white->jumps == black->jumps && white->least_men == black->least_men &&
			   white->no_move.rule == black->no_move.rule &&
			   white->goal.needs_all == black->goal.needs_all;

	return (alike || !symmetry->swaps_colours) &&
	       pdn_keeps_sets(symmetry, white->goal.points, black->goal.points) &&
	       keeps_steps(variant, symmetry, PDN_WHITE) &&
	       keeps_steps(variant, symmetry, PDN_BLACK);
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
	.keys = leap_keys,
	.defaults = "board 5x5\nnotation algebraic\n",
	.on_lines = true,
	.prepare = prepare,
	.moves = leap_moves,
	.play = leap_play,
	.match = leap_match,
	.explain = leap_explain,
	.route = pdn_leap_route,
	.outcome = leap_outcome,
	.respects = respects,
	.check = check,
	.read_field = read_field,
};

static bool prepare_hunt(struct pdn_variant *variant, struct pdn_error *error)
{
	struct pdn_leap_settings *const rules = &variant->rules.leap;

	rules->is_hunt = true;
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
	.keys = hunt_keys,
	.defaults = "board 5x5\nnotation algebraic\nfirst black\nchained-jumps yes\n"
		    "hunters-retreat yes\nhare-wins-at 9\nwhite-piece hunter\nblack-piece hare\n",
	.on_lines = true,
	.prepare = prepare_hunt,
	.moves = leap_moves,
	.play = leap_play,
	.match = leap_match,
	.explain = leap_explain,
	.route = pdn_leap_route,
	.outcome = leap_outcome,
	.respects = respects,
	.check = check_hunt,
};
