/* The search: what a position is worth, and its best move, in any game. */
#ifndef PDN_SEARCH_ALPHA_BETA_H
#define PDN_SEARCH_ALPHA_BETA_H

#include "search/estimate.h"

enum { PDN_USUAL_NODES = 150000, PDN_NODES_MAX = 1000000000 };

/* The memory of one thread's searches. */
struct pdn_search;

/* For searches of so many nodes. Null without memory; free accepts null. */
struct pdn_search *pdn_search_new(uint32_t nodes);
void pdn_search_free(struct pdn_search *search);

/*
 * For a position that has a legal move. The effort multiplies the nodes, and the seed chooses among
 * moves that seem equal. The opinion depends on nothing else, and not on earlier searches. A win
 * that it gives is proved, though there may be a shorter one.
 */
struct pdn_opinion pdn_search(struct pdn_search *search, const struct pdn_weights *weights,
			      const struct pdn_moment *moment, unsigned effort, uint64_t seed);

#endif
