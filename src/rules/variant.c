#include "rules/variant.h"

#include "rules/names.h"

bool pdn_variant_descends(const struct pdn_variant *variant, const struct pdn_variant *ancestor)
{
	while (variant != NULL && variant != ancestor)
		variant = variant->parent;
	return variant != NULL;
}

const struct pdn_start *pdn_variant_start(const struct pdn_variant *variant, struct pdn_text name)
{
	for (size_t i = 0; i < variant->start_count; i++)
		if (pdn_names_agree(name, pdn_text_of(variant->start[i].name)))
			return &variant->start[i];
	return NULL;
}

void pdn_put_start_names(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	for (size_t i = 0; i < variant->start_count; i++)
		pdn_putf(out, "%s%s", i > 0 ? ", " : "", variant->start[i].name);
}
