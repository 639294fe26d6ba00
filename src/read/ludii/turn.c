/*
 * Turns the Move lines of a trial into moves of ours, in three steps. pdn_ludii_read_move reads a
 * line, in Ludii's own numbers of sites:
 *	Move=[Move:mover=1,from=6,to=11,actions=[Move:from=6,to=11,decision=true]]
 * The lines of the set-up make a position. Ludii does not say whose pieces are whose, so the first
 * move and the variant's usual start decide. Last, Ludii has a line for each jump and removal, so
 * the lines that one player makes in a row are joined into one move. No move is judged here.
 */
#include "read/ludii/ludii.h"

#include "rules/path.h"

#include <stdlib.h>

enum { NONE = -1, NAME_SHOWN = 40 };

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
		fields->value[i] = NONE;
	while (text.length > 0) {
		struct pdn_text value = pdn_text_trim(pdn_text_cut(&text, ','));
		const struct pdn_text whole = pdn_text_clip(value, NAME_SHOWN);
		const int field = pdn_text_choice(pdn_text_cut(&value, '='), field_names);

		fields->has_cell |= pdn_text_is(whole, "type=Cell");
		if (value.length == 0 || pdn_text_has(value, '=') ||
		    (field >= 0 &&
		     (fields->value[field] != NONE || !read_number(value, &fields->value[field]))))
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
		return move->from == NONE ||
		       pdn_fail(error, "the move has a 'from', but moves no piece");
	if (move->from == NONE || move->to == NONE ||
	    (actions[REMOVE].given && actions[REMOVE].value[TO] == NONE))
		return pdn_fail(error, "the move lacks a 'from' or a 'to'");
	if (move->to != value[TO] || move->from != value[chosen == MOVE ? FROM : TO])
		return pdn_fail(error, "the move is from site %d to %d, but its action is not",
				move->from, move->to);
	if (actions[REMOVE].given)
		move->victim = actions[REMOVE].value[TO];
	move->what = value[WHAT];
	move->count = value[COUNT] != NONE ? value[COUNT] : 1;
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

	const char *const list = pdn_find(inside, list_key);

	if (rest.length > 0)
		return pdn_fail(error, "'%.*s' follows the end of the move",
				PDN_SHOW(pdn_text_clip(rest, NAME_SHOWN)));
	if (!pdn_text_starts(inside, opening) || list == NULL)
		return pdn_fail(error, "a move must have the form [Move:mover=...,actions=...]");
	if (!read_fields(pdn_text_span(inside.at + strlen(opening), list), &head, error) ||
	    !read_actions(pdn_text_span(list + strlen(list_key), pdn_text_end(inside)), actions,
			  error))
		return false;
	if (head.value[MOVER] == NONE)
		return pdn_fail(error, "the move has no mover");
	*move = (struct pdn_ludii_move){.mover = head.value[MOVER],
					.from = head.value[FROM],
					.to = head.value[TO],
					.victim = NONE,
					.what = NONE,
					.count = 1,
					.next_player = actions[NEXT_PLAYER].given
							       ? actions[NEXT_PLAYER].value[PLAYER]
							       : NONE};
	return find_deed(actions, move, error) && take_sites(actions, move, error);
}

/* The point of a site, or PDN_NO_POINT for one that is not on the board. */
static uint8_t point_of(const struct pdn_variant *variant, int32_t site)
{
	return site >= 0 && site < variant->ludii_sites.count
		       ? variant->board.point[variant->ludii_sites.square[site]]
		       : PDN_NO_POINT;
}

/* Fails with the cause that a site is not on the board. */
static bool fail_site(const struct pdn_variant *variant, int32_t site, struct pdn_error *error)
{
	return pdn_fail(error, "site %d is not on the board of %s, whose sites are 0 to %d", site,
			variant->name, variant->ludii_sites.count - 1);
}

static bool fill_hand(struct pdn_ludii_pieces *pieces, const struct pdn_ludii_move *move,
		      struct pdn_error *error)
{
	if (pieces->hand > 0 && pieces->hand_site != move->to)
		return pdn_fail(error, "the set-up gives one player two hands");
	if (move->count > PDN_POINTS_MAX - pieces->hand)
		return pdn_fail(error, "the set-up puts more than %d pieces in a hand",
				PDN_POINTS_MAX);
	pieces->hand_site = move->to;
	pieces->hand = (uint8_t)(pieces->hand + move->count);
	return true;
}

bool pdn_ludii_set_up(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *move,
		      struct pdn_error *error)
{
	const uint8_t point = point_of(set_up->variant, move->to);
	struct pdn_ludii_pieces *const both = set_up->pieces;
	struct pdn_ludii_pieces *const pieces =
		&both[both[0].what != 0 && both[0].what != move->what];

	set_up->lines++;
	if (move->deed != PDN_LUDII_ADDS || move->what < 1 || move->count < 1)
		return pdn_fail(error, "this line of the set-up adds no piece");
	if (pieces->what != 0 && pieces->what != move->what)
		return pdn_fail(error, "the set-up has a third kind of piece");
	pieces->what = move->what;
	if (point == PDN_NO_POINT)
		return move->to_cell ? fill_hand(pieces, move, error)
				     : fail_site(set_up->variant, move->to, error);
	if (move->count > 1 || pdn_bits_has(pdn_bits_or(both[0].points, both[1].points), point))
		return pdn_fail(error, "the set-up puts more than one piece on site %d", move->to);
	pdn_bits_add(&pieces->points, point);
	return true;
}

/* Ludii allows a trial to leave its set-up to the rules. The hands follow the board's sites. */
static void use_own_start(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *first)
{
	const struct pdn_variant *const variant = set_up->variant;
	const uint8_t point = first != NULL ? point_of(variant, first->from) : PDN_NO_POINT;
	struct pdn_position *const start = &set_up->start;
	int32_t site = variant->ludii_sites.count;

	*start = variant->start[0].position;
	if (point != PDN_NO_POINT && pdn_bits_has(pdn_occupied(start), point))
		start->turn = pdn_bits_has(start->side[PDN_BLACK], point);
	for (int32_t player = 1; player <= 2; player++) {
		const unsigned side = pdn_ludii_side(set_up, player);

		set_up->hand_site[side] = start->hand[side] > 0 ? site++ : NONE;
	}
}

/* The kind of player 1: the one that moves first, or else the one that Ludii numbers first. */
static unsigned first_kind(const struct pdn_ludii_set_up *set_up,
			   const struct pdn_ludii_move *first)
{
	const struct pdn_ludii_pieces *const pieces = set_up->pieces;

	for (unsigned kind = 0; first != NULL && first->mover == 1 && kind < 2; kind++) {
		const uint8_t point = point_of(set_up->variant, first->from);

		if (point != PDN_NO_POINT
			    ? first->deed != PDN_LUDII_ADDS &&
				      pdn_bits_has(pieces[kind].points, point)
			    : pieces[kind].hand > 0 && pieces[kind].hand_site == first->from)
			return kind;
	}
	return pieces[1].what != 0 ? pieces[1].what < pieces[0].what : pieces[0].what != 1;
}

/* How unlike a side's own start the pieces are: by their number, and then by where they stand. */
static unsigned distance(const struct pdn_ludii_pieces *pieces, const struct pdn_position *start,
			 unsigned side)
{
	const int count = (int)pdn_bits_count(pieces->points) + pieces->hand;
	const int own_count = (int)pdn_bits_count(start->side[side]) + start->hand[side];

	return 2 * PDN_POINTS_MAX * (unsigned)abs(count - own_count) +
	       pdn_bits_count(pdn_bits_minus(pieces->points, start->side[side]));
}

void pdn_ludii_start_play(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *first)
{
	if (set_up->lines == 0) {
		use_own_start(set_up, first);
		return;
	}

	const struct pdn_position *const own = &set_up->variant->start[0].position;
	const unsigned kind = first_kind(set_up, first);
	const struct pdn_ludii_pieces *const players[] = {&set_up->pieces[kind],
							  &set_up->pieces[!kind]};
	const unsigned usual = set_up->variant->first;
	const unsigned other = pdn_opponent(usual);
	const bool swaps = distance(players[0], own, other) + distance(players[1], own, usual) <
			   distance(players[0], own, usual) + distance(players[1], own, other);

	set_up->start = (struct pdn_position){.turn = (uint8_t)(swaps ? other : usual)};
	for (int32_t player = 1; player <= 2; player++) {
		const struct pdn_ludii_pieces *const pieces = players[player - 1];
		const unsigned side = pdn_ludii_side(set_up, player);

		set_up->start.side[side] = pieces->points;
		set_up->start.hand[side] = pieces->hand;
		set_up->hand_site[side] = pieces->hand > 0 ? pieces->hand_site : NONE;
	}
}

static struct pdn_node *add_squares(const struct pdn_ludii_turns *turns)
{
	const struct pdn_board *const board = &turns->set_up->variant->board;
	char text[PDN_PATH_TEXT_MAX];
	char *end = text;

	for (unsigned i = 0; i < turns->path.count; i++) {
		if (i > 0)
			*end++ = turns->path.captures >> i & 1 ? 'x' : '-';
		end = pdn_spell_square(end, board->square[PDN_ALGEBRAIC][turns->path.point[i]]);
	}

	struct pdn_node *const node = pdn_build_node(
		turns->builder, PDN_NODE_MOVE,
		pdn_arena_copy(turns->builder->arena, pdn_text_span(text, end)), turns->place);

	pdn_node_scan(node);
	return node;
}

/* What Ludii took is a claim, which the rules then check. */
static void add_takes(const struct pdn_ludii_turns *turns)
{
	char bytes[PDN_PATH_TEXT_MAX];
	struct pdn_buffer text = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_points(&text, turns->set_up->variant, PDN_ALGEBRAIC, turns->taken, " ");
	pdn_build_node(turns->builder, PDN_NODE_TAKES,
		       pdn_arena_copy(turns->builder->arena, pdn_buffer_text(&text)), turns->place);
}

void pdn_ludii_end_turn(struct pdn_ludii_turns *turns)
{
	if (!turns->open)
		return;

	const bool second = turns->turn % 2 == 1;
	const unsigned side = pdn_ludii_side(turns->set_up, turns->last.mover);
	struct pdn_node *const node = turns->path.count > 0
					      ? add_squares(turns)
					      : pdn_build_pass(turns->builder, turns->place);

	node->flags |= side == PDN_WHITE ? PDN_SAYS_WHITE : PDN_SAYS_BLACK;
	if (!second || !turns->begun)
		node->number = turns->turn / 2 + 1;
	if (second && !turns->begun)
		node->flags |= PDN_ELLIPSIS;
	if (turns->path.count > 0)
		add_takes(turns);
	turns->turn++;
	turns->begun = true;
	turns->open = false;
}

static bool add_site(struct pdn_ludii_turns *turns, int32_t site, bool captures,
		     struct pdn_error *error)
{
	const uint8_t point = point_of(turns->set_up->variant, site);

	if (point == PDN_NO_POINT)
		return fail_site(turns->set_up->variant, site, error);
	if (turns->path.count == PDN_PATH_MAX)
		return pdn_fail(error, "the turn has more points than the limit of %d",
				PDN_PATH_MAX);
	pdn_path_add(&turns->path, point, captures);
	return true;
}

/* Adds where the line ends, and what it takes. */
static bool add_landing(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			struct pdn_error *error)
{
	const bool takes = move->victim != NONE;
	const uint8_t victim = point_of(turns->set_up->variant, move->victim);

	if (takes && victim == PDN_NO_POINT)
		return fail_site(turns->set_up->variant, move->victim, error);
	if (!add_site(turns, move->to, takes, error))
		return false;
	if (takes)
		pdn_bits_add(&turns->taken, victim);
	return true;
}

static bool add_first_line(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			   struct pdn_error *error)
{
	const int32_t *const hands = turns->set_up->hand_site;
	const unsigned side = pdn_ludii_side(turns->set_up, move->mover);

	if (move->deed == PDN_LUDII_PASSES)
		return true;
	if (move->deed == PDN_LUDII_REMOVES)
		return pdn_fail(error, "player %d removes a piece without having moved",
				move->mover);
	if (move->deed == PDN_LUDII_ADDS ||
	    (move->deed == PDN_LUDII_MOVES && move->from == hands[side]))
		return add_landing(turns, move, error);
	if (move->from == hands[pdn_opponent(side)])
		return pdn_fail(error, "player %d takes a piece from the other's hand",
				move->mover);
	return add_site(turns, move->from, false, error) && add_landing(turns, move, error);
}

static bool start_turn(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
		       struct pdn_place place, struct pdn_error *error)
{
	if (turns->last.mover == 0 && move->mover != 1)
		return pdn_fail(error, "player 2 moves out of turn: player 1 begins");
	if (pdn_ludii_turn_goes_on(turns))
		return pdn_fail(error, "player %d moves out of turn: player %d was to move again",
				move->mover, turns->last.mover);
	pdn_ludii_end_turn(turns);
	turns->place = place;
	turns->path = (struct pdn_path){0};
	turns->taken = (struct pdn_bits){0, 0};
	turns->open = add_first_line(turns, move, error);
	return turns->open;
}

static bool continue_turn(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			  struct pdn_error *error)
{
	const struct pdn_ludii_move *const last = &turns->last;
	const bool jumped = last->deed == PDN_LUDII_JUMPS;

	if (last->deed == PDN_LUDII_PASSES ||
	    (move->deed != PDN_LUDII_PASSES &&
	     move->deed != (jumped ? PDN_LUDII_JUMPS : PDN_LUDII_REMOVES)))
		return pdn_fail(error, "player %d moves out of turn, having just moved",
				move->mover);
	if (move->deed == PDN_LUDII_JUMPS && move->from != last->to)
		return pdn_fail(error,
				"the jumps do not join up: this one starts on site %d, and the "
				"last ended on site %d",
				move->from, last->to);
	return move->deed == PDN_LUDII_PASSES || add_landing(turns, move, error);
}

bool pdn_ludii_take_move(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			 struct pdn_place place, struct pdn_error *error)
{
	if (move->mover == 0)
		return pdn_fail(error, "a line of the set-up stands among the moves");
	if (move->mover > 2)
		return pdn_fail(error, "the mover is %d, and the game has players 1 and 2",
				move->mover);
	if (move->count != 1)
		return pdn_fail(error, "the move is of %d pieces at once", move->count);
	if (!(move->mover == turns->last.mover ? continue_turn(turns, move, error)
					       : start_turn(turns, move, place, error)))
		return false;
	turns->last = *move;
	return true;
}
