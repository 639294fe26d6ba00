/* Judges the main line of a game: what each position is worth, the blunders, and the puzzles. */
#ifndef PDN_SEARCH_ANALYSIS_H
#define PDN_SEARCH_ANALYSIS_H

#include "io/threads.h"
#include "replay/referee.h"
#include "search/alpha_beta.h"
#include "search/hub.h"
#include "search/solver.h"

#include <stdatomic.h>

/* What counts as a man won or lost: the small terms of an estimate may take a little off it. */
enum { PDN_MATERIAL = 80 };

/* A position of the main line, and what was found there. */
struct pdn_finding {
	struct pdn_moment moment;
	uint32_t ply;
	bool is_set_up;	 /* it is not the position after its ply, but takes that one's place */
	bool is_certain; /* the record leaves nothing of it open */
	bool is_wanted;
	struct pdn_opinion opinion;

	bool is_blunder; /* the move that led here */
	/* The better line from the position before, or else the solution of a puzzle from here. */
	PDN_VECTOR(struct pdn_move) line;
};

static inline struct pdn_eval pdn_eval_at(const struct pdn_finding *finding)
{
	return pdn_eval_of(&finding->opinion, finding->moment.position.turn);
}

struct pdn_analyst_worker;

/* The caller zeroes it, and sets the first group of members and the lock. */
struct pdn_analyst {
	uint32_t nodes;
	unsigned threads;
	bool is_exact;	    /* the solver is asked first, and not only to check a puzzle */
	bool seeks_puzzles; /* and no blunders */
	struct pdn_solver *solver;
	/* A position is no puzzle if its tables are too large for the solver, but fit in this. */
	double unchecked_memory;
	struct pdn_hub *engine; /* in place of our search, or null */
	pthread_mutex_t lock;	/* of the solver and its solution */

	/* Of the latest game, which it borrows. Each ply has a finding, and so has each set-up. */
	const struct pdn_replay *replay;
	uint32_t first, last; /* the plies that were asked for */
	struct pdn_finding *findings;
	size_t count;

	/* Private. */
	struct pdn_weights weights;
	struct pdn_tables *tables;
	struct pdn_solution solution;
	atomic_size_t next;
	atomic_bool lacks_memory;
	struct pdn_analyst_worker *workers[PDN_THREADS_MAX];
};

static inline bool pdn_uses_tables(const struct pdn_analyst *analyst)
{
	return analyst->is_exact || analyst->seeks_puzzles;
}

/*
 * Analyses a game that has started, and that the engine plays if there is one. False without
 * memory. If the engine fails, the rest of the opinions are unknown.
 */
bool pdn_analyse(struct pdn_analyst *analyst, const struct pdn_replay *replay, uint32_t first,
		 uint32_t last);

void pdn_analyst_free(struct pdn_analyst *analyst);

/* In annotate.c. Each makes a game in the referee's arena, and returns null if that has failed. */

/* The latest game with what it lacks of the findings. It disagrees if it has other values. */
struct pdn_replay *pdn_annotate(const struct pdn_analyst *analyst, struct pdn_referee *referee,
				bool *disagrees);

/* The puzzle at a finding that has a solution. The game came from the file. */
struct pdn_replay *pdn_make_puzzle(const struct pdn_analyst *analyst,
				   const struct pdn_finding *finding, const char *file,
				   struct pdn_referee *referee);

#endif
