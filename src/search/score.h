/* How a position ends with best play, for the side to move: who wins, and in how many plies. */
#ifndef PDN_SEARCH_SCORE_H
#define PDN_SEARCH_SCORE_H

#include "rules/outcome.h"

/*
 * A win or a loss is PDN_SCORE_LOST, plus twice its distance, plus one for a win. So they come in
 * the order in which retrograde analysis finds them. The distance cannot tell who wins, as it could
 * in chess, because in some games a side wins by having no move.
 */
typedef uint16_t pdn_score;

enum {
	PDN_SCORE_DRAWN = 0,
	PDN_SCORE_UNUSED = 1, /* only in a table, for a slot that stands for no position */
	PDN_SCORE_LOST = 2,   /* and the game is over */
	PDN_DISTANCE_MAX = 32000,
};

static inline bool pdn_score_is_win(pdn_score score)
{
	return score >= PDN_SCORE_LOST && score % 2 != 0;
}

static inline bool pdn_score_is_loss(pdn_score score)
{
	return score >= PDN_SCORE_LOST && score % 2 == 0;
}

static inline const char *pdn_score_name(pdn_score score)
{
	return score == PDN_SCORE_DRAWN ? "draw" : pdn_score_is_win(score) ? "win" : "loss";
}

/* Of a win or a loss. */
static inline unsigned pdn_score_distance(pdn_score score)
{
	return (score - (unsigned)PDN_SCORE_LOST) / 2;
}

/* Of a game that is over. */
static inline pdn_score pdn_score_of_outcome(struct pdn_outcome outcome, unsigned turn)
{
	return outcome.state == PDN_WON ? (pdn_score)(PDN_SCORE_LOST + (outcome.winner == turn))
					: PDN_SCORE_DRAWN;
}

/* The end that a score leads to, without a reason. */
static inline struct pdn_outcome pdn_outcome_of_score(pdn_score score, unsigned turn)
{
	return score == PDN_SCORE_DRAWN ? pdn_drawn(PDN_NO_REASON)
					: pdn_won(turn ^ pdn_score_is_loss(score), PDN_NO_REASON);
}

/* The score of a move for the side that plays it, from that of the position after it. */
static inline pdn_score pdn_score_before(pdn_score after)
{
	return after == PDN_SCORE_DRAWN ? after
					: (pdn_score)(after + (pdn_score_is_win(after) ? 1 : 3));
}

/* Higher is better: the winner hurries, and the loser delays. */
static inline int pdn_score_merit(pdn_score score)
{
	if (score == PDN_SCORE_DRAWN)
		return 0;
	return pdn_score_is_win(score) ? UINT16_MAX - score : score - UINT16_MAX;
}

#endif
