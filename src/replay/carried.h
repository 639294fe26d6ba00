/*
 * Findings that a game carries in its tags, because rewriting the game would hide them.
 *
 * A writer closes an open comment, puts braces round stray moves and ends every game properly, so
 * the new text may look sound when the old was not. The writer therefore records an error in the
 * tag PdnkitError and doubts in PdnkitDoubt, each as "code: message". Every reader reports them
 * again, until a person removes the tag.
 */
#ifndef PDN_REPLAY_CARRIED_H
#define PDN_REPLAY_CARRIED_H

#include "replay/replay.h"

/* Each adds what its tag says to the diagnostics of a game, which must have that tag. */
void pdn_report_carried_doubts(struct pdn_game *game, struct pdn_arena *arena);
void pdn_report_carried_error(struct pdn_game *game, struct pdn_arena *arena);

/* The doubts that the game's tag names, as a set of pdn_doubt. */
unsigned pdn_carried_doubts(const struct pdn_game *game);

/* The doubts of the tag, and those that reading the game's text has raised. */
static inline unsigned pdn_doubts_of(const struct pdn_game *game)
{
	return game->doubts | (game->tag_index[PDN_TAG_DOUBT] != 0 ? pdn_carried_doubts(game) : 0);
}

/* Appends the value of PdnkitDoubt for a set of pdn_doubt. */
void pdn_put_doubts(struct pdn_buffer *out, unsigned doubts);

/* Appends the value of PdnkitError. False if the rewritten game needs no new one. */
bool pdn_put_hidden_error(struct pdn_buffer *out, const struct pdn_replay *replay,
			  bool keeps_variations);

/*
 * Whether an error is about a claim: the side or the pieces taken, as XML or JSON give them for a
 * move. PDN has no way to state either.
 */
static inline bool pdn_is_about_claim(enum pdn_code code)
{
	return code == PDN_WRONG_SIDE || code == PDN_WRONG_TAKES;
}

#endif
