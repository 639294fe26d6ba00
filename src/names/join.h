/* Proposes one name for all the spellings of each player. */
#ifndef PDN_NAMES_JOIN_H
#define PDN_NAMES_JOIN_H

#include "names/spellings.h"

/*
 * Sets every name, and orders the rows by it. The order of the games has no effect. Nothing
 * may be added afterwards. False without memory.
 */
bool pdn_spellings_join(struct pdn_spellings *spellings);

#endif
