/* Settles an ambiguous capture by playing on under every reading: each move that it may mean. */
#ifndef PDN_REPLAY_READINGS_H
#define PDN_REPLAY_READINGS_H

#include "replay/run.h"

/*
 * Looks ahead from an ambiguous capture, puts the choices in their steps and tells the line how
 * far they reach. False if there are too many, or if memory runs out, which the arena shows.
 */
bool pdn_choose_reading(const struct pdn_replay_run *run, uint32_t index);

/* Notes in line->open that the line's readings part at this move. */
void pdn_open_readings(const struct pdn_replay_run *run, uint32_t index);

/* Brings them up to the line's last move. False if none can be followed that far. */
bool pdn_advance_readings(const struct pdn_replay_run *run);

#endif
