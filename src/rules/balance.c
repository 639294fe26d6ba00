/*
 * Says how the material can change, without looking at any position, so that a solver knows the
 * size of its work before it starts.
 *
 * The list of next balances holds only the simplest changes. A move that takes two pieces and
 * crowns a man reaches the same balance as three simple moves with shifts between them, so it needs
 * no entry of its own. That keeps the list short however many pieces one move can take.
 */
#include "rules/balance.h"

#include "rules/piece.h"
#include "rules/play.h"

struct pdn_balance pdn_balance_of(const struct pdn_position *position)
{
	struct pdn_balance balance = {.hand = {position->hand[0], position->hand[1]},
				      .turn = position->turn};
	const unsigned kinds = pdn_bits_any(position->special) ? PDN_PIECES
			       : pdn_bits_any(position->kings) ? PDN_KING + 1
							       : PDN_MAN + 1;

	for (unsigned side = 0; side < 2; side++)
		for (enum pdn_piece piece = PDN_MAN; piece < kinds; piece++)
			balance.count[side][piece] =
				(uint8_t)pdn_bits_count(pdn_pieces_of_kind(position, side, piece));
	return balance;
}

struct pdn_balance pdn_balance_swapped(const struct pdn_balance *balance)
{
	struct pdn_balance swapped = {.turn = (uint8_t)pdn_opponent(balance->turn)};

	for (unsigned side = 0; side < 2; side++) {
		memcpy(swapped.count[side], balance->count[!side], sizeof swapped.count[side]);
		swapped.hand[side] = balance->hand[!side];
	}
	return swapped;
}

bool pdn_balance_has_streaks(const struct pdn_variant *variant, const struct pdn_balance *balance)
{
	for (unsigned side = 0; side < 2 && variant->counts_king_moves; side++)
		if (balance->count[side][PDN_MAN] > 0 && balance->count[side][PDN_KING] > 0)
			return true;
	return false;
}

/* Sets up some position with the balance. False if the first free points do not make one. */
static bool make_sample(const struct pdn_variant *variant, const struct pdn_balance *balance,
			struct pdn_position *sample)
{
	*sample = (struct pdn_position){.turn = balance->turn,
					.hand = {balance->hand[0], balance->hand[1]}};
	for (unsigned i = 0; i < 2 * PDN_PIECES; i++) {
		const unsigned side = i % 2;
		const enum pdn_piece piece = i / 2;
		struct pdn_bits vacant =
			pdn_bits_minus(pdn_points_for(variant, side, piece), pdn_occupied(sample));

		if (pdn_bits_count(vacant) < balance->count[side][piece])
			return false;
		for (unsigned left = balance->count[side][piece]; left > 0; left--)
			pdn_position_put(sample, pdn_bits_pop(&vacant), side, piece);
	}
	return true;
}

/* If one position is over for a reason that only counts pieces, so are all the others. */
bool pdn_balance_is_over(const struct pdn_variant *variant, const struct pdn_balance *balance,
			 struct pdn_moves *scratch)
{
	struct pdn_position sample;

	if (!make_sample(variant, balance, &sample))
		return false;

	const enum pdn_reason reason = pdn_position_outcome(variant, &sample, scratch).reason;

	return reason == PDN_NO_PIECES || reason == PDN_TOO_FEW_PIECES || reason == PDN_NO_KINGS ||
	       reason == PDN_CROWNED;
}

enum { GONE = PDN_PIECES };

/* Makes one of a side's pieces another kind, or takes it off. False if the side has none. */
static bool change(struct pdn_balance *balance, unsigned side, unsigned kind, unsigned new_kind)
{
	if (balance->count[side][kind] == 0)
		return false;
	balance->count[side][kind]--;
	if (new_kind != GONE)
		balance->count[side][new_kind]++;
	return true;
}

/* Adds a balance in which the mover has just moved, and those with the other's pieces taken. */
static void add_with_captures(const struct pdn_variant *variant, struct pdn_balance moved,
			      struct pdn_balances *next)
{
	const unsigned other = moved.turn;
	const unsigned most = variant->most_taken[pdn_opponent(other)];
	/* A side that must place has no shift to put between two simple captures. */
	const unsigned listed = most > 1 && pdn_may_shift(variant, &moved, other) ? 1 : most;

	next->at[next->count++] = moved;
	for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++) {
		struct pdn_balance after = moved;

		for (unsigned taken = 0; taken < listed && piece != PDN_LOOSE_CROWN_PIECE &&
					 change(&after, other, piece, GONE);
		     taken++)
			next->at[next->count++] = after;
	}
}

/* A man is crowned on reaching a point, on picking up a loose crown, or on taking a rider. */
static void add_crownings(const struct pdn_variant *variant, struct pdn_balance moved,
			  struct pdn_balances *next)
{
	const unsigned mover = pdn_opponent(moved.turn);

	if (!change(&moved, mover, PDN_MAN, PDN_KING))
		return;
	if (pdn_bits_any(variant->kings_only[mover]))
		next->at[next->count++] = moved;
	next->at[next->count] = moved;
	next->count += change(&next->at[next->count], mover, PDN_LOOSE_CROWN_PIECE, GONE);
	next->at[next->count] = moved;
	next->count += change(&next->at[next->count], moved.turn, PDN_RIDDEN_KING, GONE);
}

/* A man or a king that attacks a king becomes its rider. */
static void add_ridings(struct pdn_balance moved, struct pdn_balances *next)
{
	if (!change(&moved, moved.turn, PDN_KING, PDN_RIDDEN_KING))
		return;
	for (enum pdn_piece piece = PDN_MAN; piece <= PDN_KING; piece++) {
		next->at[next->count] = moved;
		next->count +=
			change(&next->at[next->count], pdn_opponent(moved.turn), piece, GONE);
	}
}

void pdn_next_balances(const struct pdn_variant *variant, const struct pdn_balance *balance,
		       struct pdn_balances *next)
{
	const unsigned mover = balance->turn;
	struct pdn_balance moved = *balance;

	moved.turn = (uint8_t)pdn_opponent(mover);
	next->count = 0;
	if (pdn_may_shift(variant, balance, mover)) {
		add_with_captures(variant, moved, next);
		add_crownings(variant, moved, next);
		if (pdn_has_piece(variant, PDN_RIDDEN_KING))
			add_ridings(moved, next);
	}
	if (moved.hand[mover] > 0) {
		moved.hand[mover]--;
		moved.count[mover][PDN_MAN]++;
		add_with_captures(variant, moved, next);
	}
}

bool pdn_has_uncrowned_man(const struct pdn_variant *variant, const struct pdn_position *position)
{
	for (unsigned side = 0; side < 2; side++)
		if (!pdn_bits_within(pdn_pieces_of_kind(position, side, PDN_MAN),
				     pdn_points_for(variant, side, PDN_MAN)))
			return true;
	return false;
}
