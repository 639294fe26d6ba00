/* The words under a diagram, and those that name a game. A lack of memory shows in out->failed. */
#ifndef PDN_WRITE_CAPTION_H
#define PDN_WRITE_CAPTION_H

#include "replay/plies.h"

/*
 * For the last ply, appends "After 12.32-28", "After 12…2-8" or "At the start", then how the game
 * has ended, and whether the position or the board is a guess. The ply must have a position.
 */
void pdn_put_caption_end(struct pdn_buffer *out, const struct pdn_plies *plies);

/*
 * Appends who has won and why, as in "a win for White (Black ran out of time)"; or nothing if the
 * main line does not reach an end. Where the record gives no reason, the usual one may be presumed.
 */
void pdn_put_ending(struct pdn_buffer *out, const struct pdn_replay *replay, bool presumes);

/* Appends the players or the Event, and then the like for any ply, judged by the board alone. */
void pdn_put_caption(struct pdn_buffer *out, const struct pdn_plies *plies);

/* Appends the players, event, year and result of a game that has started. */
void pdn_put_citation(struct pdn_buffer *out, const struct pdn_replay *replay, const char *file);

/* Finds the Event that games have in common. A zeroed one has seen none. */
struct pdn_common_event {
	struct pdn_buffer name; /* the first that was met; its owner frees it */
	uint64_t games;
	uint64_t named;
	bool differs;
};

void pdn_note_event(struct pdn_common_event *common, struct pdn_text event);

/* The Event, if no game has another and at least half of them have it; or else the fallback. */
struct pdn_text pdn_event_or(const struct pdn_common_event *common, const char *fallback);

#endif
