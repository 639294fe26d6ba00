/* Searches for the one slip of the pen after whose mending a game replays. */
#ifndef PDN_REPAIR_SEARCH_H
#define PDN_REPAIR_SEARCH_H

#include "repair/repair.h"

/*
 * Tries every slip of each kind at every ply up to the one that fails. What the repair points to
 * lives in the arena, which also shows a lack of memory. The list is scratch space.
 */
void pdn_find_repair(struct pdn_repair *repair, const struct pdn_replay *replay,
		     struct pdn_arena *arena, struct pdn_moves *moves);

#endif
