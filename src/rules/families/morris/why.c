/* Why a morris move is illegal. */
#include "rules/explain.h"
#include "rules/families/morris/morris.h"

static enum pdn_code question_placement(const struct pdn_inquiry *inquiry)
{
	if (inquiry->position->hand[inquiry->position->turn] == 0)
		return pdn_object(inquiry, PDN_EMPTY_HAND,
				  "%s has no man left to place, and must move one",
				  pdn_inquiry_side(inquiry));
	return pdn_question_target(inquiry, inquiry->path->point[0]);
}

static enum pdn_code question_slide(const struct pdn_inquiry *inquiry)
{
	const struct pdn_morris_settings *const rules = &inquiry->variant->rules.morris;
	const unsigned hand = inquiry->position->hand[inquiry->position->turn];
	const unsigned from = inquiry->path->point[0];
	const unsigned to = inquiry->path->point[1];
	enum pdn_direction direction;

	if (hand > 0 && !rules->slide_while_placing)
		return pdn_object(inquiry, PDN_MUST_PLACE,
				  "%s still has %u in hand, and must place",
				  pdn_inquiry_side(inquiry), hand);

	enum pdn_code code = pdn_question_origin(inquiry);

	if (code == PDN_NO_OBJECTION)
		code = pdn_question_target(inquiry, to);
	if (code != PDN_NO_OBJECTION || rules->neighbours[from] >> to & 1 ||
	    pdn_morris_flies(inquiry->variant, inquiry->position))
		return code;
	if (pdn_board_way(&inquiry->variant->board, from, to, &direction) > 0)
		return pdn_object(inquiry, PDN_OUT_OF_REACH, "a man slides only to the next point");
	return pdn_object(inquiry, PDN_NO_LINE, "there is no line between %s and %s",
			  pdn_inquiry_name(inquiry, from).text, pdn_inquiry_name(inquiry, to).text);
}

static enum pdn_code offer_removals(const struct pdn_inquiry *inquiry, enum pdn_code code)
{
	const struct pdn_bits men = pdn_morris_removable(inquiry->variant, inquiry->position);

	if (!pdn_bits_any(men))
		return pdn_object(inquiry, code, "; no man can be removed");
	pdn_put_string(inquiry->why, pdn_bits_count(men) > 1 ? "; remove one of " : "; remove ");
	pdn_put_points(inquiry->why, inquiry->variant, inquiry->path->notation, men, ", ");
	return code;
}

/* A removal is in order, and the path names the men removed from index first on. */
static enum pdn_code object_removal(const struct pdn_inquiry *inquiry, unsigned first)
{
	const struct pdn_position *const position = inquiry->position;
	const unsigned other = pdn_opponent(position->turn);
	const unsigned victim = pdn_path_end(inquiry->path);
	const struct pdn_name name = pdn_inquiry_name(inquiry, victim);
	enum pdn_code code;

	if (inquiry->path->count > first + 1)
		code = pdn_object(inquiry, PDN_ONE_CAPTURE, "a move removes only one man");
	else if (inquiry->path->count == first || !(inquiry->path->captures >> first & 1))
		code = pdn_object(inquiry, PDN_MUST_REMOVE,
				  "a mill is closed and nothing is removed");
	else if (!pdn_bits_has(position->side[other], victim))
		code = pdn_object(inquiry, PDN_BAD_REMOVAL, "%s has no man on %s",
				  inquiry->variant->side_name[other], name.text);
	else
		code = pdn_object(inquiry, PDN_PROTECTED_BY_MILL,
				  "the man on %s is protected by its mill", name.text);
	return offer_removals(inquiry, code);
}

enum pdn_code pdn_morris_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why)
{
	const struct pdn_inquiry inquiry = {variant, position, path, why};
	const bool slides = path->count > 1 && !(path->captures & 2);

	if (position->removal_due)
		return object_removal(&inquiry, path->captures & 1 ? 0 : path->count);
	if (path->captures & 1)
		return pdn_object(&inquiry, PDN_NO_MILL, "a man is removed without a mill");

	const enum pdn_code code = slides ? question_slide(&inquiry) : question_placement(&inquiry);

	if (code != PDN_NO_OBJECTION)
		return code;
	if (slides && path->count > 2 && !(path->captures & 4))
		return pdn_object(&inquiry, PDN_OUT_OF_REACH, "a man moves only once a turn");
	if (!pdn_morris_closes_mill(variant, position, slides ? path->point[0] : PDN_NO_POINT,
				    path->point[slides]))
		return pdn_object(&inquiry, PDN_NO_MILL, "a man is removed, but %s closes no mill",
				  pdn_inquiry_name(&inquiry, path->point[slides]).text);
	return object_removal(&inquiry, slides ? 2 : 1);
}
