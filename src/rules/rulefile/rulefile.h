/* Rule files, as pdn-rules(5) describes them. */
#ifndef PDN_RULES_RULEFILE_RULEFILE_H
#define PDN_RULES_RULEFILE_RULEFILE_H

#include "rules/family.h"

struct pdn_catalogue;

/*
 * Makes a variant from a rule file. The catalogue, which may be null, is where "like" looks,
 * and must outlive the variant. On failure fault->where is the line.
 * Archives state their rules in this syntax, so it must go on reading all that
 * pdn_put_move_rules has ever written, FENs included.
 */
bool pdn_rules_read(struct pdn_variant *variant, struct pdn_text text,
		    const struct pdn_catalogue *catalogue, struct pdn_error *error);

/* Appends a rule file that states every setting, and so needs no other. */
void pdn_put_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

/* The same with only what decides the squares' names, the starts and the legal moves. */
void pdn_put_move_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

#endif
