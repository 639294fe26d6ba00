/* Matches a written move against the legal moves. */
#ifndef PDN_REPLAY_MATCH_H
#define PDN_REPLAY_MATCH_H

#include "replay/run.h"

/*
 * Lists in the referee's moves the legal moves that the node's own squares, and its takes, may
 * mean. The list is empty if there is none, and may have overflowed. Nothing is reported.
 */
void pdn_match_node(const struct pdn_replay_run *run, const struct pdn_position *position,
		    uint32_t index);

#endif
