/* Reads and writes rule files, as pdn-rules(5) describes them. */
#ifndef PDN_RULES_RULEFILE_READ_H
#define PDN_RULES_RULEFILE_READ_H

#include "rules/catalogue.h"
#include "rules/variant.h"

typedef const struct pdn_variant *pdn_variant_finder(const struct pdn_catalogue *catalogue,
						     struct pdn_text name);

/* Does the work of pdn_rules_read. The catalogue calls the parser, so the way back is passed in. */
bool pdn_rules_parse(struct pdn_variant *variant, struct pdn_text text,
		     pdn_variant_finder *find_parent, const struct pdn_catalogue *catalogue,
		     struct pdn_error *error);

/*
 * Makes a variant from a rule file. The catalogue, which may be null, is where "like" looks,
 * and must outlive the variant. On failure error->where is the line.
 * Only a "like" that names no variant fails as PDN_UNSUPPORTED_INPUT.
 * Archives state their rules in this syntax, so it must go on reading all that
 * pdn_put_move_rules has ever written, FENs included.
 */
static inline bool pdn_rules_read(struct pdn_variant *variant, struct pdn_text text,
				  const struct pdn_catalogue *catalogue, struct pdn_error *error)
{
	return pdn_rules_parse(variant, text, pdn_catalogue_find, catalogue, error);
}

/* In write.c. */

/* Appends a rule file that states every setting, and so needs no other. */
void pdn_put_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

/* Appends a rule file with only what decides the squares' names, the starts and the moves. */
void pdn_put_move_rules(struct pdn_buffer *out, const struct pdn_variant *variant);

/* Appends a text that two variants share only if each position has the same moves and outcome. */
void pdn_put_rules_key(struct pdn_buffer *out, const struct pdn_variant *variant);

#endif
