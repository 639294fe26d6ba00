/* Makes one record of several copies of a game, with all that any of them says. */
#ifndef PDN_COPIES_MERGE_H
#define PDN_COPIES_MERGE_H

#include "copies/find.h"
#include "io/spool.h"
#include "replay/referee.h"

struct pdn_merging {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* that the user names, or null */
	struct pdn_spool *store;
	enum pdn_likeness likeness;
	void *context;

	/* The record that is kept has all that this copy says. */
	void (*drop)(void *context, const struct pdn_copy_record *copy,
		     const struct pdn_copy_record *kept);

	/* The merged game, which lasts for the call, takes the place of the kept record. */
	void (*replace)(void *context, const struct pdn_copy_record *kept,
			struct pdn_replay *merged, struct pdn_referee *referee);
};

/*
 * Goes through what pdn_find_copies has found. A copy is not dropped if what it adds would change
 * the moves or the verdict, or make the game too large. False if the sorter or the store fails, or
 * else without memory.
 */
bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging);

#endif
