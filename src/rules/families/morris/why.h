/* Why a morris move is illegal. */
#ifndef PDN_RULES_FAMILIES_MORRIS_WHY_H
#define PDN_RULES_FAMILIES_MORRIS_WHY_H

#include "rules/families/morris/morris.h"

enum pdn_code pdn_morris_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why);

#endif
