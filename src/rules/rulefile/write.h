/* Writes a variant as a rule file. A failure is recorded in the buffer. */
#ifndef PDN_RULES_RULEFILE_WRITE_H
#define PDN_RULES_RULEFILE_WRITE_H

#include "rules/variant.h"

/* Appends a rule file that states every setting, and so needs no other. */
void pdn_put_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

/* Appends a rule file with only what decides the squares' names, the starts and the moves. */
void pdn_put_move_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

#endif
