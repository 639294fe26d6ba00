/* The words under a diagram, and those that name a game. A lack of memory shows in out->failed. */
#ifndef PDN_WRITE_CAPTION_H
#define PDN_WRITE_CAPTION_H

#include "replay/plies.h"

/*
 * Appends "After 12.32-28", "After 12…2-8" or "At the start", then how the game has ended, and
 * whether the position or the board is a guess. The ply must have a position.
 */
void pdn_put_caption_ply(struct pdn_buffer *out, const struct pdn_plies *plies);

/* Appends the players or the Event, and then the caption of the ply, as two sentences. */
void pdn_put_caption(struct pdn_buffer *out, const struct pdn_plies *plies);

/* Appends the players, event, year and result of a game that has started. */
void pdn_put_citation(struct pdn_buffer *out, const struct pdn_replay *replay, const char *file);

#endif
