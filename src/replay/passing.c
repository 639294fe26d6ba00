#include "replay/passing.h"

#include "replay/identify.h"
#include "replay/run.h"

/* Longer than any name. The question may be asked at every word, so it must be cheap. */
enum { NAME_READ = 512 };

static bool passes(const struct pdn_variant *variant)
{
	return variant != NULL && pdn_reads_passes(variant);
}

/* A name that is not known may be that of a rule file which was not given, and has passes. */
static bool name_passes(const struct pdn_catalogue *catalogue, struct pdn_text name,
			const struct pdn_variant *typed)
{
	if (pdn_is_unknown(name) || name.length > NAME_READ)
		return false;

	const struct pdn_variant *const named = pdn_catalogue_find(catalogue, name);

	return named != NULL ? passes(named) : typed == NULL;
}

static struct pdn_text tag_value(const struct pdn_builder *builder, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag =
		pdn_build_find_tag(builder, &(struct pdn_tag){.tag_id = tag_id});

	return tag != NULL ? pdn_text_clip(tag->value, NAME_READ) : pdn_text_of("");
}

/* No variant that has passes is ever detected, so the user or the game must have named it. */
static bool has_passes(const void *context, const struct pdn_builder *builder)
{
	const struct pdn_referee *const referee = context;

	if (referee->named != NULL)
		return passes(referee->named);

	const struct pdn_text type = pdn_text_trim(tag_value(builder, PDN_TAG_GAME_TYPE));
	struct pdn_text tail;
	const struct pdn_variant *const typed =
		type.length > 0 ? pdn_variant_of_type(referee->catalogue, type, &tail) : NULL;

	return passes(typed) || name_passes(referee->catalogue, builder->game.variant, typed) ||
	       name_passes(referee->catalogue, tag_value(builder, PDN_TAG_VARIANT), typed);
}

struct pdn_pass_judge pdn_pass_judge_of(const struct pdn_referee *referee)
{
	return (struct pdn_pass_judge){has_passes, referee};
}
