/* Why a Vucuna or Buxuna move is illegal. */
#include "rules/explain.h"
#include "rules/families/vucuna/vucuna.h"

/* One leg, and the first pieces that stand between its ends. */
struct leg {
	unsigned from;
	unsigned to;
	unsigned steps;
	unsigned obstacles;
	unsigned obstacle[2];
	unsigned distance; /* of the first obstacle */
};

static struct leg survey(const struct pdn_inquiry *inquiry, unsigned from, unsigned to)
{
	const struct pdn_board *const board = &inquiry->variant->board;
	enum pdn_direction direction = PDN_NORTH_EAST;
	struct leg leg = {.from = from, .to = to};

	leg.steps = pdn_board_way(board, from, to, &direction);
	for (unsigned step = 1; step < leg.steps && leg.obstacles < 2; step++) {
		from = board->next[from][direction];
		if (!pdn_bits_has(pdn_occupied(inquiry->position), from))
			continue;
		if (leg.obstacles == 0)
			leg.distance = step;
		leg.obstacle[leg.obstacles++] = from;
	}
	return leg;
}

static enum pdn_code question_obstacles(const struct pdn_inquiry *inquiry, const struct leg *leg)
{
	const struct pdn_position *const position = inquiry->position;

	for (unsigned i = 0; i < leg->obstacles; i++) {
		const struct pdn_name name = pdn_inquiry_name(inquiry, leg->obstacle[i]);

		if (pdn_piece_at(position, leg->obstacle[i]) == PDN_LOOSE_CROWN_PIECE)
			return pdn_object(inquiry, PDN_LOOSE_CROWN,
					  "the loose crown on %s can be neither passed nor taken",
					  name.text);
		if (inquiry->variant->rules.vucuna.displaces ||
		    pdn_bits_has(position->side[position->turn], leg->obstacle[i]))
			return pdn_object(inquiry, PDN_PATH_BLOCKED,
					  "the piece on %s is in the way", name.text);
	}
	if (leg->obstacles > 1)
		return pdn_object(inquiry, PDN_ONE_CAPTURE,
				  "only one capture is allowed in a move");
	return PDN_NO_OBJECTION;
}

static enum pdn_code question_landing(const struct pdn_inquiry *inquiry, const struct leg *leg)
{
	const struct pdn_position *const position = inquiry->position;
	const enum pdn_piece piece = pdn_piece_at(position, leg->from);
	const bool own = pdn_bits_has(position->side[position->turn], leg->to);

	if (!pdn_vucuna_may_enter(inquiry->variant, position->turn, piece, leg->to))
		return pdn_object(inquiry, PDN_RIM,
				  "a man may not enter the rim, except at the opponent's corners");
	if (pdn_piece_at(position, leg->to) == PDN_LOOSE_CROWN_PIECE) {
		if (own && piece == PDN_MAN && leg->obstacles == 0)
			return PDN_NO_OBJECTION;
		return pdn_object(
			inquiry, PDN_LOOSE_CROWN,
			"only a plain move by a man of its own colour may end on the loose "
			"crown on %s",
			pdn_inquiry_name(inquiry, leg->to).text);
	}
	if (own || !inquiry->variant->rules.vucuna.displaces)
		return pdn_question_target(inquiry, leg->to);
	if (piece == PDN_RIDDEN_KING && pdn_bits_has(position->kings, leg->to))
		return pdn_object(inquiry, PDN_RIDDEN_LEADER,
				  "a ridden leader may not attack a leader");
	return PDN_NO_OBJECTION;
}

static enum pdn_code question_leg(const struct pdn_inquiry *inquiry, unsigned from, unsigned to)
{
	const struct leg leg = survey(inquiry, from, to);
	const unsigned reach = pdn_vucuna_reach(inquiry->variant, inquiry->position, from);
	const bool lands_far = pdn_bits_has(inquiry->position->kings, from) &&
			       !inquiry->variant->rules.vucuna.lands_directly;

	if (leg.steps == 0)
		return pdn_object(inquiry, PDN_OUT_OF_REACH, "%s and %s are not on one diagonal",
				  pdn_inquiry_name(inquiry, from).text,
				  pdn_inquiry_name(inquiry, to).text);

	enum pdn_code code = question_landing(inquiry, &leg);

	if (code == PDN_NO_OBJECTION)
		code = question_obstacles(inquiry, &leg);
	if (code != PDN_NO_OBJECTION)
		return code;
	if (leg.obstacles == 0 && leg.steps == reach + 1 && inquiry->path->captures != 0 &&
	    !inquiry->variant->rules.vucuna.displaces)
		return pdn_object(inquiry, PDN_NO_SUCH_CAPTURE, "there is nothing to capture");
	if ((leg.obstacles > 0 ? leg.distance : leg.steps) > reach)
		return pdn_object(inquiry, PDN_OUT_OF_REACH, "a man on %s reaches only %s",
				  pdn_inquiry_name(inquiry, from).text,
				  reach == 1 ? "the next square" : "two squares");
	if (leg.obstacles > 0 && !lands_far && leg.steps > leg.distance + 1)
		return pdn_object(inquiry, PDN_OUT_OF_REACH,
				  "the piece must land right behind the one that it takes");
	return PDN_NO_OBJECTION;
}

/* The first leg is in order, so the fault lies in what follows it. */
static enum pdn_code object_second_leg(const struct pdn_inquiry *inquiry)
{
	const struct pdn_path *const path = inquiry->path;
	struct pdn_position between = *inquiry->position;
	struct pdn_move first = pdn_plain_move(path->point[0], path->point[1], 0);
	struct pdn_inquiry later = *inquiry;

	if (!inquiry->variant->rules.vucuna.double_move)
		return path->captures != 0 ? pdn_object(inquiry, PDN_ONE_CAPTURE,
							"only one capture is allowed in a move, "
							"and it ends the move")
					   : pdn_object(inquiry, PDN_SECOND_LEG,
							"a piece moves only once a turn");
	if (!pdn_bits_has(between.kings, first.from))
		return pdn_object(inquiry, PDN_SECOND_LEG,
				  "only a piece that begins the turn as a leader may move twice");
	if (pdn_bits_has(between.kings, first.to))
		return pdn_object(inquiry, PDN_SECOND_LEG, "an attack on a leader ends the move");
	if (path->count != 3)
		return pdn_object(inquiry, PDN_SECOND_LEG, "a leader moves at most twice a turn");
	first.taken = pdn_bits_and(pdn_occupied(&between), pdn_bit(first.to));
	pdn_vucuna_play_leg(inquiry->variant, &between, &first);
	later.position = &between;

	const enum pdn_code code = question_leg(&later, path->point[1], path->point[2]);

	return code != PDN_NO_OBJECTION
		       ? code
		       : pdn_object(inquiry, PDN_SECOND_LEG, "the second leg is not allowed");
}

enum pdn_code pdn_vucuna_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why)
{
	const struct pdn_inquiry inquiry = {variant, position, path, why};
	enum pdn_code code = pdn_question_origin(&inquiry);

	if (code != PDN_NO_OBJECTION)
		return code;
	if (pdn_piece_at(position, path->point[0]) == PDN_LOOSE_CROWN_PIECE)
		return pdn_object(&inquiry, PDN_LOOSE_CROWN, "a loose crown cannot move");
	code = question_leg(&inquiry, path->point[0], path->point[1]);
	return code != PDN_NO_OBJECTION ? code : object_second_leg(&inquiry);
}
