/* The layout of a game's board, and the positions that play starts from. */
#ifndef PDN_REPLAY_START_H
#define PDN_REPLAY_START_H

#include "replay/pass.h"

/* Chooses pass->form and begins the main line. False, with an error reported, if it cannot. */
bool pdn_start_game(struct pdn_pass *pass);

/* Goes on from a set-up node. False if its FEN is bad, which is reported, or without memory. */
bool pdn_play_setup(struct pdn_pass *pass, uint32_t index);

#endif
