/* Matches a written move against the legal moves. */
#ifndef PDN_REPLAY_MATCH_H
#define PDN_REPLAY_MATCH_H

#include "replay/run.h"

/* Whether the path may mean some legal move. It overwrites the referee's moves. */
bool pdn_path_fits(const struct pdn_replay_run *run, const struct pdn_position *position,
		   const struct pdn_path *path);

/*
 * Lists in the referee's moves the legal moves that the node's own squares, and its takes, may
 * mean. The list is empty if there is none, and may have overflowed. Nothing is reported.
 */
void pdn_match_node(const struct pdn_replay_run *run, const struct pdn_position *position,
		    uint32_t index);

/* Likewise for a move with no sign: "327" is 32-7 or 3-27. False unless exactly one is legal. */
bool pdn_match_digits(const struct pdn_replay_run *run, const struct pdn_position *position,
		      const struct pdn_node *node);

/*
 * Likewise for a move written in parts, such as a jump at a time. Joins the nodes that follow until
 * together they are exactly one legal move, and returns the last of them; or index if they are not.
 */
uint32_t pdn_match_joined(const struct pdn_replay_run *run, const struct pdn_position *position,
			  uint32_t index);

#endif
