/* The layout of a game's board, and the positions that play starts from. */
#ifndef PDN_REPLAY_START_H
#define PDN_REPLAY_START_H

#include "replay/run.h"

/* Warns of a wrong number, but not of those after it that are wrong by as much. */
void pdn_check_number(const struct pdn_replay_run *run, uint32_t index);

/* Whether a gap only stands for a move that was played before, as in "1. ... 7-12". */
bool pdn_is_placeholder(const struct pdn_replay_run *run, uint32_t index);

/* Chooses run->form and begins the main line. False, with an error reported, if it cannot. */
bool pdn_start_game(struct pdn_replay_run *run);

/* Goes on from a set-up node. False if its FEN is bad, which is reported, or without memory. */
bool pdn_play_setup(struct pdn_replay_run *run, uint32_t index);

#endif
