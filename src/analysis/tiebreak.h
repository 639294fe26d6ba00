/* What sets apart players with the same points. pdn-stat(1) has the definitions. */
#ifndef PDN_ANALYSIS_TIEBREAK_H
#define PDN_ANALYSIS_TIEBREAK_H

#include "analysis/standings.h"

/* Sets every player's tie-break at this index. They must be ranked by those before it. */
void pdn_work_out_tiebreak(struct pdn_standings *standings, size_t index);

/* How many pairs have met, among the rows from first up to end. */
uint64_t pdn_pairs_met(struct pdn_standings *standings, size_t first, size_t end);

static inline uint64_t pdn_pairs_among(uint64_t players)
{
	return players * (players - 1) / 2;
}

#endif
