/* The morris games. */
#ifndef PDN_RULES_MORRIS_H
#define PDN_RULES_MORRIS_H

#include "rules/family.h"

extern const struct pdn_family pdn_morris;

#endif
