/* Why a draughts move is illegal. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_WHY_H
#define PDN_RULES_FAMILIES_DRAUGHTS_WHY_H

#include "rules/families/draughts/draughts.h"

enum pdn_code pdn_draughts_explain(const struct pdn_variant *variant,
				   const struct pdn_position *position, const struct pdn_path *path,
				   struct pdn_buffer *why);

#endif
