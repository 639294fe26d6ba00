/* Finds the layout that a game was typed in, when nobody has named it. */
#ifndef PDN_PIPELINE_OTHER_LAYOUT_H
#define PDN_PIPELINE_OTHER_LAYOUT_H

#include "pipeline/pipeline.h"
#include "replay/referee.h"

/*
 * Reads the game's text again in each layout that it may have, and sets other_layout and as_typed.
 * If it is then valid and replays whole, adds a note to the list. The note is in the referee's
 * arena, where a lack of memory shows.
 */
void pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
		     struct pdn_replay *replay, struct pdn_referee *referee,
		     const struct pdn_input_options *options);

#endif
