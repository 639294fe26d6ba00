/* A game as it is to be written: what every writer changes or leaves out, decided once. */
#ifndef PDN_WRITE_EXPORT_H
#define PDN_WRITE_EXPORT_H

#include "replay/referee.h"
#include "write/export_state.h"

/*
 * Prepares a replayed game that is not partial. Tidying may add warnings to the replay. A lack
 * of memory shows in the referee's arena.
 */
void pdn_export_start(struct pdn_export *exporter, struct pdn_replay *original,
		      const struct pdn_write_options *options, struct pdn_referee *referee);

/* Moves on to the next item that is to be written. */
bool pdn_export_next(struct pdn_export *exporter);

/* Whether the number of a move that stays as written is followed by three dots. */
static inline bool pdn_has_ellipsis(const struct pdn_export *exporter)
{
	return exporter->walk.node->flags &
	       (PDN_ELLIPSIS | (exporter->first == PDN_BLACK ? PDN_SAYS_WHITE : PDN_SAYS_BLACK));
}

#endif
