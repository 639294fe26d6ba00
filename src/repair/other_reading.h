/* Whether a game that fails has no slip at all, but was meant to be read in another way. */
#ifndef PDN_REPAIR_OTHER_READING_H
#define PDN_REPAIR_OTHER_READING_H

#include "repair/repair.h"
#include "replay/referee.h"

/*
 * Follows pdn_find_repair. Makes the verdict PDN_OTHER_READING unless it can rule out that the
 * game is of another variant, on a board named otherwise, or laid out otherwise on the page.
 * A lack of memory shows in the referee's arena.
 */
void pdn_try_other_readings(struct pdn_repair *repair, struct pdn_referee *referee);

#endif
