/* Why a Vucuna or Buxuna move is illegal. */
#ifndef PDN_RULES_FAMILIES_VUCUNA_WHY_H
#define PDN_RULES_FAMILIES_VUCUNA_WHY_H

#include "rules/family.h"

enum pdn_code pdn_vucuna_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why);

#endif
