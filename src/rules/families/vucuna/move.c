#include "rules/families/vucuna/move.h"

#include "rules/explain.h"

/* A side's men and kings, without its loose crowns. */
static struct pdn_bits pieces_of(const struct pdn_position *position, unsigned side)
{
	return pdn_bits_minus(position->side[side],
			      pdn_bits_minus(position->special, position->kings));
}

unsigned pdn_vucuna_reach(const struct pdn_variant *variant, const struct pdn_position *position,
			  unsigned from)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;

	if (pdn_bits_has(position->kings, from))
		return PDN_SIZE_MAX;
	return from == rules->centre && rules->centre_double_step ? 2 : 1;
}

bool pdn_vucuna_may_enter(const struct pdn_variant *variant, unsigned side, enum pdn_piece piece,
			  unsigned point)
{
	return (piece & PDN_KING) || !pdn_bits_has(variant->board.rim, point) ||
	       pdn_bits_has(variant->rules.vucuna.far_corners[side], point);
}

static void add_leg(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_move leg, struct pdn_moves *moves)
{
	const enum pdn_piece piece = pdn_piece_at(position, leg.from);

	if (!pdn_vucuna_may_enter(variant, position->turn, piece, leg.to))
		return;
	if (piece == PDN_MAN && pdn_bits_has(variant->board.rim, leg.to))
		leg.flags = PDN_MOVE_CROWNS;
	if (leg.flags == 0 && !pdn_bits_any(leg.taken))
		leg.flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
	pdn_moves_add(moves, leg);
}

static void add_attacks(const struct pdn_variant *variant, const struct pdn_position *position,
			unsigned from, unsigned victim, unsigned direction, struct pdn_moves *moves)
{
	const struct pdn_vucuna_settings *const rules = &variant->rules.vucuna;
	struct pdn_move leg = pdn_plain_move(from, victim, 0);

	leg.taken = pdn_bit(victim);
	if (rules->displaces) {
		if (pdn_piece_at(position, from) != PDN_RIDDEN_KING ||
		    !pdn_bits_has(position->kings, victim))
			add_leg(variant, position, leg, moves);
		return;
	}
	do {
		leg.to = variant->board.next[leg.to][direction];
		if (leg.to == PDN_NO_POINT || pdn_bits_has(pdn_occupied(position), leg.to))
			return;
		add_leg(variant, position, leg, moves);
	} while (pdn_bits_has(position->kings, from) && !rules->lands_directly);
}

void pdn_vucuna_add_legs(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from, struct pdn_moves *moves)
{
	const struct pdn_bits occupied = pdn_occupied(position);
	const unsigned side = position->turn;

	for (unsigned d = PDN_NORTH_EAST; d < PDN_NORTH; d++) {
		unsigned reach = pdn_vucuna_reach(variant, position, from);
		unsigned to = variant->board.next[from][d];

		for (; reach > 0 && to != PDN_NO_POINT && !pdn_bits_has(occupied, to); reach--) {
			add_leg(variant, position, pdn_plain_move(from, to, 0), moves);
			to = variant->board.next[to][d];
		}
		if (reach == 0 || to == PDN_NO_POINT)
			continue;
		if (pdn_bits_has(pieces_of(position, pdn_opponent(side)), to))
			add_attacks(variant, position, from, to, d, moves);
		else if (pdn_bits_has(position->side[side], to) &&
			 pdn_piece_at(position, to) == PDN_LOOSE_CROWN_PIECE &&
			 pdn_piece_at(position, from) == PDN_MAN)
			add_leg(variant, position, pdn_plain_move(from, to, PDN_MOVE_CROWNS),
				moves);
	}
}

void pdn_vucuna_play_leg(const struct pdn_variant *variant, struct pdn_position *position,
			 const struct pdn_move *leg)
{
	const bool onto_leader = variant->rules.vucuna.riders &&
				 pdn_bits_has(leg->taken, leg->to) &&
				 pdn_bits_has(position->kings, leg->to);
	enum pdn_piece piece = pdn_piece_at(position, leg->from);

	pdn_position_clear(position, pdn_bit(leg->from));
	if (onto_leader && pdn_piece_at(position, leg->to) == PDN_KING) {
		pdn_bits_add(&position->special, leg->to);
		return;
	}
	if (onto_leader || (leg->flags & PDN_MOVE_CROWNS))
		piece = PDN_KING;
	pdn_position_clear(position, pdn_bits_or(leg->taken, pdn_bit(leg->to)));
	pdn_position_put(position, leg->to, position->turn, piece);
}

void pdn_vucuna_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move)
{
	struct pdn_move last = *move;

	if (move->via != PDN_NO_POINT) {
		struct pdn_move first = pdn_plain_move(move->from, move->via, 0);

		first.taken = pdn_bits_and(move->taken, pdn_bit(move->via));
		pdn_vucuna_play_leg(variant, position, &first);
		last.from = move->via;
		pdn_bits_remove(&last.taken, move->via);
	}
	pdn_vucuna_play_leg(variant, position, &last);
	position->turn = (uint8_t)pdn_opponent(position->turn);
}

static void add_second_legs(const struct pdn_variant *variant, const struct pdn_position *position,
			    struct pdn_move first, struct pdn_moves *moves)
{
	struct pdn_position between = *position;
	size_t i = moves->count;

	if (!pdn_bits_has(position->kings, first.from) ||
	    pdn_bits_any(pdn_bits_and(first.taken, position->kings)))
		return;
	pdn_vucuna_play_leg(variant, &between, &first);
	pdn_vucuna_add_legs(variant, &between, first.to, moves);
	for (; i < moves->count; i++) {
		struct pdn_move *const move = &moves->move[i];

		move->from = first.from;
		move->via = first.to;
		move->taken = pdn_bits_or(move->taken, first.taken);
		move->flags &= first.flags;
	}
}

/* The endings that come before the lack of a move. */
static struct pdn_outcome judge_pieces(const struct pdn_variant *variant,
				       const struct pdn_position *position)
{
	const struct pdn_bits pieces[2] = {pieces_of(position, PDN_WHITE),
					   pieces_of(position, PDN_BLACK)};
	const struct pdn_bits royal = pdn_bits_or(position->kings, position->special);
	const struct pdn_bits dark = variant->board.dark;
	const struct pdn_bits light = pdn_bits_minus(variant->board.points, dark);

	for (unsigned i = 0; i < 2; i++) {
		const unsigned side = position->turn ^ i;

		if (!pdn_bits_any(pieces[side]))
			return pdn_stuck(side, pdn_no_move_wins(variant), PDN_NO_PIECES);
		if (variant->rules.vucuna.needs_king &&
		    !pdn_bits_any(pdn_bits_and(position->side[side], royal)))
			return pdn_won(pdn_opponent(side), PDN_NO_KINGS);
	}
	if (!(pdn_bits_within(pieces[0], dark) && pdn_bits_within(pieces[1], light)) &&
	    !(pdn_bits_within(pieces[1], dark) && pdn_bits_within(pieces[0], light)))
		return pdn_going_on();

	const unsigned white = pdn_bits_count(pieces[PDN_WHITE]);
	const unsigned black = pdn_bits_count(pieces[PDN_BLACK]);

	if (white == black)
		return pdn_drawn(PDN_SEPARATED);
	return pdn_won(white > black ? PDN_WHITE : PDN_BLACK, PDN_SEPARATED);
}

void pdn_vucuna_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves)
{
	pdn_moves_clear(moves);
	if (judge_pieces(variant, position).state != PDN_GOING_ON)
		return;
	for (struct pdn_bits rest = pieces_of(position, position->turn); pdn_bits_any(rest);)
		pdn_vucuna_add_legs(variant, position, pdn_bits_pop(&rest), moves);

	const size_t firsts = variant->rules.vucuna.double_move ? moves->count : 0;

	for (size_t i = 0; i < firsts; i++)
		add_second_legs(variant, position, moves->move[i], moves);
}

struct pdn_outcome pdn_vucuna_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = judge_pieces(variant, position);

	return outcome.state != PDN_GOING_ON ? outcome
					     : pdn_outcome_by_listing(variant, position, moves);
}

/* A piece that has become a rider is out of reach, and so safe. */
static bool is_safe(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_move *move)
{
	struct pdn_position after = *position;
	struct pdn_moves replies;

	pdn_vucuna_play(variant, &after, move);
	pdn_vucuna_moves(variant, &after, &replies);
	for (size_t i = 0; i < replies.count; i++)
		if (pdn_bits_has(replies.move[i].taken, move->to))
			return false;
	return true;
}

struct pdn_outcome pdn_vucuna_claim(const struct pdn_variant *variant,
				    const struct pdn_position *position, struct pdn_moves *moves)
{
	if (!variant->rules.vucuna.safe_move_claim)
		return pdn_going_on();
	pdn_vucuna_moves(variant, position, moves);
	for (size_t i = 0; i < moves->count; i++)
		if (is_safe(variant, position, &moves->move[i]))
			return pdn_going_on();
	return moves->count > 0 ? pdn_won(pdn_opponent(position->turn), PDN_NO_SAFE_MOVE)
				: pdn_going_on();
}
