#include "rules/explain.h"

#include "rules/rulefile/ending.h"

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
		return variant->family->explain(variant, check->position, check->path, check->why);
	pdn_put_string(check->why, "the game is already over: ");
	pdn_put_outcome(check->why, variant, outcome);
	return PDN_GAME_OVER;
}

struct pdn_outcome pdn_outcome_stuck(const struct pdn_variant *variant,
				     const struct pdn_position *position)
{
	const bool has_pieces =
		pdn_bits_any(position->side[position->turn]) || position->hand[position->turn] > 0;

	return pdn_won(variant->no_move_wins ? position->turn : pdn_opponent(position->turn),
		       has_pieces ? PDN_NO_MOVES : PDN_NO_PIECES);
}

struct pdn_outcome pdn_outcome_by_listing(const struct pdn_variant *variant,
					  const struct pdn_position *position,
					  struct pdn_moves *moves)
{
	variant->family->moves(variant, position, moves);
	return moves->count > 0 ? pdn_going_on() : pdn_outcome_stuck(variant, position);
}

const char *pdn_state_name(struct pdn_outcome outcome)
{
	static const char *const names[] = {"ongoing", "won", "drawn"};

	return names[outcome.state];
}

const char *pdn_reason_name(struct pdn_outcome outcome)
{
	static const char *const names[] = {
		[PDN_NO_REASON] = "",
		[PDN_NO_PIECES] = "no-pieces",
		[PDN_NO_MOVES] = "no-moves",
		[PDN_CROWNED] = "crowned",
		[PDN_TOO_FEW_PIECES] = "too-few-pieces",
		[PDN_NO_KINGS] = "no-kings",
		[PDN_SEPARATED] = "separated",
		[PDN_NO_SAFE_MOVE] = "no-safe-move",
		[PDN_REPETITION] = "repetition",
		[PDN_NO_PROGRESS] = "no-progress",
		[PDN_ENDING_LIMIT] = "ending-limit",
	};

	return names[outcome.reason];
}

void pdn_put_reason(struct pdn_buffer *out, const struct pdn_variant *variant,
		    struct pdn_outcome outcome)
{
	const char *const winner = variant->side_name[outcome.winner];
	const char *const loser = variant->side_name[pdn_opponent(outcome.winner)];
	const char *const stuck = variant->no_move_wins ? winner : loser;

	switch ((enum pdn_reason)outcome.reason) {
	case PDN_NO_PIECES:
		pdn_putf(out, "no piece left for %s", stuck);
		break;
	case PDN_NO_MOVES:
		pdn_putf(out, "no move left for %s", stuck);
		break;
	case PDN_CROWNED:
		pdn_put_string(out, "the first king");
		break;
	case PDN_TOO_FEW_PIECES:
		pdn_putf(out, "too few pieces left for %s", loser);
		break;
	case PDN_NO_KINGS:
		pdn_putf(out, "no king left for %s", loser);
		break;
	case PDN_SEPARATED:
		pdn_put_string(out, "the sides stand on different colours");
		break;
	case PDN_NO_SAFE_MOVE:
		pdn_putf(out, "no safe move for %s", loser);
		break;
	case PDN_REPETITION:
		pdn_putf(out, "repetition, the same position %u times", variant->draw_repetition);
		break;
	case PDN_NO_PROGRESS:
		pdn_putf(out, "%u plies without progress", variant->draw_quiet_plies);
		break;
	case PDN_ENDING_LIMIT:
		pdn_ending_describe(out, &variant->ending[outcome.ending]);
		break;
	case PDN_NO_REASON:
		break;
	}
}

void pdn_put_outcome(struct pdn_buffer *out, const struct pdn_variant *variant,
		     struct pdn_outcome outcome)
{
	if (outcome.state == PDN_WON)
		pdn_putf(out, "a win for %s", variant->side_name[outcome.winner]);
	else
		pdn_put_string(out, "a draw");
	pdn_put_string(out, pdn_is_finished(outcome) ? " (" : " on claim (");
	pdn_put_reason(out, variant, outcome);
	pdn_put_char(out, ')');
}

bool pdn_fail_overflow(const struct pdn_moves *moves, struct pdn_error *error)
{
	if (moves->jumps > PDN_JUMPS_MAX)
		return pdn_fail(error,
				"the search for captures needs more jumps than the limit of %d",
				PDN_JUMPS_MAX);
	return pdn_fail(error, "the position has more moves than the limit of %d", PDN_MOVES_MAX);
}
