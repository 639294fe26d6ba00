/* The position, or the several positions, from which a variation is played. */
#ifndef PDN_REPLAY_VARIATION_H
#define PDN_REPLAY_VARIATION_H

#include "replay/run.h"

/*
 * Begins a new run->line for the variation at index. It replaces the last move, unless there is
 * none or its own first move is legal only as a reply to it.
 */
void pdn_enter_variation(struct pdn_replay_run *run, uint32_t index);

/* Plays the nodes from index to before end, and returns the one at which the main line stopped. */
typedef uint32_t pdn_line_player(struct pdn_replay_run *run, uint32_t index, uint32_t end);

/*
 * Plays the whole of a variation that follows a capture which is left open. It is wrong only if it
 * fails under every reading, and rules out those under which it fails. Its moves stay as they were
 * written. The player may call this again for an inner variation, to a depth of PDN_DEPTH_MAX.
 */
void pdn_play_under_each_reading(struct pdn_replay_run *run, uint32_t begin,
				 pdn_line_player *play_lines);

#endif
