#include "api/context.h"

#include "rules/user_rules.h"

#include <errno.h>
#include <stdlib.h>

static bool find_variant(struct pdn_api_context *context, const char *name, struct pdn_error *error)
{
	context->variant = pdn_catalogue_find(context->catalogue, pdn_text_of(name));
	return context->variant != NULL ||
	       pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "unknown variant '%s'", name);
}

static bool load_rules(struct pdn_api_context *context, const char *file, struct pdn_error *error)
{
	context->variant = &context->own_rules;
	return pdn_user_rules_read(&context->own_rules, file, context->catalogue, error);
}

static bool choose_variant(struct pdn_api_context *context, const char *variant,
			   const pdnkit_options *options, struct pdn_error *error)
{
	if (options != NULL && pdn_failed(&options->error))
		return pdn_fail_with(error, &options->error);
	if (variant != NULL)
		return find_variant(context, variant, error);
	if (options == NULL)
		return true;
	if (options->variant != NULL && options->rules != NULL)
		return pdn_fail(error, "set the option variant or rules, not both");
	if (options->variant != NULL)
		return find_variant(context, options->variant, error);
	return options->rules == NULL || load_rules(context, options->rules, error);
}

struct pdn_api_context *pdn_api_context_new(const char *variant, const pdnkit_options *options,
					    struct pdn_error *error)
{
	struct pdn_api_context *const context = calloc(1, sizeof *context);

	if (context == NULL) {
		pdn_fail_errno(error, ENOMEM);
		return NULL;
	}
	atomic_init(&context->users, 1);
	atomic_init(&context->spare, NULL);
	context->catalogue = pdn_user_catalogue_new(NULL, error);
	if (context->catalogue != NULL && choose_variant(context, variant, options, error))
		return context;
	pdn_api_context_release(context);
	return NULL;
}

struct pdn_api_context *pdn_api_context_share(struct pdn_api_context *context)
{
	if (context != NULL)
		atomic_fetch_add(&context->users, 1);
	return context;
}

static void free_scratch(struct pdn_api_scratch *scratch)
{
	if (scratch == NULL)
		return;
	pdn_referee_free(scratch->referee);
	pdn_arena_free(&scratch->arena);
	free(scratch);
}

void pdn_api_context_release(struct pdn_api_context *context)
{
	if (context == NULL || atomic_fetch_sub(&context->users, 1) > 1)
		return;
	free_scratch(atomic_load(&context->spare));
	pdn_catalogue_free(context->catalogue);
	free(context);
}

struct pdn_api_scratch *pdn_api_scratch_take(struct pdn_api_context *context)
{
	struct pdn_api_scratch *scratch = atomic_exchange(&context->spare, NULL);

	if (scratch == NULL) {
		scratch = calloc(1, sizeof *scratch);
		if (scratch != NULL)
			scratch->referee = pdn_referee_new(context->catalogue, context->variant);
	}
	if (scratch == NULL || scratch->referee == NULL) {
		free_scratch(scratch);
		return NULL;
	}
	pdn_referee_use(scratch->referee, &scratch->arena);
	return scratch;
}

void pdn_api_scratch_give_back(struct pdn_api_context *context, struct pdn_api_scratch *scratch)
{
	/* The referee's own buffers would remember a failure. */
	if (scratch->arena.failed) {
		free_scratch(scratch);
		return;
	}
	pdn_arena_reset(&scratch->arena);
	free_scratch(atomic_exchange(&context->spare, scratch));
}
