/* Why a move is illegal in the leap family, in the words that the rule file gives. */
#ifndef PDN_RULES_FAMILIES_LEAP_WHY_H
#define PDN_RULES_FAMILIES_LEAP_WHY_H

#include "rules/family.h"

enum pdn_code pdn_leap_explain(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why);

/* The same in the wording of the hunt, which does not say what is wrong with a jump. */
enum pdn_code pdn_hunt_explain(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why);

#endif
