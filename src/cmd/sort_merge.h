/* Fetches the copies of each game, merges them, and checks that the verdict still holds. */
#ifndef PDN_CMD_SORT_MERGE_H
#define PDN_CMD_SORT_MERGE_H

#include "cmd/sort_unique.h"
#include "io/stash.h"

struct pdn_merging {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* that the user names, or null */
	struct pdn_stash *stash;
	void *context;

	/* The record that is kept has all that this copy says. */
	void (*drop)(void *context, const struct pdn_copy_record *copy,
		     const struct pdn_copy_record *kept);

	/* It has gained something, and this game takes its place. The desk has no buffer. */
	void (*replace)(void *context, const struct pdn_copy_record *kept,
			struct pdn_replay *merged, const struct pdn_worker_context *worker);
};

/*
 * Goes through what pdn_find_copies has found. A copy is not dropped if what it adds would change
 * the moves or the verdict, or make the game too large. False on failure.
 */
bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging);

#endif
