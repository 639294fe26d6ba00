/* Proposes a name for each spelling. */
#ifndef PDN_ANALYSIS_NAMES_JOIN_H
#define PDN_ANALYSIS_NAMES_JOIN_H

#include "analysis/names.h"

/*
 * Sets every name, and orders the rows by it. The order of the games has no effect. Nothing
 * may be added afterwards. False without memory.
 */
bool pdn_spellings_join(struct pdn_spellings *spellings);

#endif
