/* The rule-file vocabulary of the leap family and of the hunt. */
#ifndef PDN_RULES_FAMILIES_LEAP_KEYS_H
#define PDN_RULES_FAMILIES_LEAP_KEYS_H

#include "rules/rulefile/key.h"

extern const struct pdn_key pdn_leap_keys[];
extern const struct pdn_key pdn_hunt_keys[];

#endif
