/* Says why a written move cannot be played. */
#ifndef PDN_REPLAY_ILLEGAL_H
#define PDN_REPLAY_ILLEGAL_H

#include "replay/run.h"

/* Reports the error of a node that means no move in the line's position. Spoils the move list. */
void pdn_report_illegal(const struct pdn_replay_run *run, uint32_t index);

#endif
