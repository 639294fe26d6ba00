/* The variants that are known by name: those compiled in, and after them a user's own. */
#ifndef PDN_RULES_CATALOGUE_H
#define PDN_RULES_CATALOGUE_H

#include "rules/names.h"
#include "rules/outcome.h"

/* Constant once made, and so safe to share between threads. */
struct pdn_catalogue {
	struct pdn_variant *variant; /* in the order of the manual */
	size_t count;
	size_t built_in_count;
	const struct pdn_variant **detectable; /* the commonest first */
	size_t detectable_count;
	struct pdn_names names;
};

/* The rule files, ended by null; made from formats/variants by the build. */
extern const char *const pdn_builtin_rules[];

/* The caller frees it, and with it its variants. Null after setting error; free accepts null. */
struct pdn_catalogue *pdn_catalogue_new(struct pdn_error *error);
void pdn_catalogue_free(struct pdn_catalogue *catalogue);

/* The same, with room for so many of a user's variants. */
struct pdn_catalogue *pdn_catalogue_with_room(size_t room, struct pdn_error *error);

/*
 * Takes in the variant that the caller has made at variant[count]. It gets its name, and those of
 * its other names that are free, and it is never detected. Fails without memory.
 */
bool pdn_catalogue_add_own(struct pdn_catalogue *catalogue);

/* For one of the catalogue's variants. */
static inline bool pdn_catalogue_has_built_in(const struct pdn_catalogue *catalogue,
					      const struct pdn_variant *variant)
{
	return variant < catalogue->variant + catalogue->built_in_count;
}

/* By name, title or alias, whatever the case, accents and punctuation; or null. */
const struct pdn_variant *pdn_catalogue_find(const struct pdn_catalogue *catalogue,
					     struct pdn_text name);
const struct pdn_variant *pdn_catalogue_find_type(const struct pdn_catalogue *catalogue,
						  uint64_t game_type);

/* Appends the names that are close to a wrong one, with commas between them. */
void pdn_put_near_names(struct pdn_buffer *out, const struct pdn_catalogue *catalogue,
			struct pdn_text name);

#endif
