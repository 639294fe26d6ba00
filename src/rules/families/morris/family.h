/* The morris games. */
#ifndef PDN_RULES_FAMILIES_MORRIS_FAMILY_H
#define PDN_RULES_FAMILIES_MORRIS_FAMILY_H

#include "rules/family.h"

extern const struct pdn_family pdn_morris;

#endif
