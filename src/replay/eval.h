/* What a record says of the play: [%eval] in its comments, and the marks of a blunder. */
#ifndef PDN_REPLAY_EVAL_H
#define PDN_REPLAY_EVAL_H

#include "replay/plies.h"
#include "replay/referee.h"

/* The mark of a blunder, and the glyph that means the same. */
#define PDN_BLUNDER_MARK "??"
#define PDN_BLUNDER_GLYPH "4"

/* How the comment begins that stands before a line of perfect play. */
#define PDN_BEST_PLAY "Best play from here"

enum pdn_certainty { PDN_UNKNOWN, PDN_ESTIMATED, PDN_PROVED };

/* A proved win counts as a hundred men, and any estimate as less. */
enum { PDN_EVAL_WON = 100000 };

/* The nearest whole number that lies within most of zero. */
static inline int32_t pdn_round_within(double number, int32_t most)
{
	const double size = (number < 0 ? -number : number) + 0.5;

	return (size < most ? (int32_t)size : most) * (number < 0 ? -1 : 1);
}

/* How a position stands for White. A zeroed one is unknown. */
struct pdn_eval {
	enum pdn_certainty kind;
	int32_t thousandths; /* of a man */
	uint32_t moves;	     /* of the winner, within which a proved win comes */
};

/* The first in a comment. The game's outcome tells who has won after "#0". */
struct pdn_eval pdn_eval_in(struct pdn_text comment, struct pdn_outcome outcome);

/* The first among the comments from a node of the main line up to its next move or set-up. */
struct pdn_eval pdn_eval_from(const struct pdn_replay *replay, uint32_t index);

/* How far an evaluation has fallen for the side that moved, in thousandths. Both are known. */
static inline int32_t pdn_eval_fall(struct pdn_eval before, struct pdn_eval after, unsigned mover)
{
	return (before.thousandths - after.thousandths) * (mover == PDN_WHITE ? 1 : -1);
}

/* As the record gives it for the position after the ply, or before it if the ply is not 0. */
struct pdn_eval pdn_ply_eval(const struct pdn_plies *plies);
struct pdn_eval pdn_ply_eval_before(const struct pdn_plies *plies);

bool pdn_ply_is_marked_blunder(const struct pdn_plies *plies);

/*
 * A copy of the game without the evaluations and the marks of blunders, as far as its main line was
 * replayed. It lives in the referee's arena, and is null if that has failed.
 */
struct pdn_replay *pdn_without_judgements(const struct pdn_replay *replay,
					  struct pdn_referee *referee);

/* Appends a known evaluation as the text of a comment, to a hundredth of a man. */
void pdn_put_eval(struct pdn_buffer *out, struct pdn_eval eval);

/* Appends what is proved: "#3" or "#-3" for a win, or "draw". */
void pdn_put_proof(struct pdn_buffer *out, struct pdn_eval eval);

#endif
