/* Conditions that a game must all meet. */
#ifndef PDN_QUERY_FILTER_H
#define PDN_QUERY_FILTER_H

#include "query/condition_read.h"

/* A zeroed one lets every game through. Once it is built, threads may test games with it at once.
 */
struct pdn_filter {
	struct pdn_condition *conditions;
	size_t count;
};

struct pdn_match {
	bool holds;
	int regex_error; /* if it does not hold because a regular expression gave up; else 0 */
	/* Where the first condition that has a ply is first met, or else the game's last ply. */
	uint32_t ply;
};

/* Conditions are tested in the order in which they are added. Fails as pdn_condition_read does. */
bool pdn_filter_add(struct pdn_filter *filter, enum pdn_condition_kind kind, const char *text,
		    const struct pdn_condition_options *options, struct pdn_error *error);
void pdn_filter_free(struct pdn_filter *filter);

bool pdn_filter_needs_replay(const struct pdn_filter *filter);

/* The highest number of a game that can pass. */
uint64_t pdn_filter_last_game(const struct pdn_filter *filter);

/* For a game that is yet to be replayed: false only if its text alone rules it out. */
bool pdn_filter_may_hold(const struct pdn_filter *filter, struct pdn_game *game,
			 struct pdn_matcher *matcher);

/* The matcher and the list of moves are the calling thread's scratch space. */
struct pdn_match pdn_filter_match(const struct pdn_filter *filter, const struct pdn_replay *replay,
				  struct pdn_matcher *matcher, struct pdn_moves *moves);

/* Notes in each condition's trial whether its FEN suits this game's board. One thread at a time. */
void pdn_filter_try_fens(struct pdn_filter *filter, const struct pdn_replay *replay);

#endif
