/* Finds variants by name, title or alias, whatever the case, accents and punctuation. */
#ifndef PDN_RULES_NAMES_H
#define PDN_RULES_NAMES_H

#include "base/map.h"
#include "rules/variant.h"

/* Zeroed, it is empty. It borrows the variants. */
struct pdn_names {
	struct pdn_map map;
};

/* The variant gets its name, and its title and aliases if they are free. Fails without memory. */
bool pdn_names_add(struct pdn_names *names, const struct pdn_variant *variant);
void pdn_names_free(struct pdn_names *names);

/* Null if no variant has the name. */
const struct pdn_variant *pdn_names_find(const struct pdn_names *names, struct pdn_text name);

/* Appends the names that are close to a wrong one, with commas between them. */
void pdn_names_put_near(struct pdn_buffer *out, const struct pdn_names *names,
			struct pdn_text name);

/* Whether two names differ in no more than case, accents and punctuation. */
bool pdn_names_agree(struct pdn_text a, struct pdn_text b);

#endif
