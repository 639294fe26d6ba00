/* A position that is sought in games of any variant, and quick ways to rule a game out. */
#ifndef PDN_REPLAY_GOAL_H
#define PDN_REPLAY_GOAL_H

#include "replay/replay.h"

struct pdn_goal {
	struct pdn_text fen;
	bool either_colour;
	bool needs_every_error; /* even of the games that do not reach it */
};

/* A goal on one board. It starts as zeros, and belongs to one thread. */
struct pdn_target {
	struct pdn_position position[2]; /* as the FEN has it, and with the colours changed */
	size_t count;			 /* of those; zero if the FEN does not suit the board */
	bool any_turn;
	unsigned pieces; /* on the board and in hand */

	/* What it was made for, if it can serve again. */
	const struct pdn_goal *goal;
	const struct pdn_variant *variant;
};

/* Reads the goal's FEN on a form of a variant, unless the target holds that already. */
void pdn_aim(struct pdn_target *target, const struct pdn_goal *goal,
	     const struct pdn_variant *variant, const struct pdn_variant *form);

/* A ply by which the written captures will have left too few pieces, or else UINT32_MAX. */
uint32_t pdn_ply_out_of_reach(const struct pdn_target *target, const struct pdn_replay *replay);

/* False only if the main line, as far as it has been played, never shows the target. */
bool pdn_may_reach(const struct pdn_target *target, const struct pdn_replay *replay);

#endif
