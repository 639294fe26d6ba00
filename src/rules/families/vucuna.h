/* Vucuna and its kin. Green is Black, and plays from the low ranks. */
#ifndef PDN_RULES_VUCUNA_H
#define PDN_RULES_VUCUNA_H

#include "rules/family.h"

extern const struct pdn_family pdn_vucuna;

#endif
