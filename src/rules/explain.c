/* The checks and messages that several families use to say why a move is illegal. */
#include "rules/explain.h"

#include "rules/piece.h"

enum pdn_code pdn_reject_move(const struct pdn_move_check *check, enum pdn_code code,
			      const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	pdn_vputf(check->why, format, arguments);
	va_end(arguments);
	return code;
}

struct pdn_name pdn_check_point_name(const struct pdn_move_check *check, unsigned point)
{
	return pdn_point_name(check->variant, check->path->notation, point);
}

const char *pdn_check_side_name(const struct pdn_move_check *check)
{
	return check->variant->side_name[check->position->turn];
}

const char *pdn_check_piece_word(const struct pdn_move_check *check)
{
	return pdn_piece_word(check->variant, check->position->turn);
}

enum pdn_code pdn_reject_no_line(const struct pdn_move_check *check, unsigned from, unsigned to)
{
	return pdn_reject_move(check, PDN_NO_LINE, "there is no line between %s and %s",
			       pdn_check_point_name(check, from).text,
			       pdn_check_point_name(check, to).text);
}

static const char *point_word(const struct pdn_move_check *check)
{
	return check->variant->board.line_count > 0 ? "point" : "square";
}

enum pdn_code pdn_check_origin(const struct pdn_move_check *check)
{
	const struct pdn_position *const position = check->position;
	const unsigned from = check->path->point[0];
	const struct pdn_name name = pdn_check_point_name(check, from);

	if (check->path->count < 2 || check->path->captures & 1)
		return pdn_reject_move(check, PDN_NOT_A_MOVE, "a move needs a first and a last %s",
				       point_word(check));
	if (!pdn_bits_has(pdn_occupied(position), from))
		return pdn_reject_move(check, PDN_EMPTY_SQUARE, "%s %s is empty", point_word(check),
				       name.text);
	if (!pdn_bits_has(position->side[position->turn], from))
		return pdn_reject_move(check, PDN_OPPONENT_PIECE,
				       "the piece on %s belongs to %s, and the turn to %s",
				       name.text,
				       check->variant->side_name[pdn_opponent(position->turn)],
				       pdn_check_side_name(check));
	return PDN_NOT_REJECTED;
}

enum pdn_code pdn_check_target(const struct pdn_move_check *check, unsigned point)
{
	if (!pdn_bits_has(pdn_occupied(check->position), point))
		return PDN_NOT_REJECTED;
	return pdn_reject_move(check, PDN_OCCUPIED_TARGET, "%s %s is occupied", point_word(check),
			       pdn_check_point_name(check, point).text);
}

enum pdn_code pdn_explain(const struct pdn_move_check *check, struct pdn_moves *moves)
{
	const struct pdn_variant *const variant = check->variant;
	const struct pdn_outcome outcome =
		variant->family->outcome(variant, check->position, moves);

	if (outcome.state == PDN_GOING_ON)
		return variant->family->explain(check);
	pdn_put_string(check->why, "the game is already over: ");
	pdn_put_outcome(check->why, variant, outcome);
	return PDN_GAME_OVER;
}

bool pdn_fail_overflow(const struct pdn_moves *moves, struct pdn_error *error)
{
	if (moves->too_long)
		return pdn_fail_as(error, PDN_OVER_LIMIT,
				   "a chain has more jumps than the limit of %d", PDN_PATH_MAX - 1);
	if (moves->jumps > PDN_JUMPS_MAX)
		return pdn_fail_as(error, PDN_OVER_LIMIT,
				   "the search for captures needs more jumps than the limit of %d",
				   PDN_JUMPS_MAX);
	return pdn_fail_as(error, PDN_OVER_LIMIT,
			   "the position has more moves than the limit of %d", PDN_MOVES_MAX);
}
