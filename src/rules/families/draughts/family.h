/* Draughts in all its variants. */
#ifndef PDN_RULES_DRAUGHTS_FAMILY_H
#define PDN_RULES_DRAUGHTS_FAMILY_H

#include "rules/family.h"

extern const struct pdn_family pdn_draughts;

#endif
