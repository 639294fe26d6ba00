/*
 * An estimate is mostly material: a man counts 100, and a king what its family says. Two small
 * terms make the search head for what wins when that is too far off to be seen. A man gains as it
 * nears the points where it is crowned or wins. And a side with few moves is near to having none,
 * which loses or wins as the rule file says. Three in a row needs no term, since it is never far.
 *
 * Where a king can hold out against several pieces, a lead over a side that has one counts a third.
 */
#include "search/estimate.h"

enum { AIM_BONUS = 48, STUCK_VALUE = 60 };

/* In the steps of a king in chess, which is near enough on any board. */
static int steps_to(const struct pdn_board *board, unsigned from, struct pdn_bits points)
{
	int least = PDN_SIZE_MAX;

	while (pdn_bits_any(points)) {
		const unsigned to = pdn_bits_pop(&points);
		const int across = abs(board->x[to] - board->x[from]);
		const int along = abs(board->y[to] - board->y[from]);
		const int steps = across > along ? across : along;

		least = steps < least ? steps : least;
	}
	return least;
}

static int worth_of(const struct pdn_variant *variant, unsigned side, enum pdn_piece piece,
		    unsigned point)
{
	const int king = variant->king_worth;
	const int steps = steps_to(&variant->board, point, variant->aim[side]);

	if (piece == PDN_MAN)
		return PDN_MAN_VALUE + (steps < PDN_SIZE_MAX ? AIM_BONUS / (steps + 1) : 0);
	/* A crown is half way to a king, and a rider is half way to taking one. */
	if (piece == PDN_LOOSE_CROWN_PIECE)
		return (king - PDN_MAN_VALUE) / 2;
	return piece == PDN_KING ? king : king - PDN_MAN_VALUE;
}

void pdn_weights_init(struct pdn_weights *weights, const struct pdn_variant *variant)
{
	const int sign = variant->when_stuck[PDN_WHITE] == PDN_NO_MOVE_WINS &&
					 variant->when_stuck[PDN_BLACK] == PDN_NO_MOVE_WINS
				 ? -1
				 : 1;

	*weights = (struct pdn_weights){.variant = variant, .man = sign * PDN_MAN_VALUE};
	for (struct pdn_bits rest = variant->board.points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		for (unsigned side = 0; side < 2; side++)
			for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
				weights->piece[side][piece][point] =
					(int16_t)((side == PDN_WHITE ? sign : -sign) *
						  worth_of(variant, side, piece, point));
	}
	weights->handicap = pdn_material(weights, &variant->start[0].position);
}

static int weigh(const struct pdn_weights *weights, const struct pdn_position *position,
		 struct pdn_bits points)
{
	int sum = weights->man * (position->hand[PDN_WHITE] - position->hand[PDN_BLACK]);

	for (points = pdn_bits_and(points, pdn_occupied(position)); pdn_bits_any(points);) {
		const unsigned point = pdn_bits_pop(&points);

		sum += weights->piece[pdn_bits_has(position->side[PDN_BLACK], point)]
				     [pdn_piece_at(position, point)][point];
	}
	return sum;
}

int pdn_material(const struct pdn_weights *weights, const struct pdn_position *position)
{
	return weigh(weights, position, weights->variant->board.points) - weights->handicap;
}

int pdn_material_change(const struct pdn_weights *weights, const struct pdn_moment *moment)
{
	const struct pdn_position *const before = &moment->before->position;
	const struct pdn_move *const move = &moment->move;
	struct pdn_bits changed = move->taken;

	if (move->from == PDN_NO_POINT) {
		changed = pdn_bits_or(changed, pdn_bit(move->to));
	} else if (pdn_bits_any(changed) || (move->flags & PDN_MOVE_CROWNS)) {
		pdn_bits_add(&changed, move->from);
		pdn_bits_add(&changed, move->to);
	} else {
		const int16_t *const worth =
			weights->piece[before->turn][pdn_piece_at(before, move->from)];

		return worth[move->to] - worth[move->from];
	}
	return weigh(weights, &moment->position, changed) - weigh(weights, before, changed);
}

static int worth_of_freedom(const struct pdn_variant *variant, unsigned side, size_t moves)
{
	static const int sign[] = {
		[PDN_NO_MOVE_LOSES] = -1, [PDN_NO_MOVE_WINS] = 1, [PDN_NO_MOVE_PASSES] = 0};

	return sign[variant->when_stuck[side]] * (int)(STUCK_VALUE / (unsigned)(moves + 1));
}

int pdn_estimate(const struct pdn_weights *weights, const struct pdn_position *position,
		 int material, const size_t moves[2])
{
	const struct pdn_variant *const variant = weights->variant;
	int value = material + worth_of_freedom(variant, PDN_WHITE, moves[PDN_WHITE]) -
		    worth_of_freedom(variant, PDN_BLACK, moves[PDN_BLACK]);
	const unsigned behind = value > 0 ? PDN_BLACK : PDN_WHITE;

	if (variant->king_can_hold &&
	    pdn_bits_any(pdn_bits_and(position->kings, position->side[behind])))
		value /= 3;
	if (abs(value) > PDN_ESTIMATE_MAX)
		value = value > 0 ? PDN_ESTIMATE_MAX : -PDN_ESTIMATE_MAX;
	return position->turn == PDN_WHITE ? value : -value;
}
