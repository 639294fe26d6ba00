/* Which games have passes. A reader must know, since in all others the word is prose. */
#ifndef PDN_REPLAY_PASSING_H
#define PDN_REPLAY_PASSING_H

#include "record/builder.h"
#include "replay/referee.h"

/* For a builder. It borrows the referee, and may be asked on any thread. */
struct pdn_pass_judge pdn_pass_judge_of(const struct pdn_referee *referee);

#endif
