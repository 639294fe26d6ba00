/*
 * Says why a draughts move is illegal. If a capture is due, all captures are searched again, first
 * with those that precedence forbids and then also with those that stop too early. The search that
 * finds the written move shows which rule it breaks. Other moves go through a list of checks, the
 * likeliest mistake first.
 */
#include "rules/families/draughts/capture.h"

/* What a search of all captures, legal or not, found out about the written one. */
struct findings {
	const struct pdn_path *written;
	bool fitted;
	struct pdn_route route; /* the best that fits */
	struct pdn_route best;
};

static void note_route(struct pdn_route_search *search)
{
	struct findings *const findings = search->context;
	const struct pdn_draughts_settings *const rules = &search->variant->rules.draughts;
	const uint64_t rank = pdn_tally_rank(rules, search->route.tally);

	if (findings->best.path.count == 0 || rank > pdn_tally_rank(rules, findings->best.tally))
		findings->best = search->route;
	if (pdn_path_fit(findings->written, &search->route.path) != PDN_FITS_NOT &&
	    (!findings->fitted || rank > pdn_tally_rank(rules, findings->route.tally))) {
		findings->route = search->route;
		findings->fitted = true;
	}
}

static struct findings search_captures(const struct pdn_move_check *check, bool unfinished_too)
{
	struct findings findings = {.written = check->path};
	struct pdn_route_search search;

	pdn_route_search_init(&search, check->variant, check->position, note_route, &findings);
	search.unfinished_too = unfinished_too;
	pdn_route_search_from(&search, check->position->side[check->position->turn]);
	return findings;
}

static enum pdn_code reject_precedence(const struct pdn_move_check *check,
				       const struct findings *findings)
{
	static const char *const duties[] = {
		[PDN_MOST_PIECES] = "take the most pieces",
		[PDN_KING_CAPTURES] = "capture with a king",
		[PDN_MOST_KINGS] = "take the most kings",
		[PDN_EARLIEST_KING] = "take a king as early as possible",
		[PDN_HIGHEST_VALUE] = "take the highest value",
	};
	const uint8_t *const rules = check->variant->rules.draughts.precedence;
	unsigned i = 0;

	while (rules[i + 1] != 0 && pdn_tally_merit(&findings->route.tally, rules[i]) ==
					    pdn_tally_merit(&findings->best.tally, rules[i]))
		i++;
	pdn_putf(check->why, "%s must %s", pdn_check_side_name(check), duties[rules[i]]);
	if (rules[i] == PDN_MOST_PIECES)
		pdn_putf(check->why, ", %u and not %u", findings->best.tally.pieces,
			 findings->route.tally.pieces);
	return pdn_reject_move(check, PDN_CAPTURE_PRECEDENCE,
			       " (article %u of precedence): ", i + 1);
}

/* Rejects a man's jump that only the variant's limits on men forbid. */
static enum pdn_code check_man_jump(const struct pdn_move_check *check)
{
	const struct pdn_draughts_settings *const rules = &check->variant->rules.draughts;
	const struct pdn_position *const position = check->position;
	const struct pdn_board *const board = &check->variant->board;
	const unsigned from = check->path->point[0];
	enum pdn_direction direction;

	if (pdn_bits_has(position->kings, from) ||
	    pdn_board_way(board, from, check->path->point[1], &direction) != 2 ||
	    !(rules->jumps[PDN_FOR_KINGS] >> direction & 1))
		return PDN_NOT_REJECTED;

	const unsigned victim = board->next[from][direction];

	if (!pdn_bits_has(position->side[pdn_opponent(position->turn)], victim))
		return PDN_NOT_REJECTED;
	if (!(rules->jumps[position->turn] >> direction & 1))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION,
				       "a man may not capture backwards");
	if (!rules->men_take_kings && pdn_bits_has(position->kings, victim))
		return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE,
				       "a man may not take a king, and one stands on %s",
				       pdn_check_point_name(check, victim).text);
	return PDN_NOT_REJECTED;
}

/* The side has to capture, and the move is none of the legal captures. */
static enum pdn_code reject_capture(const struct pdn_move_check *check)
{
	const struct findings whole = search_captures(check, false);
	const struct pdn_name end = pdn_check_point_name(check, pdn_path_end(check->path));

	if (whole.fitted && check->variant->rules.draughts.precedence[0] != 0)
		return reject_precedence(check, &whole);
	if (search_captures(check, true).fitted)
		return pdn_reject_move(
			check, PDN_CAPTURE_INCOMPLETE,
			"the capture may not stop on %s while there is more to take: ", end.text);
	if (check->path->captures == 0)
		return pdn_reject_move(check, PDN_MUST_CAPTURE,
				       "%s must capture: ", pdn_check_side_name(check));

	enum pdn_code code = pdn_path_end(check->path) == check->path->point[0]
				     ? PDN_NOT_REJECTED
				     : pdn_check_target(check, pdn_path_end(check->path));

	if (code == PDN_NOT_REJECTED)
		code = check_man_jump(check);
	if (code == PDN_NOT_REJECTED)
		code = pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "no capture goes that way to %s",
				       end.text);
	return pdn_reject_move(check, code, "; %s must capture: ", pdn_check_side_name(check));
}

static enum pdn_code reject_step(const struct pdn_move_check *check)
{
	const struct pdn_variant *const variant = check->variant;
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned from = check->path->point[0];
	const unsigned to = pdn_path_end(check->path);
	const bool king = pdn_bits_has(check->position->kings, from);
	enum pdn_direction direction = PDN_NORTH_EAST;
	const unsigned steps = pdn_board_way(&variant->board, from, to, &direction);

	if (steps == 0 || !(rules->steps[PDN_FOR_KINGS] >> direction & 1))
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s and %s are not on one %s",
				       pdn_check_point_name(check, from).text,
				       pdn_check_point_name(check, to).text,
				       rules->moves_orthogonally ? "rank or file" : "diagonal");
	if (!king && !(rules->steps[check->position->turn] >> direction & 1))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION, "a man may not move backwards");
	if (steps > 1 && (!king || !rules->kings_fly))
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "a %s moves one square at a time",
				       king ? "king" : "man");
	for (unsigned at = variant->board.next[from][direction]; at != to;
	     at = variant->board.next[at][direction])
		if (pdn_bits_has(pdn_occupied(check->position), at))
			return pdn_reject_move(check, PDN_PATH_BLOCKED,
					       "the piece on %s is in the way",
					       pdn_check_point_name(check, at).text);
	if (pdn_draughts_barred(variant, check->position, from))
		return pdn_reject_move(
			check, PDN_KING_MOVE_LIMIT,
			"this king has made %u plain moves in a row, so another piece "
			"must move",
			rules->king_move_limit);
	return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "a plain move has only two squares");
}

enum pdn_code pdn_draughts_explain(const struct pdn_move_check *check)
{
	enum pdn_code code = pdn_check_origin(check);
	struct pdn_moves legal;

	if (code != PDN_NOT_REJECTED)
		return code;
	pdn_draughts_moves(check->variant, check->position, &legal);
	if (legal.count > 0 && pdn_bits_any(legal.move[0].taken)) {
		code = reject_capture(check);
		pdn_put_alternatives(check->why, check->variant, check->position,
				     check->path->notation, &legal);
		return code;
	}
	code = pdn_check_target(check, pdn_path_end(check->path));
	if (code == PDN_NOT_REJECTED)
		code = check_man_jump(check);
	if (code != PDN_NOT_REJECTED)
		return code;
	if (check->path->captures != 0)
		return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "there is nothing to capture");
	return reject_step(check);
}
