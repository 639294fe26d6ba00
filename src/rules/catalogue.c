#include "rules/catalogue.h"

#include "base/utf8.h"
#include "rules/rulefile/read.h"

#include <stdlib.h>

/* A name without case, accents or punctuation. */
struct key {
	char bytes[PDN_NAME_MAX * 4];
};

static struct pdn_text make_key(struct key *key, struct pdn_text name)
{
	/* Folding at most triples a text, so the buffer never has to grow. */
	struct pdn_buffer buffer = {.data = key->bytes, .capacity = sizeof key->bytes};

	pdn_put_folded(&buffer, pdn_text_clip(name, PDN_NAME_MAX), '\0');
	return (struct pdn_text){key->bytes, buffer.length};
}

static void add_name(struct pdn_catalogue *catalogue, struct pdn_text name)
{
	struct key key;
	size_t *const index = pdn_map_get_or_add(&catalogue->names, make_key(&key, name));

	if (index != NULL)
		*index = catalogue->count;
}

static void add_variant(struct pdn_catalogue *catalogue, const struct pdn_variant *variant)
{
	add_name(catalogue, pdn_text_of(variant->name));
	add_name(catalogue, pdn_text_of(variant->title));
	for (struct pdn_text rest = pdn_text_of(variant->aliases); rest.length > 0;)
		add_name(catalogue, pdn_text_cut(&rest, ','));
	catalogue->count++;
	if (variant->detect_rank == 0)
		return;

	size_t at = catalogue->detectable_count++;

	for (; at > 0 && catalogue->detectable[at - 1]->detect_rank > variant->detect_rank; at--)
		catalogue->detectable[at] = catalogue->detectable[at - 1];
	catalogue->detectable[at] = variant;
}

static bool fill(struct pdn_catalogue *catalogue, struct pdn_error *error)
{
	size_t count = 1;

	while (pdn_builtin_rules[count] != NULL)
		count++;
	catalogue->names.value_size = sizeof(size_t);
	catalogue->variant = calloc(count, sizeof *catalogue->variant);
	catalogue->detectable = calloc(count, sizeof(const struct pdn_variant *));
	if (catalogue->variant == NULL || catalogue->detectable == NULL)
		return false;
	for (size_t i = 0; i < count; i++) {
		if (!pdn_rules_read(&catalogue->variant[i], pdn_text_of(pdn_builtin_rules[i]),
				    catalogue, error))
			return false;
		add_variant(catalogue, &catalogue->variant[i]);
		if (catalogue->names.arena.failed)
			return false;
	}
	return true;
}

struct pdn_catalogue *pdn_catalogue_new(struct pdn_error *error)
{
	struct pdn_catalogue *const catalogue = calloc(1, sizeof *catalogue);

	if (catalogue != NULL && fill(catalogue, error))
		return catalogue;
	pdn_fail(error, "out of memory");
	pdn_catalogue_free(catalogue);
	return NULL;
}

void pdn_catalogue_free(struct pdn_catalogue *catalogue)
{
	if (catalogue == NULL)
		return;
	pdn_map_free(&catalogue->names);
	free(catalogue->detectable);
	free(catalogue->variant);
	free(catalogue);
}

const struct pdn_variant *pdn_catalogue_find(const struct pdn_catalogue *catalogue,
					     struct pdn_text name)
{
	struct key key;
	const size_t *const index = pdn_map_find(&catalogue->names, make_key(&key, name));

	return index != NULL ? &catalogue->variant[*index] : NULL;
}

const struct pdn_variant *pdn_catalogue_find_type(const struct pdn_catalogue *catalogue,
						  uint64_t game_type)
{
	for (size_t i = 0; i < catalogue->count; i++)
		for (size_t j = 0; j < catalogue->variant[i].game_type_count; j++)
			if (catalogue->variant[i].game_type[j] == game_type)
				return &catalogue->variant[i];
	return NULL;
}

static bool is_near(struct pdn_text name, struct pdn_text known)
{
	for (size_t at = 0; name.length >= 3 && at + name.length <= known.length; at++)
		if (memcmp(known.at + at, name.at, name.length) == 0)
			return true;
	return pdn_text_distance(name, known) <= 1 + name.length / 4;
}

void pdn_put_near_names(struct pdn_buffer *out, const struct pdn_catalogue *catalogue,
			struct pdn_text name)
{
	struct key key;
	const struct pdn_text folded = make_key(&key, name);
	size_t last = SIZE_MAX;

	for (size_t i = 0; i < catalogue->names.count; i++) {
		const struct pdn_map_item *const item = &catalogue->names.items[i];
		const size_t index = *(const size_t *)item->value;

		if (index == last || !is_near(folded, item->key))
			continue;
		pdn_putf(out, "%s%s", last == SIZE_MAX ? "" : ", ", catalogue->variant[index].name);
		last = index;
	}
}

bool pdn_variant_descends(const struct pdn_variant *variant, const struct pdn_variant *ancestor)
{
	while (variant != NULL && variant != ancestor)
		variant = variant->parent;
	return variant != NULL;
}

const struct pdn_start *pdn_variant_start(const struct pdn_variant *variant, struct pdn_text name)
{
	struct key wanted;
	struct key own;

	name = make_key(&wanted, name);
	for (size_t i = 0; i < variant->start_count; i++)
		if (pdn_text_equal(name, make_key(&own, pdn_text_of(variant->start[i].name))))
			return &variant->start[i];
	return NULL;
}

void pdn_put_start_names(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	for (size_t i = 0; i < variant->start_count; i++)
		pdn_putf(out, "%s%s", i > 0 ? ", " : "", variant->start[i].name);
}
