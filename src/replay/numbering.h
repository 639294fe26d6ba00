/* Move numbers, which are checked but never decide whose turn it is. */
#ifndef PDN_REPLAY_NUMBERING_H
#define PDN_REPLAY_NUMBERING_H

#include "replay/run.h"

/* After a set-up, makes the line count on from the number of the first move from index. */
void pdn_adopt_number(const struct pdn_replay_run *run, uint32_t index);

/* Warns of a wrong number, but not of those after it that are wrong by as much. */
void pdn_check_number(const struct pdn_replay_run *run, uint32_t index);

/* Whether a gap only stands for a move that was played before, as in "1. ... 7-12". */
bool pdn_is_placeholder(const struct pdn_replay_run *run, uint32_t index);

#endif
