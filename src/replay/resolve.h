/* From a move as it is written to the legal move that it means. */
#ifndef PDN_REPLAY_RESOLVE_H
#define PDN_REPLAY_RESOLVE_H

#include "replay/run.h"

/*
 * Fills in the step of a move, without playing it; or reports why it cannot, and returns false.
 * A node that matches no legal move is tried as a move number without its dot, as two squares
 * without a sign, and as the first part of a move. One that matches several is settled by the
 * moves that follow.
 */
bool pdn_resolve(struct pdn_replay_run *run, uint32_t index);

#endif
