/* What a game from a trial of Ludii needs of the rules, which its reader does not ask. */
#ifndef PDN_PIPELINE_LUDII_H
#define PDN_PIPELINE_LUDII_H

#include "replay/referee.h"
#include "replay/replay.h"

/*
 * Ludii has both players pass before it sees that neither can move. This takes such passes out of
 * an identified game, before it is replayed.
 */
void pdn_drop_late_passes(struct pdn_referee *referee, const struct pdn_replay *replay);

/* Adds a note if the game has stopped at a move that Ludii's rules allow. */
void pdn_note_ludii_rule(struct pdn_referee *referee, struct pdn_replay *replay);

#endif
