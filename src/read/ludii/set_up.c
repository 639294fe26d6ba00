#include "read/ludii/set_up.h"

#include <stdlib.h>

uint8_t pdn_ludii_point(const struct pdn_variant *variant, int32_t site)
{
	return site >= 0 && site < variant->ludii_sites.count
		       ? variant->board.point[variant->ludii_sites.square[site]]
		       : PDN_NO_POINT;
}

bool pdn_ludii_fail_site(const struct pdn_variant *variant, int32_t site, struct pdn_error *error)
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
	const uint8_t point = pdn_ludii_point(set_up->variant, move->to);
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
				     : pdn_ludii_fail_site(set_up->variant, move->to, error);
	if (move->count > 1 || pdn_bits_has(pdn_bits_or(both[0].points, both[1].points), point))
		return pdn_fail(error, "the set-up puts more than one piece on site %d", move->to);
	pdn_bits_add(&pieces->points, point);
	return true;
}

/* Ludii allows a trial to leave its set-up to the rules. The hands follow the board's sites. */
static void use_own_start(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *first)
{
	const struct pdn_variant *const variant = set_up->variant;
	const uint8_t point = first != NULL ? pdn_ludii_point(variant, first->from) : PDN_NO_POINT;
	struct pdn_position *const start = &set_up->start;
	int32_t site = variant->ludii_sites.count;

	*start = variant->start[0].position;
	if (point != PDN_NO_POINT && pdn_bits_has(pdn_occupied(start), point))
		start->turn = pdn_bits_has(start->side[PDN_BLACK], point);
	for (int32_t player = 1; player <= 2; player++) {
		const unsigned side = pdn_ludii_side(set_up, player);

		set_up->hand_site[side] = start->hand[side] > 0 ? site++ : PDN_LUDII_NONE;
	}
}

/* The kind of player 1: the one that moves first, or else the one that Ludii numbers first. */
static unsigned first_kind(const struct pdn_ludii_set_up *set_up,
			   const struct pdn_ludii_move *first)
{
	const struct pdn_ludii_pieces *const pieces = set_up->pieces;

	for (unsigned kind = 0; first != NULL && first->mover == 1 && kind < 2; kind++) {
		const uint8_t point = pdn_ludii_point(set_up->variant, first->from);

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
		set_up->hand_site[side] = pieces->hand > 0 ? pieces->hand_site : PDN_LUDII_NONE;
	}
}
