/* The verdict on a game whose tags have been edited. */
#ifndef PDN_ANALYSIS_EDIT_VERDICT_H
#define PDN_ANALYSIS_EDIT_VERDICT_H

#include "replay/replay.h"

/* Whether a tag can change how a game is replayed or judged. */
bool pdn_bears_on_verdict(enum pdn_tag_id tag_id);

/*
 * Replays an edited copy of the original's game as a reader of its tags would. What was wrong with
 * the text that it was read from stays wrong. A lack of memory shows in the referee's arena.
 */
void pdn_judge_edited(struct pdn_replay *replay, const struct pdn_replay *original,
		      struct pdn_referee *referee);

#endif
