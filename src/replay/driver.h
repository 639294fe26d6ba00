/* Plays a game through under its rules. */
#ifndef PDN_REPLAY_DRIVER_H
#define PDN_REPLAY_DRIVER_H

#include "replay/goal.h"
#include "replay/referee.h"

/*
 * Plays every line under replay->variant and judges the ending. May be done again. What is wrong
 * with the game goes to replay->diagnostics; a lack of memory shows in the referee's arena.
 */
void pdn_replay(struct pdn_referee *referee, struct pdn_replay *replay);

/*
 * As pdn_replay, but sets misses_goal in most games that never reach the goal. Unless the goal
 * needs every error, such a game is not judged, and is left as soon as it has too few pieces. One
 * whose variant is yet to be detected is played to its end, since detection goes by that.
 */
void pdn_replay_towards(struct pdn_referee *referee, struct pdn_replay *replay,
			const struct pdn_goal *goal, struct pdn_target *target);

struct pdn_attempt {
	uint32_t plies;
	bool failed;
	bool foreign;			/* the game is not in the variant's own notation */
	bool finished;			/* the game has no move, and is over in its position */
	const struct pdn_variant *form; /* null if the game could not be started */
	struct pdn_position end;
};

/* As pdn_try. If after_slip is not null, the first move that fails is taken to lead to it. */
struct pdn_attempt pdn_try_past_slip(struct pdn_referee *referee, const struct pdn_replay *replay,
				     const struct pdn_variant *variant, uint32_t limit,
				     const struct pdn_position *after_slip);

/* Plays at most limit plies of the main line under any variant, and records nothing. */
static inline struct pdn_attempt pdn_try(struct pdn_referee *referee,
					 const struct pdn_replay *replay,
					 const struct pdn_variant *variant, uint32_t limit)
{
	return pdn_try_past_slip(referee, replay, variant, limit, NULL);
}

#endif
