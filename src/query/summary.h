/* The totals of a collection of games. */
#ifndef PDN_QUERY_SUMMARY_H
#define PDN_QUERY_SUMMARY_H

#include "query/groups.h"
#include "record/date.h"

/* A zeroed one is empty. */
struct pdn_summary {
	struct pdn_scores scores;
	uint64_t invalid;
	uint64_t incomplete;
	/* Of year 0 if no game has a date. Where the order is open: day first, then month first. */
	struct pdn_date first_date[2];
	struct pdn_date last_date[2];
	struct pdn_date doubt; /* set at the end, if the two differ: a date that makes them so */
	struct pdn_groups variants;
	struct pdn_groups players;
};

/* False without memory. */
bool pdn_summary_add(struct pdn_summary *summary, const struct pdn_replay *replay);

/* Puts the commonest variants and players first. Nothing may be added afterwards. */
void pdn_summary_finish(struct pdn_summary *summary);
void pdn_summary_free(struct pdn_summary *summary);

#endif
