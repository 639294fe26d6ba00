/* Games of steps and jumps along lines: the leap family, and the hunt, which is a preset of it. */
#ifndef PDN_RULES_LEAP_FAMILY_H
#define PDN_RULES_LEAP_FAMILY_H

#include "rules/family.h"

extern const struct pdn_family pdn_leap;
extern const struct pdn_family pdn_hunt;

#endif
