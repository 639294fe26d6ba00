/* Plays a game through under its rules. */
#ifndef PDN_REPLAY_DRIVER_H
#define PDN_REPLAY_DRIVER_H

#include "replay/referee.h"
#include "replay/replay.h"

/*
 * Plays every line under replay->variant and judges the ending. May be done again. What is wrong
 * with the game goes to replay->diagnostics; a lack of memory shows in the referee's arena.
 */
void pdn_replay(struct pdn_referee *referee, struct pdn_replay *replay);

struct pdn_attempt {
	uint32_t plies;
	bool failed;
	bool foreign;			/* the game is not in the variant's own notation */
	bool finished;			/* a position without moves in which the game is over */
	const struct pdn_variant *form; /* null if the game could not be started */
	struct pdn_position end;
};

/* Plays at most limit plies of the main line under any variant, and records nothing. */
struct pdn_attempt pdn_try(struct pdn_referee *referee, const struct pdn_replay *replay,
			   const struct pdn_variant *variant, uint32_t limit);

/* Tries the whole main line, and takes the first move that fails to lead to after_slip. */
struct pdn_attempt pdn_try_past_slip(struct pdn_referee *referee, const struct pdn_replay *replay,
				     const struct pdn_variant *variant,
				     const struct pdn_position *after_slip);

#endif
