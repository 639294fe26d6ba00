/*
 * The rank of a capture is one number, in which each of the variant's rules of precedence has a
 * field of bits, the first rule highest. Comparing two ranks then applies the rules in their order.
 */
#include "rules/families/draughts/precedence.h"

enum {
	MAN_VALUE = 100,
	KING_VALUE = 199, /* more than one man and less than two, however many are taken */
};

uint64_t pdn_tally_merit(const struct pdn_tally *tally, enum pdn_precedence rule)
{
	if (rule == PDN_MOST_PIECES)
		return tally->pieces;
	if (rule == PDN_KING_CAPTURES)
		return tally->by_king;
	if (rule == PDN_EARLIEST_KING)
		return tally->king_order >> 32;

	const uint64_t kings = (uint64_t)__builtin_popcountll(tally->king_order);

	return rule == PDN_MOST_KINGS ? kings
				      : (tally->pieces - kings) * MAN_VALUE + kings * KING_VALUE;
}

uint64_t pdn_tally_merits(const struct pdn_tally *tally, const uint8_t *precedence)
{
	static const uint8_t merit_bits[] = {
		[PDN_MOST_PIECES] = 6,	  [PDN_KING_CAPTURES] = 1,  [PDN_MOST_KINGS] = 6,
		[PDN_EARLIEST_KING] = 32, [PDN_HIGHEST_VALUE] = 14,
	};
	uint64_t rank = 0;

	for (const uint8_t *rule = precedence; *rule != 0; rule++)
		rank = rank << merit_bits[*rule] | pdn_tally_merit(tally, *rule);
	return rank;
}
