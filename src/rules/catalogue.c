#include "rules/catalogue.h"

#include "rules/rulefile/read.h"

#include <stdlib.h>

static void add_variant(struct pdn_catalogue *catalogue, const struct pdn_variant *variant)
{
	catalogue->count++;
	if (variant->detect_rank == 0)
		return;

	size_t at = catalogue->detectable_count++;

	for (; at > 0 && catalogue->detectable[at - 1]->detect_rank > variant->detect_rank; at--)
		catalogue->detectable[at] = catalogue->detectable[at - 1];
	catalogue->detectable[at] = variant;
}

static bool fill(struct pdn_catalogue *catalogue, size_t room, struct pdn_error *error)
{
	size_t count = 1;

	while (pdn_builtin_rules[count] != NULL)
		count++;
	catalogue->built_in_count = count;
	catalogue->variant = calloc(count + room, sizeof *catalogue->variant);
	catalogue->detectable = calloc(count, sizeof(const struct pdn_variant *));
	if (catalogue->variant == NULL || catalogue->detectable == NULL)
		return false;
	for (size_t i = 0; i < count; i++) {
		if (!pdn_rules_read(&catalogue->variant[i], pdn_text_of(pdn_builtin_rules[i]),
				    catalogue, error))
			return false;
		if (!pdn_names_add(&catalogue->names, &catalogue->variant[i]))
			return false;
		add_variant(catalogue, &catalogue->variant[i]);
	}
	return true;
}

struct pdn_catalogue *pdn_catalogue_new(struct pdn_error *error)
{
	return pdn_catalogue_with_room(0, error);
}

struct pdn_catalogue *pdn_catalogue_with_room(size_t room, struct pdn_error *error)
{
	struct pdn_catalogue *const catalogue = calloc(1, sizeof *catalogue);

	if (catalogue != NULL && fill(catalogue, room, error))
		return catalogue;
	pdn_fail_as(error, PDN_NO_MEMORY, "out of memory");
	pdn_catalogue_free(catalogue);
	return NULL;
}

bool pdn_catalogue_add_own(struct pdn_catalogue *catalogue)
{
	return pdn_names_add(&catalogue->names, &catalogue->variant[catalogue->count++]);
}

void pdn_catalogue_free(struct pdn_catalogue *catalogue)
{
	if (catalogue == NULL)
		return;
	pdn_names_free(&catalogue->names);
	free(catalogue->detectable);
	free(catalogue->variant);
	free(catalogue);
}

const struct pdn_variant *pdn_catalogue_find(const struct pdn_catalogue *catalogue,
					     struct pdn_text name)
{
	return pdn_names_find(&catalogue->names, name);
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

void pdn_put_near_names(struct pdn_buffer *out, const struct pdn_catalogue *catalogue,
			struct pdn_text name)
{
	pdn_names_put_near(out, &catalogue->names, name);
}
