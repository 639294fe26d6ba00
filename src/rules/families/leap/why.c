/* A side's name may be plural, as in "the goats", so the only verb that follows one is "must". */
#include "rules/families/leap/why.h"

#include "rules/families/leap/move.h"
#include "rules/lines.h"
#include "rules/piece.h"
#include "rules/play.h"

/* Says why a jump, or a chain of them, cannot be made. Its ends are so many steps apart. */
typedef enum pdn_code jump_objector(const struct pdn_move_check *check, unsigned steps);

static const char *own_word(const struct pdn_move_check *check)
{
	return pdn_piece_word(check->variant, check->position->turn);
}

static enum pdn_leap_jumps own_jumps(const struct pdn_move_check *check)
{
	return check->variant->rules.leap.side[check->position->turn].jumps;
}

static enum pdn_code object_no_line(const struct pdn_move_check *check, unsigned from, unsigned to)
{
	return pdn_reject_move(check, PDN_NO_LINE, "there is no line between %s and %s",
			       pdn_check_point_name(check, from).text,
			       pdn_check_point_name(check, to).text);
}

static enum pdn_code object_second_jump(const struct pdn_move_check *check)
{
	return pdn_reject_move(check, PDN_ONE_CAPTURE, "the %s may jump only once a move",
			       own_word(check));
}

static enum pdn_code object_route(const struct pdn_move_check *check, const char *over)
{
	return pdn_reject_move(
		check, PDN_NO_SUCH_CAPTURE, "no jump %salong the lines takes the %s that way to %s",
		over, own_word(check), pdn_check_point_name(check, pdn_path_end(check->path)).text);
}

static enum pdn_code object_jump_in_hunt(const struct pdn_move_check *check, unsigned steps)
{
	if (own_jumps(check) == PDN_JUMPS_ONCE && (check->path->count > 2 || steps != 2))
		return object_second_jump(check);
	return object_route(check, "over hunters ");
}

/* Follows the path for as long as each leg is one jump, and objects to what it is over. */
static enum pdn_code object_victims(const struct pdn_move_check *check)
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
	return object_route(check, "");
}

static enum pdn_code object_jump(const struct pdn_move_check *check, unsigned steps)
{
	const struct pdn_path *const path = check->path;

	if (own_jumps(check) != PDN_JUMPS_ONCE)
		return object_victims(check);
	if (path->count > 2 || path->point[0] == path->point[1] || (steps > 2 && steps % 2 == 0))
		return object_second_jump(check);
	return steps == 0 ? object_no_line(check, path->point[0], path->point[1])
			  : object_victims(check);
}

static enum pdn_code demand_jump(const struct pdn_move_check *check)
{
	const struct pdn_position *const position = check->position;
	const unsigned jumper = pdn_leap_jumper(check->variant, position, position->turn);

	if (pdn_men_of(position, position->turn) == 1)
		return pdn_reject_move(check, PDN_MUST_CAPTURE, "the %s must jump when it can",
				       own_word(check));
	return pdn_reject_move(check, PDN_MUST_CAPTURE, "%s must jump, as the %s on %s can",
			       pdn_check_side_name(check), own_word(check),
			       pdn_check_point_name(check, jumper).text);
}

/* The path starts on a piece of the side to move, and ends there or on a free point. */
static enum pdn_code object_way(const struct pdn_move_check *check, jump_objector *object)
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
		return object(check, steps);
	}
	if (steps == 0)
		return object_no_line(check, path->point[0], path->point[1]);
	if (steps > 1 || path->count > 2)
		return pdn_reject_move(check, PDN_OUT_OF_REACH,
				       "a step goes only to the next point");
	if (!pdn_leap_may_step(check->variant, side, path->point[0], path->point[1]))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION, "%s may not step backwards",
				       pdn_a_piece(check->variant, side).text);
	return demand_jump(check);
}

static enum pdn_code object_move(const struct pdn_move_check *check, jump_objector *object)
{
	const struct pdn_path *const path = check->path;
	enum pdn_code code = pdn_check_origin(check);

	if (code == PDN_NOT_REJECTED && pdn_path_end(path) != path->point[0])
		code = pdn_check_target(check, pdn_path_end(path));
	return code != PDN_NOT_REJECTED ? code : object_way(check, object);
}

/* The side to move has pieces in hand. */
static enum pdn_code object_while_placing(const struct pdn_move_check *check)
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
				       own_word(check));
	return pdn_reject_move(check, PDN_MUST_PLACE, "with %u in hand, %s must place one first",
			       position->hand[position->turn], pdn_check_side_name(check));
}

enum pdn_code pdn_leap_explain(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why)
{
	const struct pdn_move_check check = {variant, position, path, why};

	if (position->hand[position->turn] > 0)
		return object_while_placing(&check);
	if (path->count == 1 && path->captures == 0 && pdn_opens_by_placing(variant))
		return pdn_reject_move(&check, PDN_EMPTY_HAND, "with no %s in hand, %s must move",
				       own_word(&check), pdn_check_side_name(&check));
	return object_move(&check, object_jump);
}

enum pdn_code pdn_hunt_explain(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why)
{
	return object_move(&(struct pdn_move_check){variant, position, path, why},
			   object_jump_in_hunt);
}
