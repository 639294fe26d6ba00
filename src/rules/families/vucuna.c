/*
 * Vucuna and Buxuna, which are played on all the diagonals of 9x9 squares. Green is Black, and
 * plays from the low ranks; a leader is a king. A move is one leg: a step, a slide or a single
 * attack, by jumping or by displacing. Where leaders move twice, each first leg is played on a copy
 * of the position to list the second legs.
 *
 * The file has the moves, then the reasons why a move is illegal, then the board.
 */

#include "rules/explain.h"
#include "rules/rulefile/key.h"
#include "rules/symmetry.h"

/* A side's men and kings, without its loose crowns. */
static struct pdn_bits pieces_of(const struct pdn_position *position, unsigned side)
{
	return pdn_bits_minus(position->side[side],
			      pdn_bits_minus(position->special, position->kings));
}

/* How many squares a piece may go along a free diagonal, or look along one for a victim. */
static unsigned reach_of(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;

	if (pdn_bits_has(position->kings, from))
		return PDN_SIZE_MAX;
	return from == rules->centre && rules->centre_double_step ? 2 : 1;
}

/* Whether a piece of the side to move may stand on a square, as far as the rim goes. */
static bool may_enter(const struct pdn_variant *variant, unsigned side, enum pdn_piece piece,
		      unsigned point)
{
	return (piece & PDN_KING) || !pdn_bits_has(variant->board.rim, point) ||
	       pdn_bits_has(variant->rules.vucuna.far_corners[side], point);
}

static void add_leg(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_move leg, struct pdn_moves *moves)
{
	const enum pdn_piece piece = pdn_piece_at(position, leg.from);

	if (!may_enter(variant, position->turn, piece, leg.to))
		return;
	if (piece == PDN_MAN && pdn_bits_has(variant->board.rim, leg.to))
		leg.flags = PDN_MOVE_CROWNS;
	if (leg.flags == 0 && !pdn_bits_any(leg.taken))
		leg.flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
	pdn_moves_add(moves, leg);
}

static void add_attacks(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned from, unsigned victim, unsigned direction, struct pdn_moves *moves)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;
	struct pdn_move leg = pdn_plain_move(from, victim, 0);

	leg.taken = pdn_bit(victim);
	if (rules->displaces) {
		if (pdn_piece_at(position, from) != PDN_RIDDEN_KING ||
		    !pdn_bits_has(position->kings, victim))
			add_leg(variant, position, leg, moves);
		return;
	}
	do {
		leg.to = variant->board.next[leg.to][direction];
		if (leg.to == PDN_NO_POINT || pdn_bits_has(pdn_occupied(position), leg.to))
			return;
		add_leg(variant, position, leg, moves);
	} while (pdn_bits_has(position->kings, from) && !rules->lands_directly);
}

/* The moves of one leg by one piece. */
static void add_legs(const struct pdn_variant *variant, const struct pdn_position *position,
		     unsigned from, struct pdn_moves *moves)
{
	const struct pdn_bits occupied = pdn_occupied(position);
	const unsigned side = position->turn;

	for (unsigned d = PDN_NORTH_EAST; d < PDN_NORTH; d++) {
		unsigned reach = reach_of(variant, position, from);
		unsigned to = variant->board.next[from][d];

		for (; reach > 0 && to != PDN_NO_POINT && !pdn_bits_has(occupied, to); reach--) {
			add_leg(variant, position, pdn_plain_move(from, to, 0), moves);
			to = variant->board.next[to][d];
		}
		if (reach == 0 || to == PDN_NO_POINT)
			continue;
		if (pdn_bits_has(pieces_of(position, pdn_opponent(side)), to))
			add_attacks(variant, position, from, to, d, moves);
		else if (pdn_bits_has(position->side[side], to) &&
			 pdn_piece_at(position, to) == PDN_LOOSE_CROWN_PIECE &&
			 pdn_piece_at(position, from) == PDN_MAN)
			add_leg(variant, position, pdn_plain_move(from, to, PDN_MOVE_CROWNS),
				moves);
	}
}

/* Plays a move of one leg, and leaves the turn where it is. */
static void play_leg(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *leg)
{
	const bool onto_leader = variant->rules.vucuna.riders &&
				 pdn_bits_has(leg->taken, leg->to) &&
				 pdn_bits_has(position->kings, leg->to);
	enum pdn_piece piece = pdn_piece_at(position, leg->from);

	pdn_position_clear(position, pdn_bit(leg->from));
	if (onto_leader && pdn_piece_at(position, leg->to) == PDN_KING) {
		pdn_bits_add(&position->special, leg->to);
		return;
	}
	if (onto_leader || (leg->flags & PDN_MOVE_CROWNS))
		piece = PDN_KING;
	pdn_position_clear(position, pdn_bits_or(leg->taken, pdn_bit(leg->to)));
	pdn_position_put(position, leg->to, position->turn, piece);
}

static void vucuna_play(const struct pdn_variant *variant, struct pdn_position *position,
			const struct pdn_move *move)
{
	struct pdn_move last = *move;

	if (move->via != PDN_NO_POINT) {
		struct pdn_move first = pdn_plain_move(move->from, move->via, 0);

		first.taken = pdn_bits_and(move->taken, pdn_bit(move->via));
		play_leg(variant, position, &first);
		last.from = move->via;
		pdn_bits_remove(&last.taken, move->via);
	}
	play_leg(variant, position, &last);
	position->turn = (uint8_t)pdn_opponent(position->turn);
}

static void add_second_legs(const struct pdn_variant *variant, const struct pdn_position *position,
			    struct pdn_move first, struct pdn_moves *moves)
{
	struct pdn_position between = *position;
	size_t i = moves->count;

	if (!pdn_bits_has(position->kings, first.from) ||
	    pdn_bits_any(pdn_bits_and(first.taken, position->kings)))
		return;
	play_leg(variant, &between, &first);
	add_legs(variant, &between, first.to, moves);
	for (; i < moves->count; i++) {
		struct pdn_move *const move = &moves->move[i];

		move->from = first.from;
		move->via = first.to;
		move->taken = pdn_bits_or(move->taken, first.taken);
		move->flags &= first.flags;
	}
}

/* The endings that come before the lack of a move. */
static struct pdn_outcome judge_pieces(const struct pdn_variant *variant,
				       const struct pdn_position *position)
{
	const struct pdn_bits pieces[2] = {pieces_of(position, PDN_WHITE),
					   pieces_of(position, PDN_BLACK)};
	const struct pdn_bits royal = pdn_bits_or(position->kings, position->special);
	const struct pdn_bits dark = variant->board.dark;
	const struct pdn_bits light = pdn_bits_minus(variant->board.points, dark);

	for (unsigned i = 0; i < 2; i++) {
		const unsigned side = position->turn ^ i;

		if (!pdn_bits_any(pieces[side]))
			return pdn_stuck(side, pdn_no_move_wins(variant), PDN_NO_PIECES);
		if (variant->rules.vucuna.needs_king &&
		    !pdn_bits_any(pdn_bits_and(position->side[side], royal)))
			return pdn_won(pdn_opponent(side), PDN_NO_KINGS);
	}
	if (!(pdn_bits_within(pieces[0], dark) && pdn_bits_within(pieces[1], light)) &&
	    !(pdn_bits_within(pieces[1], dark) && pdn_bits_within(pieces[0], light)))
		return pdn_going_on();

	const unsigned white = pdn_bits_count(pieces[PDN_WHITE]);
	const unsigned black = pdn_bits_count(pieces[PDN_BLACK]);

	if (white == black)
		return pdn_drawn(PDN_SEPARATED);
	return pdn_won(white > black ? PDN_WHITE : PDN_BLACK, PDN_SEPARATED);
}

static void vucuna_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			 struct pdn_moves *moves)
{
	pdn_moves_clear(moves);
	if (judge_pieces(variant, position).state != PDN_GOING_ON)
		return;
	for (struct pdn_bits rest = pieces_of(position, position->turn); pdn_bits_any(rest);)
		add_legs(variant, position, pdn_bits_pop(&rest), moves);

	const size_t firsts = variant->rules.vucuna.double_move ? moves->count : 0;

	for (size_t i = 0; i < firsts; i++)
		add_second_legs(variant, position, moves->move[i], moves);
}

static struct pdn_outcome vucuna_outcome(const struct pdn_variant *variant,
					 const struct pdn_position *position,
					 struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = judge_pieces(variant, position);

	if (outcome.state != PDN_GOING_ON)
		return outcome;
	vucuna_moves(variant, position, moves);
	return moves->count > 0 ? outcome : pdn_outcome_stuck(position, pdn_no_move_wins(variant));
}

/* A piece that has become a rider is out of reach, and so safe. */
static bool is_safe(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_move *move)
{
	struct pdn_position after = *position;
	struct pdn_moves replies;

	vucuna_play(variant, &after, move);
	vucuna_moves(variant, &after, &replies);
	for (size_t i = 0; i < replies.count; i++)
		if (pdn_bits_has(replies.move[i].taken, move->to))
			return false;
	return true;
}

static struct pdn_outcome vucuna_claim(const struct pdn_variant *variant,
				       const struct pdn_position *position, struct pdn_moves *moves)
{
	if (!variant->rules.vucuna.safe_move_claim)
		return pdn_going_on();
	vucuna_moves(variant, position, moves);
	for (size_t i = 0; i < moves->count; i++)
		if (is_safe(variant, position, &moves->move[i]))
			return pdn_going_on();
	return moves->count > 0 ? pdn_won(pdn_opponent(position->turn), PDN_NO_SAFE_MOVE)
				: pdn_going_on();
}

/* Why a Vucuna or Buxuna move is illegal. */

/* One leg, and the first pieces that stand between its ends. */
struct leg {
	unsigned from;
	unsigned to;
	unsigned steps;
	unsigned obstacles;
	unsigned obstacle[2];
	unsigned distance; /* of the first obstacle */
};

static struct leg trace_leg(const struct pdn_move_check *check, unsigned from, unsigned to)
{
	const struct pdn_board *const board = &check->variant->board;
	enum pdn_direction direction = PDN_NORTH_EAST;
	struct leg leg = {.from = from, .to = to};

	leg.steps = pdn_board_way(board, from, to, &direction);
	for (unsigned step = 1; step < leg.steps && leg.obstacles < 2; step++) {
		from = board->next[from][direction];
		if (!pdn_bits_has(pdn_occupied(check->position), from))
			continue;
		if (leg.obstacles == 0)
			leg.distance = step;
		leg.obstacle[leg.obstacles++] = from;
	}
	return leg;
}

static enum pdn_code check_obstacles(const struct pdn_move_check *check, const struct leg *leg)
{
	const struct pdn_position *const position = check->position;

	for (unsigned i = 0; i < leg->obstacles; i++) {
		const struct pdn_name name = pdn_check_point_name(check, leg->obstacle[i]);

		if (pdn_piece_at(position, leg->obstacle[i]) == PDN_LOOSE_CROWN_PIECE)
			return pdn_reject_move(
				check, PDN_LOOSE_CROWN,
				"the loose crown on %s can be neither passed nor taken", name.text);
		if (check->variant->rules.vucuna.displaces ||
		    pdn_bits_has(position->side[position->turn], leg->obstacle[i]))
			return pdn_reject_move(check, PDN_PATH_BLOCKED,
					       "the piece on %s is in the way", name.text);
	}
	if (leg->obstacles > 1)
		return pdn_reject_move(check, PDN_ONE_CAPTURE,
				       "only one capture is allowed in a move");
	return PDN_NOT_REJECTED;
}

static enum pdn_code check_landing(const struct pdn_move_check *check, const struct leg *leg)
{
	const struct pdn_position *const position = check->position;
	const enum pdn_piece piece = pdn_piece_at(position, leg->from);
	const bool own = pdn_bits_has(position->side[position->turn], leg->to);

	if (!may_enter(check->variant, position->turn, piece, leg->to))
		return pdn_reject_move(
			check, PDN_RIM,
			"a man may not enter the rim, except at the opponent's corners");
	if (pdn_piece_at(position, leg->to) == PDN_LOOSE_CROWN_PIECE) {
		if (own && piece == PDN_MAN && leg->obstacles == 0)
			return PDN_NOT_REJECTED;
		return pdn_reject_move(
			check, PDN_LOOSE_CROWN,
			"only a plain move by a man of its own colour may end on the loose "
			"crown on %s",
			pdn_check_point_name(check, leg->to).text);
	}
	if (own || !check->variant->rules.vucuna.displaces)
		return pdn_check_target(check, leg->to);
	if (piece == PDN_RIDDEN_KING && pdn_bits_has(position->kings, leg->to))
		return pdn_reject_move(check, PDN_RIDDEN_LEADER,
				       "a ridden leader may not attack a leader");
	return PDN_NOT_REJECTED;
}

static enum pdn_code check_leg(const struct pdn_move_check *check, unsigned from, unsigned to)
{
	const struct leg leg = trace_leg(check, from, to);
	const unsigned reach = reach_of(check->variant, check->position, from);
	const bool lands_far = pdn_bits_has(check->position->kings, from) &&
			       !check->variant->rules.vucuna.lands_directly;

	if (leg.steps == 0)
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s and %s are not on one diagonal",
				       pdn_check_point_name(check, from).text,
				       pdn_check_point_name(check, to).text);

	enum pdn_code code = check_landing(check, &leg);

	if (code == PDN_NOT_REJECTED)
		code = check_obstacles(check, &leg);
	if (code != PDN_NOT_REJECTED)
		return code;
	if (leg.obstacles == 0 && leg.steps == reach + 1 && check->path->captures != 0 &&
	    !check->variant->rules.vucuna.displaces)
		return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "there is nothing to capture");
	if ((leg.obstacles > 0 ? leg.distance : leg.steps) > reach)
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "a man on %s reaches only %s",
				       pdn_check_point_name(check, from).text,
				       reach == 1 ? "the next square" : "two squares");
	if (leg.obstacles > 0 && !lands_far && leg.steps > leg.distance + 1)
		return pdn_reject_move(check, PDN_OUT_OF_REACH,
				       "the piece must land right behind the one that it takes");
	return PDN_NOT_REJECTED;
}

/* The first leg is in order, so the mistake lies in what follows it. */
static enum pdn_code reject_second_leg(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	struct pdn_position between = *check->position;
	struct pdn_move first = pdn_plain_move(path->point[0], path->point[1], 0);
	struct pdn_move_check later = *check;

	if (!check->variant->rules.vucuna.double_move)
		return path->captures != 0
			       ? pdn_reject_move(check, PDN_ONE_CAPTURE,
						 "only one capture is allowed in a move, "
						 "and it ends the move")
			       : pdn_reject_move(check, PDN_SECOND_LEG,
						 "a piece moves only once a turn");
	if (!pdn_bits_has(between.kings, first.from))
		return pdn_reject_move(
			check, PDN_SECOND_LEG,
			"only a piece that begins the turn as a leader may move twice");
	if (pdn_bits_has(between.kings, first.to))
		return pdn_reject_move(check, PDN_SECOND_LEG,
				       "an attack on a leader ends the move");
	if (path->count != 3)
		return pdn_reject_move(check, PDN_SECOND_LEG,
				       "a leader moves at most twice a turn");
	first.taken = pdn_bits_and(pdn_occupied(&between), pdn_bit(first.to));
	play_leg(check->variant, &between, &first);
	later.position = &between;

	const enum pdn_code code = check_leg(&later, path->point[1], path->point[2]);

	return code != PDN_NOT_REJECTED
		       ? code
		       : pdn_reject_move(check, PDN_SECOND_LEG, "the second leg is not allowed");
}

static enum pdn_code vucuna_explain(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	enum pdn_code code = pdn_check_origin(check);

	if (code != PDN_NOT_REJECTED)
		return code;
	if (pdn_piece_at(check->position, path->point[0]) == PDN_LOOSE_CROWN_PIECE)
		return pdn_reject_move(check, PDN_LOOSE_CROWN, "a loose crown cannot move");
	code = check_leg(check, path->point[0], path->point[1]);
	return code != PDN_NOT_REJECTED ? code : reject_second_leg(check);
}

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
		variant->kings_only[side] = board->rim;
		variant->aim[side] = pdn_bits_and(board->rim, rules->far_corners[side]);
		variant->most_taken[side] = rules->double_move ? 2 : 1;
	}
	variant->king_worth = 300;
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

/* Only the corners at which men are crowned tell one edge of the board from another. */
static bool respects(const struct pdn_variant *variant, const struct pdn_symmetry *symmetry)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;

	return !rules->rim || pdn_keeps_sets(symmetry, rules->far_corners[PDN_WHITE],
					     rules->far_corners[PDN_BLACK]);
}

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	const struct pdn_bits men = pdn_bits_minus(pdn_occupied(position), position->kings);
	const struct pdn_bits on_rim = pdn_bits_and(men, variant->board.rim);

	(void)warning;
	return !pdn_bits_any(on_rim) ||
	       pdn_fail(error, "the man on %s stands on the rim, where only leaders go",
			pdn_point_name(variant, variant->notation, pdn_bits_first(on_rim)).text);
}

const struct pdn_family pdn_vucuna = {
	.name = "vucuna",
	.keys = keys,
	.defaults = "board 9x9\nnotation algebraic\nfirst black\ncentre-double-step yes\n",
	.prepare = prepare,
	.moves = vucuna_moves,
	.play = vucuna_play,
	.match = pdn_match_by_listing,
	.explain = vucuna_explain,
	.outcome = vucuna_outcome,
	.claim = vucuna_claim,
	.respects = respects,
	.check = check,
};
