/* The long form of the GameType tag, as in 20,W,10,10,N2,0, and layouts that play implies. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_FORM_H
#define PDN_RULES_FAMILIES_DRAUGHTS_FORM_H

#include "rules/families/draughts/draughts.h"

bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			 struct pdn_variant *form, struct pdn_error *warning);
bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_buffer *out);

#endif
