#include "rules/names.h"

#include "base/utf8.h"

/* A name without case, accents or punctuation. */
struct key {
	char bytes[PDN_NAME_MAX * 4];
};

static struct pdn_text make_key(struct key *key, struct pdn_text name)
{
	struct pdn_buffer buffer = pdn_buffer_fixed(key->bytes, sizeof key->bytes);

	pdn_put_folded(&buffer, pdn_text_clip(name, PDN_NAME_MAX), '\0');
	return (struct pdn_text){key->bytes, buffer.length};
}

static bool add_name(struct pdn_names *names, struct pdn_text name,
		     const struct pdn_variant *variant, bool replaces)
{
	struct key key;
	const struct pdn_variant **const named =
		pdn_map_get_or_add(&names->map, make_key(&key, name));

	if (named != NULL && (replaces || *named == NULL))
		*named = variant;
	return named != NULL;
}

bool pdn_names_add(struct pdn_names *names, const struct pdn_variant *variant)
{
	names->map.value_size = sizeof(const struct pdn_variant *);
	for (struct pdn_text rest = pdn_text_of(variant->aliases); rest.length > 0;)
		if (!add_name(names, pdn_text_cut(&rest, ','), variant, false))
			return false;
	return add_name(names, pdn_text_of(variant->name), variant, true) &&
	       add_name(names, pdn_text_of(variant->title), variant, false);
}

void pdn_names_free(struct pdn_names *names)
{
	pdn_map_free(&names->map);
}

const struct pdn_variant *pdn_names_find(const struct pdn_names *names, struct pdn_text name)
{
	struct key key;
	const struct pdn_variant *const *const named =
		pdn_map_find(&names->map, make_key(&key, name));

	return named != NULL ? *named : NULL;
}

static bool is_near(struct pdn_text name, struct pdn_text known)
{
	for (size_t at = 0; name.length >= 3 && at + name.length <= known.length; at++)
		if (memcmp(known.at + at, name.at, name.length) == 0)
			return true;
	return pdn_text_distance(name, known) <= 1 + name.length / 4;
}

void pdn_names_put_near(struct pdn_buffer *out, const struct pdn_names *names, struct pdn_text name)
{
	struct key key;
	const struct pdn_text folded = make_key(&key, name);
	const struct pdn_variant *last = NULL;

	for (size_t i = 0; i < names->map.count; i++) {
		const struct pdn_map_item *const item = &names->map.items[i];
		const struct pdn_variant *const variant = *(const struct pdn_variant **)item->value;

		if (variant == last || !is_near(folded, item->key))
			continue;
		pdn_putf(out, "%s%s", last == NULL ? "" : ", ", variant->name);
		last = variant;
	}
}

bool pdn_names_agree(struct pdn_text a, struct pdn_text b)
{
	struct key keys[2];

	return pdn_text_equal(make_key(&keys[0], a), make_key(&keys[1], b));
}
