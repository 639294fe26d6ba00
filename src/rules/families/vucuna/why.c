#include "rules/families/vucuna/why.h"

#include "rules/explain.h"
#include "rules/families/vucuna/move.h"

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

	if (!pdn_vucuna_may_enter(check->variant, position->turn, piece, leg->to))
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
	const unsigned reach = pdn_vucuna_reach(check->variant, check->position, from);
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
static enum pdn_code object_second_leg(const struct pdn_move_check *check)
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
	pdn_vucuna_play_leg(check->variant, &between, &first);
	later.position = &between;

	const enum pdn_code code = check_leg(&later, path->point[1], path->point[2]);

	return code != PDN_NOT_REJECTED
		       ? code
		       : pdn_reject_move(check, PDN_SECOND_LEG, "the second leg is not allowed");
}

enum pdn_code pdn_vucuna_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why)
{
	const struct pdn_move_check check = {variant, position, path, why};
	enum pdn_code code = pdn_check_origin(&check);

	if (code != PDN_NOT_REJECTED)
		return code;
	if (pdn_piece_at(position, path->point[0]) == PDN_LOOSE_CROWN_PIECE)
		return pdn_reject_move(&check, PDN_LOOSE_CROWN, "a loose crown cannot move");
	code = check_leg(&check, path->point[0], path->point[1]);
	return code != PDN_NOT_REJECTED ? code : object_second_leg(&check);
}
