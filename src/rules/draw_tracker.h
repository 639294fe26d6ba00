/* Follows a game move by move, to say when a draw or a win may be claimed. */
#ifndef PDN_RULES_DRAW_TRACKER_H
#define PDN_RULES_DRAW_TRACKER_H

#include "rules/play.h"

/* A repetition is looked for among this many plies. */
enum { PDN_HISTORY = 1024 };

/* How far a game has gone towards a draw. It is small enough to be kept for every ply. */
struct pdn_draw_counts {
	uint32_t quiet_plies;
	uint32_t reversible_plies;
	uint32_t repetitions;
	bool near_ending; /* few enough pieces are left for some ending */
	bool past_ending; /* a capture has come during a count that outlasts it */
	/* For each ending and each side that must win it: one more than its count, or zero. */
	uint32_t ending_count[PDN_ENDINGS_MAX][2];
};

/* Begins at a position of whose past nothing is known. */
void pdn_counts_start(struct pdn_draw_counts *counts, const struct pdn_variant *variant,
		      const struct pdn_position *position);

/* Takes in the next move, as if it repeated nothing: the caller has the earlier positions. */
void pdn_counts_move(struct pdn_draw_counts *counts, const struct pdn_variant *variant,
		     unsigned mover, const struct pdn_move *move, const struct pdn_position *after);

/* The draw that may be claimed, or else "going on". */
struct pdn_outcome pdn_counts_draw(const struct pdn_draw_counts *counts,
				   const struct pdn_variant *variant);

/* It borrows the variant, and owns no memory. No call on it can fail. */
struct pdn_draw_tracker {
	const struct pdn_variant *variant;
	struct pdn_draw_counts counts;
	/* A ring of the positions since the last irreversible move. */
	uint64_t history[PDN_HISTORY];
};

/* Begins, or begins again, at a position of whose past nothing is known. */
void pdn_tracker_start(struct pdn_draw_tracker *tracker, const struct pdn_variant *variant,
		       const struct pdn_position *position);

/* Takes in the next move, with the positions before and after it. */
void pdn_tracker_move(struct pdn_draw_tracker *tracker, const struct pdn_position *before,
		      const struct pdn_move *move, const struct pdn_position *after);

/* How the game stands in the latest position, claims included. The list is scratch space. */
struct pdn_outcome pdn_tracker_outcome(const struct pdn_draw_tracker *tracker,
				       const struct pdn_position *position,
				       struct pdn_moves *moves);

/* A quicker pdn_tracker_outcome, for a position in which the game is known to go on. */
struct pdn_outcome pdn_tracker_claim(const struct pdn_draw_tracker *tracker,
				     const struct pdn_position *position, struct pdn_moves *moves);

/* The most pieces that stand on the board in any ending that is drawn after a time. */
unsigned pdn_ending_pieces(const struct pdn_variant *variant);

/*
 * False only if a tracker would find no claim anywhere in a game that reaches the position end,
 * and never has more than idle_plies quiet or reversible moves in a row.
 */
bool pdn_may_have_claim(const struct pdn_variant *variant, uint32_t idle_plies,
			const struct pdn_position *end);

#endif
