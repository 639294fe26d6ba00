#include "read/ludii/turn.h"

#include "rules/path.h"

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
	const uint8_t point = pdn_ludii_point(turns->set_up->variant, site);

	if (point == PDN_NO_POINT)
		return pdn_ludii_fail_site(turns->set_up->variant, site, error);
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
	const bool takes = move->victim != PDN_LUDII_NONE;
	const uint8_t victim = pdn_ludii_point(turns->set_up->variant, move->victim);

	if (takes && victim == PDN_NO_POINT)
		return pdn_ludii_fail_site(turns->set_up->variant, move->victim, error);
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
