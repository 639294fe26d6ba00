/* How a game stands at its end, and whether its tags say the same. */
#ifndef PDN_REPLAY_VERDICT_H
#define PDN_REPLAY_VERDICT_H

#include "replay/run.h"

/* After the moves have been played: sets the outcome, and reports the tags that contradict it. */
void pdn_judge(const struct pdn_replay_run *run);

#endif
