/* Notes that tell how a game which has failed would replay. They go in the referee's arena. */
#ifndef PDN_PIPELINE_NOTES_H
#define PDN_PIPELINE_NOTES_H

#include "pipeline/pipeline.h"

/* For any game that has been replayed. A note names a layout, a variant or a rule of Ludii. */
void pdn_add_notes(struct pdn_replay *replay, struct pdn_referee *referee,
		   const struct pdn_input_options *options);

/* Only the note about a layout, which goes to the given list. Sets other_layout and as_typed. */
void pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
		     struct pdn_replay *replay, struct pdn_referee *referee,
		     const struct pdn_input_options *options);

#endif
