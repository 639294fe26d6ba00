/* The working memory that one thread needs to replay games. */
#ifndef PDN_REPLAY_REFEREE_H
#define PDN_REPLAY_REFEREE_H

#include "base/arena.h"
#include "rules/catalogue.h"
#include "rules/play.h"

/* It holds nothing that a finished replay needs. */
struct pdn_referee;

/*
 * Borrows the catalogue. A variant that the user names, if not null, overrides the tags. Null
 * without memory. The caller frees it, and may free null.
 */
struct pdn_referee *pdn_referee_new(const struct pdn_catalogue *catalogue,
				    const struct pdn_variant *named);
void pdn_referee_free(struct pdn_referee *referee);

/* Says where results go from now on. A lack of memory shows in arena->failed. */
void pdn_referee_use(struct pdn_referee *referee, struct pdn_arena *arena);

const struct pdn_catalogue *pdn_referee_catalogue(const struct pdn_referee *referee);
struct pdn_arena *pdn_referee_arena(const struct pdn_referee *referee);

/* Scratch space that any call on the referee may overwrite. */
struct pdn_moves *pdn_referee_moves(struct pdn_referee *referee);

#endif
