/* How a game stands: going on, won or drawn, and why. */
#ifndef PDN_RULES_OUTCOME_H
#define PDN_RULES_OUTCOME_H

#include "rules/variant.h"

enum pdn_state { PDN_GOING_ON, PDN_WON, PDN_DRAWN };

enum pdn_reason {
	PDN_NO_REASON,
	PDN_NO_PIECES,
	PDN_NO_MOVES,
	PDN_CROWNED,
	PDN_TOO_FEW_PIECES,
	PDN_NO_KINGS,
	PDN_SEPARATED,
	PDN_THREE,
	PDN_GOAL,
	PDN_BOTH_STUCK,
	/* From here on, a player has to claim it and play may go on. */
	PDN_NO_SAFE_MOVE,
	PDN_REPETITION,
	PDN_NO_PROGRESS,
	PDN_ENDING_LIMIT,
};

struct pdn_outcome {
	uint8_t state;	/* enum pdn_state */
	uint8_t winner; /* enum pdn_side, when won */
	uint8_t reason; /* enum pdn_reason */
	union {
		uint8_t ending; /* which of the variant's, for PDN_ENDING_LIMIT */
		uint8_t left;	/* the loser's pieces, for PDN_TOO_FEW_PIECES */
	};
	bool winner_is_stuck; /* for PDN_NO_PIECES and PDN_NO_MOVES */
};

static inline struct pdn_outcome pdn_won(unsigned winner, enum pdn_reason reason)
{
	return (struct pdn_outcome){
		.state = PDN_WON, .winner = (uint8_t)winner, .reason = (uint8_t)reason};
}

static inline struct pdn_outcome pdn_too_few(unsigned loser, unsigned left)
{
	struct pdn_outcome outcome = pdn_won(pdn_opponent(loser), PDN_TOO_FEW_PIECES);

	outcome.left = (uint8_t)left;
	return outcome;
}

static inline struct pdn_outcome pdn_drawn(enum pdn_reason reason)
{
	return (struct pdn_outcome){.state = PDN_DRAWN, .reason = (uint8_t)reason};
}

static inline struct pdn_outcome pdn_going_on(void)
{
	return (struct pdn_outcome){.state = PDN_GOING_ON, .reason = PDN_NO_REASON};
}

/* Whether the game has ended by itself, with nothing to claim. */
static inline bool pdn_is_finished(struct pdn_outcome outcome)
{
	return outcome.state != PDN_GOING_ON && outcome.reason < PDN_NO_SAFE_MOVE;
}

/* A side has no piece or no move, and thereby wins or loses. */
struct pdn_outcome pdn_stuck(unsigned side, bool wins, enum pdn_reason reason);

/* The side to move is stuck, for the reason that the position shows. */
struct pdn_outcome pdn_outcome_stuck(const struct pdn_position *position, bool wins);

/* The names that scripts see. */
const char *pdn_state_name(struct pdn_outcome outcome);
const char *pdn_reason_name(struct pdn_outcome outcome);

/* Appends the reason in words, for a game that is not going on. */
void pdn_put_reason(struct pdn_buffer *out, const struct pdn_variant *variant,
		    struct pdn_outcome outcome);

/* Appends who has won, or that it is drawn, and why. */
void pdn_put_outcome(struct pdn_buffer *out, const struct pdn_variant *variant,
		     struct pdn_outcome outcome);

#endif
