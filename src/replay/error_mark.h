/*
 * The tag that keeps a game invalid when rewriting would hide its error: a comment that is now
 * closed, a claim that PDN cannot make, a variation left out, or neighbours that are gone.
 */
#ifndef PDN_REPLAY_ERROR_MARK_H
#define PDN_REPLAY_ERROR_MARK_H

#include "replay/replay.h"

/* Reports the game's mark, if it has one, as an error. */
void pdn_report_error_mark(struct pdn_game *game, struct pdn_arena *arena);

/* The replay itself; or, if it stopped at a wrong side or takes, a copy that ignores those. */
struct pdn_replay *pdn_without_claims(struct pdn_referee *referee, struct pdn_replay *replay);

/* Appends the value of the mark that the rewritten game needs. False if it needs none. */
bool pdn_put_error_mark(struct pdn_buffer *out, struct pdn_referee *referee,
			const struct pdn_replay *replay, bool keeps_variations);

#endif
