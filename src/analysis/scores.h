/* How some games ended. */
#ifndef PDN_ANALYSIS_SCORES_H
#define PDN_ANALYSIS_SCORES_H

#include "replay/replay.h"

struct pdn_scores {
	uint64_t games;
	uint64_t plies;
	uint64_t wins[2];
	uint64_t draws;
};

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay);

/* A side's share of the points in games that were won or drawn. False if there were none. */
bool pdn_score_percent(const struct pdn_scores *scores, unsigned side, uint64_t *percent);

/* A comparison for qsort. */
static inline int pdn_highest_first(uint64_t a, uint64_t b)
{
	return (a < b) - (a > b);
}

#endif
