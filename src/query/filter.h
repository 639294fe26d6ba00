/* Conditions that a game must all meet. */
#ifndef PDN_QUERY_FILTER_H
#define PDN_QUERY_FILTER_H

#include "query/condition.h"
#include "query/where.h"

/* A zeroed one lets every game through. Once it is built, threads may test games with it at once.
 */
struct pdn_filter {
	struct pdn_condition *conditions;
	size_t count;
	struct pdn_buffer queries; /* of struct pdn_where *, which it owns */
};

/* What one thread tests with. A zeroed one is ready. */
struct pdn_filter_scratch {
	struct pdn_matcher matcher;
	struct pdn_where_scratch where;
};

struct pdn_match {
	bool holds;
	int regex_error; /* if it does not hold because a regular expression gave up; else 0 */
	/* Where the first query that has a ply is first met, or else the first such condition. */
	bool has_ply; /* if not, the ply is the game's last */
	uint32_t ply;
};

/* Conditions are tested in the order in which they are added. Fails as pdn_condition_read does. */
bool pdn_filter_add(struct pdn_filter *filter, enum pdn_condition_kind kind, const char *text,
		    const struct pdn_condition_options *options, struct pdn_error *error);

/* Takes over a query, which is tested after the conditions. False without memory. */
bool pdn_filter_add_where(struct pdn_filter *filter, struct pdn_where *where);

void pdn_filter_free(struct pdn_filter *filter);
void pdn_filter_scratch_free(struct pdn_filter_scratch *scratch);

/* Whether a condition does. What the queries need is told by their fields. */
bool pdn_filter_needs_replay(const struct pdn_filter *filter);

/* The highest number of a game that can pass. */
uint64_t pdn_filter_last_game(const struct pdn_filter *filter);

/* For a game that is yet to be replayed: false only if its text alone rules it out. */
bool pdn_filter_may_hold(const struct pdn_filter *filter, struct pdn_game *game,
			 struct pdn_filter_scratch *scratch);

struct pdn_match pdn_filter_match(const struct pdn_filter *filter, struct pdn_subject *subject,
				  struct pdn_filter_scratch *scratch);

/* Notes in each condition's trial whether its FEN suits this game's board. One thread at a time. */
void pdn_filter_try_fens(struct pdn_filter *filter, const struct pdn_replay *replay);

#endif
