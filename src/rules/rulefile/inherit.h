/* The starts of a variant whose rule file gives none. */
#ifndef PDN_RULES_RULEFILE_INHERIT_H
#define PDN_RULES_RULEFILE_INHERIT_H

#include "rules/variant.h"

/*
 * Fits the parent's starts to a prepared variant, and fails if their pieces or points are gone.
 * On another board of squares it drops them, for the start that the family implies.
 */
bool pdn_inherit_starts(struct pdn_variant *variant, struct pdn_error *error);

#endif
