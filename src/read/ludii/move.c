#include "read/ludii/move.h"

#include "read/ludii/line.h"

enum { NAME_SHOWN = 40 };

/* Positions in the lists below. */
enum field { MOVER, FROM, TO, WHAT, COUNT, PLAYER, FIELDS };
enum action { ADD, MOVE, REMOVE, PASS, FORFEIT, NEXT_PLAYER, ACTIONS };

static const char field_names[] = "mover|from|to|what|count|player";
static const char action_names[] = "Add|Move|Remove|Pass|Forfeit|SetNextPlayer";

/* Ludii's own bookkeeping, which moves no piece. */
static const char idle_actions[] = "SetPending|SetCounter|SetScore|SetTemp|SetVar|SetState|"
				   "SetValue|SetValueOfPlayer|StoreStateInContext|Note|Noop";

struct fields {
	bool given;
	bool has_cell;
	int32_t value[FIELDS];
};

static bool read_number(struct pdn_text text, int32_t *value)
{
	uint64_t number;

	if (pdn_text_is(text, "-1"))
		return true;
	if (!pdn_text_number(text, INT32_MAX, &number))
		return false;
	*value = (int32_t)number;
	return true;
}

/* Reads a list such as "from=6,to=11", and passes over the keys that are of no use. */
static bool read_fields(struct pdn_text text, struct fields *fields, struct pdn_error *error)
{
	*fields = (struct fields){.given = true};
	for (size_t i = 0; i < FIELDS; i++)
		fields->value[i] = PDN_LUDII_NONE;
	while (text.length > 0) {
		struct pdn_text value = pdn_text_trim(pdn_text_cut(&text, ','));
		const struct pdn_text whole = pdn_text_clip(value, NAME_SHOWN);
		const int field = pdn_text_choice(pdn_text_cut(&value, '='), field_names);

		fields->has_cell |= pdn_text_is(whole, "type=Cell");
		if (value.length == 0 || pdn_text_has(value, '=') ||
		    (field >= 0 && (fields->value[field] != PDN_LUDII_NONE ||
				    !read_number(value, &fields->value[field]))))
			return pdn_fail(error, "the move is damaged at '%.*s'", PDN_SHOW(whole));
	}
	return true;
}

/* Takes "[...]" from the text, and gives what is inside. */
static bool cut_brackets(struct pdn_text *text, struct pdn_text *inside)
{
	size_t depth = 0;

	for (size_t i = 0; i < text->length && text->at[0] == '['; i++) {
		depth += text->at[i] == '[';
		if (text->at[i] == ']' && --depth == 0) {
			*inside = (struct pdn_text){text->at + 1, i - 1};
			*text = pdn_text_trim(pdn_text_after(*text, i + 1));
			return true;
		}
	}
	return false;
}

static bool read_action(struct pdn_text text, struct fields actions[ACTIONS],
			struct pdn_error *error)
{
	const struct pdn_text name = pdn_text_cut(&text, ':');
	const int action = pdn_text_choice(name, action_names);

	if (action < 0)
		return pdn_text_choice(name, idle_actions) >= 0 ||
		       pdn_fail(error, "the action '%.*s' is not one that pdnkit can follow",
				PDN_SHOW(pdn_text_clip(name, NAME_SHOWN)));
	if (actions[action].given && action != NEXT_PLAYER)
		return pdn_fail(error, "the move has more than one %.*s action", PDN_SHOW(name));
	/* A forfeit names its player by a word, and the winner has a line of its own. */
	return read_fields(action == FORFEIT ? pdn_text_of("") : text, &actions[action], error);
}

static bool read_actions(struct pdn_text text, struct fields actions[ACTIONS],
			 struct pdn_error *error)
{
	for (struct pdn_text action; cut_brackets(&text, &action);) {
		if (!read_action(action, actions, error))
			return false;
		if (text.length == 0)
			return true;
		if (text.at[0] != ',')
			break;
		text = pdn_text_trim(pdn_text_after(text, 1));
	}
	return pdn_fail(error, "the move's list of actions is damaged");
}

static bool find_deed(const struct fields actions[ACTIONS], struct pdn_ludii_move *move,
		      struct pdn_error *error)
{
	static const unsigned made_of[] = {
		[PDN_LUDII_ADDS] = 1U << ADD,
		[PDN_LUDII_MOVES] = 1U << MOVE,
		[PDN_LUDII_JUMPS] = 1U << MOVE | 1U << REMOVE,
		[PDN_LUDII_REMOVES] = 1U << REMOVE,
		[PDN_LUDII_PASSES] = 1U << PASS,
		[PDN_LUDII_FORFEITS] = 1U << FORFEIT,
	};
	unsigned given = 0;

	for (unsigned action = 0; action < NEXT_PLAYER; action++)
		given |= (unsigned)actions[action].given << action;
	for (move->deed = 0; move->deed < PDN_COUNT(made_of); move->deed++)
		if (made_of[move->deed] == given)
			return true;
	return pdn_fail(error, "the actions make no step, jump, placement, removal or pass");
}

/* A line gives its sites twice: at its head, and in the action that was chosen. */
static bool take_sites(const struct fields actions[ACTIONS], struct pdn_ludii_move *move,
		       struct pdn_error *error)
{
	const enum action chosen = actions[MOVE].given ? MOVE : actions[ADD].given ? ADD : REMOVE;
	const int32_t *const value = actions[chosen].value;

	if (!actions[chosen].given)
		return move->from == PDN_LUDII_NONE ||
		       pdn_fail(error, "the move has a 'from', but moves no piece");
	if (move->from == PDN_LUDII_NONE || move->to == PDN_LUDII_NONE ||
	    (actions[REMOVE].given && actions[REMOVE].value[TO] == PDN_LUDII_NONE))
		return pdn_fail(error, "the move lacks a 'from' or a 'to'");
	if (move->to != value[TO] || move->from != value[chosen == MOVE ? FROM : TO])
		return pdn_fail(error, "the move is from site %d to %d, but its action is not",
				move->from, move->to);
	if (actions[REMOVE].given)
		move->victim = actions[REMOVE].value[TO];
	move->what = value[WHAT];
	move->count = value[COUNT] != PDN_LUDII_NONE ? value[COUNT] : 1;
	move->to_cell = actions[chosen].has_cell;
	return true;
}

bool pdn_ludii_read_move(struct pdn_text line, struct pdn_ludii_move *move, struct pdn_error *error)
{
	static const char opening[] = "Move:";
	static const char list_key[] = ",actions=";
	struct pdn_text rest = pdn_ludii_value(line);
	struct pdn_text inside;
	struct fields head;
	struct fields actions[ACTIONS] = {0};

	if (!cut_brackets(&rest, &inside))
		return pdn_fail(error, "the move is cut short, or its brackets do not pair up");

	const char *const list = memmem(inside.at, inside.length, list_key, strlen(list_key));

	if (rest.length > 0)
		return pdn_fail(error, "'%.*s' follows the end of the move",
				PDN_SHOW(pdn_text_clip(rest, NAME_SHOWN)));
	if (!pdn_text_starts(inside, opening) || list == NULL)
		return pdn_fail(error, "a move must have the form [Move:mover=...,actions=...]");
	if (!read_fields(pdn_text_span(inside.at + strlen(opening), list), &head, error) ||
	    !read_actions(pdn_text_span(list + strlen(list_key), pdn_text_end(inside)), actions,
			  error))
		return false;
	if (head.value[MOVER] == PDN_LUDII_NONE)
		return pdn_fail(error, "the move has no mover");
	*move = (struct pdn_ludii_move){.mover = head.value[MOVER],
					.from = head.value[FROM],
					.to = head.value[TO],
					.victim = PDN_LUDII_NONE,
					.what = PDN_LUDII_NONE,
					.count = 1,
					.next_player = actions[NEXT_PLAYER].given
							       ? actions[NEXT_PLAYER].value[PLAYER]
							       : PDN_LUDII_NONE};
	return find_deed(actions, move, error) && take_sites(actions, move, error);
}
