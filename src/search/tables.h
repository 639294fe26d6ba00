/* The tables of one set of rules: for each balance, the score of every position. */
#ifndef PDN_SEARCH_TABLES_H
#define PDN_SEARCH_TABLES_H

#include "base/map.h"
#include "search/cache.h"
#include "search/index.h"
#include "search/score.h"

#include <stdatomic.h>

/* How the positions of one balance stand, symmetrical ones counted apart. */
struct pdn_totals {
	uint64_t wins;
	uint64_t draws;
	uint64_t losses;
	pdn_score longest_win; /* or PDN_SCORE_DRAWN if there is no win */
};

struct pdn_score_table {
	struct pdn_index index;
	_Atomic pdn_score *scores; /* one for each slot; null while they are not in memory */
	bool is_over;		   /* no game goes on with this balance, so it needs no scores */

	/* For solver.c. */
	bool is_complete; /* its scores are in memory, as are those of all that can follow it */
	bool is_counted;
	struct pdn_totals totals;
	struct pdn_score_table **next; /* those that moves lead to, ended by null; or null */
	uint64_t plan;		       /* the latest that needed it */
	size_t peeks;		       /* scores that were read from the cache one by one */
};

struct pdn_tables {
	struct pdn_variant variant;
	struct pdn_symmetries symmetries;
	struct pdn_map by_balance; /* of struct pdn_score_table */
	struct pdn_cache_key key;  /* of the rules */
	struct pdn_solver *solver;
};

/* Where the colours are alike, only White has tables, and Black to move is reversed first. */
static inline bool pdn_needs_reversal(const struct pdn_tables *tables, unsigned turn)
{
	return turn == PDN_BLACK && tables->symmetries.reversal.swaps_colours;
}

static inline struct pdn_text pdn_balance_key(const struct pdn_balance *balance)
{
	return (struct pdn_text){(const char *)balance, sizeof *balance};
}

/* Reverses the position if need be, and returns its table; or null if it is known to need none. */
static inline struct pdn_score_table *pdn_table_for(const struct pdn_tables *tables,
						    struct pdn_position *position)
{
	if (pdn_needs_reversal(tables, position->turn))
		pdn_apply_symmetry(&tables->symmetries.reversal, position);

	const struct pdn_balance balance = pdn_balance_of(position);
	struct pdn_score_table *const table =
		pdn_map_find(&tables->by_balance, pdn_balance_key(&balance));

	return table != NULL && !table->is_over ? table : NULL;
}

static inline size_t pdn_slot_of(const struct pdn_score_table *table,
				 const struct pdn_position *position)
{
	struct pdn_locator locator;

	pdn_locator_start(&locator, &table->index, position);
	return pdn_locate(&locator);
}

static inline pdn_score pdn_score_in(const struct pdn_score_table *table, size_t slot)
{
	return atomic_load_explicit(&table->scores[slot], memory_order_relaxed);
}

/* In retrograde.c. */

/* The memory that pdn_fill_tables needs for each slot, besides the score. */
#define PDN_WORK_BYTES_PER_SLOT (10.0 / 64)

/* A table, or two that shifts lead to and fro between. */
struct pdn_fill_job {
	const struct pdn_tables *tables;
	struct pdn_score_table *table; /* with its index built, and its scores zeroed */
	struct pdn_score_table *twin;  /* likewise; may be the same one, or null */
	unsigned threads;
	/* Is told about how many slots are done. It runs on any thread, but on one at a time. */
	void (*progress)(void *context, size_t slots);
	void *context;
};

/* Every other table that a move can lead to must have its scores in memory. */
bool pdn_fill_tables(const struct pdn_fill_job *job, struct pdn_error *error);

#endif
