/* In which games "pass" is a move, legal or not. A reader must know, since in others it is prose.
 */
#ifndef PDN_REPLAY_PASSING_H
#define PDN_REPLAY_PASSING_H

#include "record/builder.h"
#include "replay/identify.h"
#include "replay/referee.h"
#include "replay/replay.h"

/* On squares no rule can call for a pass, and decades of records may have the word as a remark. */
static inline bool pdn_reads_passes(const struct pdn_variant *variant)
{
	return variant->board.line_count > 0;
}

/* Whether a pass would still be read as a move, once the game has been written as PDN. */
static inline bool pdn_keeps_passes(const struct pdn_replay *replay,
				    const struct pdn_catalogue *catalogue)
{
	return replay->variant == NULL || replay->origin >= PDN_DETECTED
		       ? pdn_names_unknown_variant(replay->game, catalogue)
		       : pdn_reads_passes(replay->variant);
}

/* For a builder. It borrows the referee, and may be asked on any thread. */
struct pdn_pass_judge pdn_pass_judge_of(const struct pdn_referee *referee);

#endif
