/* Makes the mended game. */
#ifndef PDN_ANALYSIS_REPAIR_APPLY_H
#define PDN_ANALYSIS_REPAIR_APPLY_H

#include "analysis/repair/repair.h"

/*
 * The game with the first suggestion applied and noted in a comment. It lives in the arena, and
 * shares the tags and text of the old one. Null if it is not valid, or if the arena has failed.
 */
struct pdn_replay *pdn_apply_repair(const struct pdn_repair *repair, struct pdn_referee *referee,
				    struct pdn_arena *arena);

#endif
