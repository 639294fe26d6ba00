/* Which of several captures must be made. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_PRECEDENCE_H
#define PDN_RULES_FAMILIES_DRAUGHTS_PRECEDENCE_H

#include "rules/families/draughts/draughts.h"

/* All that the rules of precedence ask about a capture. */
struct pdn_haul {
	uint64_t king_order; /* bit 63 - i: piece i was a king */
	unsigned pieces;
	bool by_king;
};

/* How a capture does under one rule: higher is better. */
static inline uint64_t pdn_haul_merit(struct pdn_haul haul, enum pdn_precedence rule)
{
	enum {
		MAN_VALUE = 100,
		KING_VALUE = 199, /* more than one man and less than two, however many are taken */
	};

	if (rule == PDN_MOST_PIECES)
		return haul.pieces;
	if (rule == PDN_KING_CAPTURES)
		return haul.by_king;
	if (rule == PDN_EARLIEST_KING)
		return haul.king_order >> 32;

	const uint64_t kings = (uint64_t)__builtin_popcountll(haul.king_order);

	return rule == PDN_MOST_KINGS ? kings
				      : (haul.pieces - kings) * MAN_VALUE + kings * KING_VALUE;
}

/* The same under all of a variant's rules. */
static inline uint64_t pdn_haul_rank(const struct pdn_draughts_settings *rules,
				     struct pdn_haul haul)
{
	static const uint8_t merit_bits[] = {
		[PDN_MOST_PIECES] = 6,	  [PDN_KING_CAPTURES] = 1,  [PDN_MOST_KINGS] = 6,
		[PDN_EARLIEST_KING] = 32, [PDN_HIGHEST_VALUE] = 14,
	};
	uint64_t rank = 0;

	for (const uint8_t *rule = rules->precedence; *rule != 0; rule++)
		rank = rank << merit_bits[*rule] | pdn_haul_merit(haul, *rule);
	return rank;
}

/* The captures of the highest rank so far. */
struct pdn_ranking {
	struct pdn_moves *moves;
	uint64_t best;
};

/*
 * Whether a capture of this rank belongs in the list. If so, drops those that it beats, and
 * charges the search's budget of jumps for merging it with the rest.
 */
static inline bool pdn_ranking_admits(struct pdn_ranking *ranking, uint64_t rank, int32_t *budget)
{
	if (rank < ranking->best)
		return false;
	if (rank > ranking->best)
		pdn_moves_clear(ranking->moves);
	ranking->best = rank;
	if (*budget >= 0)
		*budget -= (int32_t)(ranking->moves->count / 16);
	return true;
}

/* Notes in the list what its search has cost. */
static inline void pdn_ranking_close(const struct pdn_ranking *ranking, int32_t budget)
{
	ranking->moves->jumps = (uint32_t)(PDN_JUMPS_MAX - budget);
	ranking->moves->overflow |= budget < 0;
}

#endif
