/* Finds the layout that a game was typed in, when nobody has named it. */
#ifndef PDN_PIPELINE_OTHER_LAYOUT_H
#define PDN_PIPELINE_OTHER_LAYOUT_H

#include "replay/replay.h"

/*
 * Reads the game's text again in each layout that it may have. If it is then valid and replays
 * whole, adds a note to the list and returns that layout; else zero. The note is in the referee's
 * arena, where a lack of memory shows.
 */
unsigned pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
			 const struct pdn_replay *replay, struct pdn_referee *referee, bool strict);

#endif
