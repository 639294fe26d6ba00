/* Which of several captures must be made. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_PRECEDENCE_H
#define PDN_RULES_FAMILIES_DRAUGHTS_PRECEDENCE_H

#include "rules/families/draughts/draughts.h"

/* All that the rules of precedence ask about a capture. */
struct pdn_tally {
	uint64_t king_order; /* bit 63 - i: piece i was a king */
	unsigned pieces;
	bool by_king;
};

/* How a capture does under one rule, and under several, ended by zero: higher is better. */
uint64_t pdn_tally_merit(const struct pdn_tally *tally, enum pdn_precedence rule);
uint64_t pdn_tally_merits(const struct pdn_tally *tally, const uint8_t *precedence);

/* How a capture does under all the rules of a variant. Most have none, or only count pieces. */
static inline uint64_t pdn_tally_rank(const struct pdn_draughts_settings *rules,
				      struct pdn_tally tally)
{
	if (rules->precedence[0] == 0)
		return 0;
	if (rules->precedence[0] == PDN_MOST_PIECES && rules->precedence[1] == 0)
		return tally.pieces;
	return pdn_tally_merits(&tally, rules->precedence);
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
