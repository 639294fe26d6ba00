#include "rules/families/morris/why.h"

#include "rules/explain.h"
#include "rules/families/morris/move.h"
#include "rules/lines.h"
#include "rules/piece.h"

/* The word for a man of the side to move, or of the other, bare or with its article. */
static const char *own_word(const struct pdn_move_check *check)
{
	return pdn_piece_word(check->variant, check->position->turn);
}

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
				       pdn_check_side_name(check), own_word(check));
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
				       strcmp(own_word(check), "man") == 0 ? "men" : "pieces");
	if (hand > 0 && !rules->slide_while_placing)
		return pdn_reject_move(check, PDN_MUST_PLACE,
				       "%s still has %u in hand, and must place",
				       pdn_check_side_name(check), hand);

	enum pdn_code code = pdn_check_origin(check);

	if (code == PDN_NOT_REJECTED)
		code = pdn_check_target(check, to);
	if (code != PDN_NOT_REJECTED || pdn_bits_has(rules->neighbours[from], to) ||
	    pdn_morris_flies(check->variant, check->position))
		return code;
	if (pdn_board_steps(&check->variant->board, from, to, NULL) > 0)
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s slides only to the next point",
				       a_mover(check).text);
	return pdn_reject_move(check, PDN_NO_LINE, "there is no line between %s and %s",
			       pdn_check_point_name(check, from).text,
			       pdn_check_point_name(check, to).text);
}

static enum pdn_code offer_removals(const struct pdn_move_check *check, enum pdn_code code)
{
	const struct pdn_bits men = pdn_morris_removable(check->variant, check->position);

	if (!pdn_bits_any(men))
		return pdn_reject_move(check, code, "; no %s can be removed", victim_word(check));
	pdn_put_string(check->why, pdn_bits_count(men) > 1 ? "; remove one of " : "; remove ");
	pdn_put_points(check->why, check->variant, check->path->notation, men, ", ");
	return code;
}

/* A removal is in order, and the path names the men removed from index first on. */
static enum pdn_code object_removal(const struct pdn_move_check *check, unsigned first)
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

enum pdn_code pdn_morris_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why)
{
	const struct pdn_move_check check = {variant, position, path, why};
	const bool slides = path->count > 1 && !(path->captures & 2);

	if (position->removal_due)
		return object_removal(&check, path->captures & 1 ? 0 : path->count);
	if (path->captures != 0 && variant->rules.morris.three_wins)
		return pdn_reject_move(&check, PDN_NO_SUCH_CAPTURE,
				       "nothing is captured in this game");
	if (path->captures & 1)
		return pdn_reject_move(&check, PDN_NO_MILL, "%s is removed without a mill",
				       a_victim(&check).text);

	const enum pdn_code code = slides ? check_slide(&check) : check_placement(&check);

	if (code != PDN_NOT_REJECTED)
		return code;
	if (slides && path->count > 2 && !(path->captures & 4))
		return pdn_reject_move(&check, PDN_OUT_OF_REACH, "%s moves only once a turn",
				       a_mover(&check).text);
	if (!pdn_morris_closes_mill(variant, position, slides ? path->point[0] : PDN_NO_POINT,
				    path->point[slides]))
		return pdn_reject_move(&check, PDN_NO_MILL, "%s is removed, but %s closes no mill",
				       a_victim(&check).text,
				       pdn_check_point_name(&check, path->point[slides]).text);
	return object_removal(&check, slides ? 2 : 1);
}
