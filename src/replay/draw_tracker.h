/* Follows a game move by move, to say when a draw or a win may be claimed. */
#ifndef PDN_REPLAY_DRAW_TRACKER_H
#define PDN_REPLAY_DRAW_TRACKER_H

#include "replay/walk.h"

/* A repetition is sought among this many plies. */
enum { PDN_HISTORY = 1024 };

struct pdn_draw_tracker {
	const struct pdn_variant *variant;
	uint32_t quiet_plies;
	uint32_t reversible_plies;
	uint32_t repetitions;
	bool near_ending; /* the pieces are few enough for one */
	/* For each ending and each side that must win it: one more than its count, or zero. */
	uint32_t ending_count[PDN_ENDINGS_MAX][2];
	uint64_t history[PDN_HISTORY];
};

void pdn_tracker_start(struct pdn_draw_tracker *tracker, const struct pdn_variant *variant,
		       const struct pdn_position *position);

/* Takes in the current item of a main-line walk with positions. True if it changed the board. */
bool pdn_tracker_item(struct pdn_draw_tracker *tracker, const struct pdn_walk *walk);

/* How the game stands in the latest position, claims included. The list is scratch space. */
struct pdn_outcome pdn_tracker_outcome(const struct pdn_draw_tracker *tracker,
				       const struct pdn_position *position,
				       struct pdn_moves *moves);

/* The same for a game that is known to go on, which is quicker. */
struct pdn_outcome pdn_tracker_claim(const struct pdn_draw_tracker *tracker,
				     const struct pdn_position *position, struct pdn_moves *moves);

/* False only if nothing could be claimed at any point of the main line. */
bool pdn_needs_tracking(const struct pdn_replay *replay);

#endif
