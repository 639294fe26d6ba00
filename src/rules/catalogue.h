/* The variants that are known by name: those compiled in, and after them a user's own. */
#ifndef PDN_RULES_CATALOGUE_H
#define PDN_RULES_CATALOGUE_H

#include "base/map.h"
#include "rules/outcome.h"

/* A built-in rule file, and copies of the settings by which it is found without being parsed. */
struct pdn_builtin_rules {
	const char *name;
	const char *title;
	const char *aliases;
	uint16_t game_type[PDN_GAME_TYPES_MAX]; /* padded with zeros */
	uint16_t detect_rank;
	const char *text;
};

/* Made from formats/variants by embed.sh, in the order of the manual. */
extern const struct pdn_builtin_rules pdn_builtin_rules[];
extern const size_t pdn_builtin_count;

/* Once it is made, any number of threads may use it. */
struct pdn_catalogue {
	size_t count;
	size_t detectable_count;

	/* The rest is for rules/ alone. */
	struct pdn_variant *storage;	   /* a built-in variant is unset until it is parsed */
	struct pdn_catalogue_entry *entry; /* one for each built-in variant */
	size_t *detectable;		   /* indexes, the commonest variant first */
	struct pdn_map names;		   /* from a folded name to an index */
};

/*
 * Makes a catalogue of the built-in variants, with room for so many of a user's. The caller frees
 * it, and with it its variants. Null after setting error; free accepts null.
 */
struct pdn_catalogue *pdn_catalogue_with_room(size_t room, struct pdn_error *error);
void pdn_catalogue_free(struct pdn_catalogue *catalogue);

static inline struct pdn_catalogue *pdn_catalogue_new(struct pdn_error *error)
{
	return pdn_catalogue_with_room(0, error);
}

/*
 * Takes in the variant that the caller has made in the next free place. The variant gets its name,
 * and those of its other names that are free, and it is never detected. Fails without memory.
 */
bool pdn_catalogue_add_own(struct pdn_catalogue *catalogue);

/* The variant at an index below count. Like the searches below, this cannot fail. */
const struct pdn_variant *pdn_catalogue_at(const struct pdn_catalogue *catalogue, size_t index);

/* The index of one of its variants. */
static inline size_t pdn_catalogue_number(const struct pdn_catalogue *catalogue,
					  const struct pdn_variant *variant)
{
	return (size_t)(variant - catalogue->storage);
}

/* The variants that detection tries, by a rank below detectable_count. The commonest has 0. */
static inline const struct pdn_variant *pdn_detectable(const struct pdn_catalogue *catalogue,
						       size_t rank)
{
	return pdn_catalogue_at(catalogue, catalogue->detectable[rank]);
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
