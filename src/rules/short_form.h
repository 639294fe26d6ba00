/* Moves in the short form, such as cd4, whose path starts with a file in place of a point. */
#ifndef PDN_RULES_SHORT_FORM_H
#define PDN_RULES_SHORT_FORM_H

#include "rules/explain.h"

/* Lists what the path may mean from each of the mover's pieces on its file. */
void pdn_match_short(const struct pdn_variant *variant, const struct pdn_position *position,
		     const struct pdn_path *path, struct pdn_moves *moves);

/* As pdn_explain, for the piece on the file that was most likely meant. */
enum pdn_code pdn_explain_short(const struct pdn_move_check *check, struct pdn_moves *scratch);

#endif
