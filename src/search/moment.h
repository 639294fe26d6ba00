/* A position with its past, and what a search or an engine thinks of it. */
#ifndef PDN_SEARCH_MOMENT_H
#define PDN_SEARCH_MOMENT_H

#include "base/vector.h"
#include "replay/eval.h"

/* The moments of a game are linked backwards, and a search hangs its own plies onto any of them. */
struct pdn_moment {
	struct pdn_position position;
	const struct pdn_moment *before; /* null at a start, or after a set-up */
	struct pdn_move move;		 /* that led here from before */
	struct pdn_draw_counts counts;
	uint32_t cycle; /* plies since the position was last on the board, or zero */
};

void pdn_moment_start(struct pdn_moment *moment, const struct pdn_variant *variant,
		      const struct pdn_position *position);

/* Plays a legal move. A repetition is looked for among the last reach plies. */
void pdn_moment_after(struct pdn_moment *moment, const struct pdn_variant *variant,
		      const struct pdn_moment *before, const struct pdn_move *move, uint32_t reach);

/* How the game stands, with what may be claimed. The list gets the legal moves. */
struct pdn_outcome pdn_moment_outcome(const struct pdn_moment *moment,
				      const struct pdn_variant *variant, struct pdn_moves *legal);

/*
 * Values are for the side to move, in hundredths of a man. A win is PDN_WON_VALUE less its distance
 * in plies, and so a nearer one is worth more.
 */
enum { PDN_MAN_VALUE = 100, PDN_ESTIMATE_MAX = 9999, PDN_WON_VALUE = 32000 };

static inline bool pdn_value_is_proof(int value)
{
	return value > PDN_ESTIMATE_MAX || value < -PDN_ESTIMATE_MAX;
}

/* Of a game that is over. */
static inline int pdn_value_of_outcome(struct pdn_outcome outcome, unsigned turn)
{
	return outcome.state != PDN_WON ? 0
	       : outcome.winner == turn ? PDN_WON_VALUE
					: -PDN_WON_VALUE;
}

/* A zeroed one is unknown. */
struct pdn_opinion {
	enum pdn_certainty kind;
	int value;
	bool has_best; /* unless it is unknown, or the game is over */
	struct pdn_move best;
};

/* The opinion as a record states it. */
struct pdn_eval pdn_eval_of(const struct pdn_opinion *opinion, unsigned turn);

#endif
