/* Who wins a position with best play. Endless play is a draw, and nothing is ever claimed. */
#ifndef PDN_SEARCH_SOLVER_H
#define PDN_SEARCH_SOLVER_H

#include "base/vector.h"
#include "rules/play.h"
#include "search/cache.h"
#include "search/tables.h"

/*
 * The caller zeroes it and sets the members of the first group. One thread uses it at a time. It
 * keeps tables from one position to the next, for as long as they fit its memory.
 */
struct pdn_solver {
	size_t memory;
	unsigned threads;
	bool ignores_symmetry;
	struct pdn_cache cache;
	/* Optional. It runs on any thread, but on one at a time. Done runs from 0 to 1. */
	void (*progress)(void *context, double done);
	void *context;

	struct pdn_map by_rules; /* of struct pdn_tables */
	double held;		 /* bytes, in the tables of all rules */

	/* The latest plan. */
	uint64_t plan;
	PDN_VECTOR(struct pdn_score_table *) planned;
	double planned_slots; /* that were not complete */
	double completed_slots;
	struct pdn_moves scratch;
};

#define PDN_USUAL_MEMORY ((size_t)2 << 30)

struct pdn_solution {
	double memory; /* that the tables take, in bytes; set even if that is too much */
	pdn_score score;
	struct pdn_moves moves;		  /* the legal ones; set even if there is no score */
	pdn_score of_move[PDN_MOVES_MAX]; /* for the side that plays it */
};

/* Of a legal move, in a solution that has a score. */
static inline pdn_score pdn_score_of_move(const struct pdn_solution *solution,
					  const struct pdn_move *move)
{
	size_t i = 0;

	while (!pdn_move_equal(&solution->moves.move[i], move))
		i++;
	return solution->of_move[i];
}

/* The first of the best moves, for a solution that has a score and some move. */
static inline const struct pdn_move *pdn_best_of(const struct pdn_solution *solution)
{
	size_t i = 0;

	while (solution->of_move[i] != solution->score)
		i++;
	return &solution->moves.move[i];
}

/* Appends the best moves of a solution that has a score, in the order of the list, with commas. */
void pdn_put_best_moves(struct pdn_buffer *out, const struct pdn_variant *variant,
			enum pdn_notation notation, const struct pdn_solution *solution,
			const struct pdn_listed_move *legal);

/* Gives a zeroed solver the cache that the environment names. */
void pdn_solver_use_cache(struct pdn_solver *solver);

/* The tables for a variant's rules, which last as long as the solver. Null without memory. */
struct pdn_tables *pdn_tables_for(struct pdn_solver *solver, const struct pdn_variant *variant);

/*
 * Fails before any work if the tables would pass the solver's memory (PDN_OVER_LIMIT), or cannot
 * hold the position (PDN_UNSUPPORTED_INPUT). The message reads well after "unknown, since".
 */
bool pdn_solve(struct pdn_tables *tables, const struct pdn_position *position,
	       struct pdn_solution *solution, struct pdn_error *error);

/*
 * Counts the totals of the position's balance, and of all that can follow from it. Fails as
 * pdn_solve does, and sets only the solution's memory.
 */
bool pdn_count_totals(struct pdn_tables *tables, const struct pdn_position *position,
		      struct pdn_solution *solution, struct pdn_error *error);

/* Appends the memory, rounded up to a size such as 150M. */
void pdn_put_memory(struct pdn_buffer *out, double bytes);

void pdn_solver_free(struct pdn_solver *solver);

#endif
