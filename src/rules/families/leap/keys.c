#include "rules/families/leap/keys.h"

#include "rules/rulefile/points.h"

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

const struct pdn_key pdn_leap_keys[] = {
	KEYS_OF_SIDE("white", PDN_WHITE),
	KEYS_OF_SIDE("black", PDN_BLACK),
	PDN_SWITCH("must-jump", rules.leap.must_jump),
	{0},
};

const struct pdn_key pdn_hunt_keys[] = {
	PDN_SWITCH("chained-jumps", rules.leap.hunt.chained_jumps),
	PDN_SWITCH("must-jump", rules.leap.must_jump),
	PDN_SWITCH("hunters-retreat", rules.leap.hunt.hunters_retreat),
	PDN_NUMBER("hare-wins-at", rules.leap.hunt.hare_wins_at, 23),
	{0},
};
