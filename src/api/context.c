/* The options that a caller sets, and the rules and scratch space that are made from them. */
#include "api/context.h"

#include "api/values.h"
#include "read/pdn/read.h"
#include "replay/referee.h"
#include "rules/user_rules.h"

#include <errno.h>
#include <stdlib.h>

pdnkit_options *pdnkit_options_new(void)
{
	return calloc(1, sizeof(pdnkit_options));
}

void pdnkit_options_free(pdnkit_options *options)
{
	if (options == NULL)
		return;
	free(options->variant);
	free(options->rules);
	free(options->encoding);
	free(options);
}

static void set_string(char **member, const char *value, struct pdn_error *error)
{
	free(*member);
	*member = value != NULL ? strdup(value) : NULL;
	if (value != NULL && *member == NULL)
		pdn_fail_errno(error, ENOMEM);
}

static void set_flag(bool *member, const char *name, const char *value, struct pdn_error *error)
{
	*member = value != NULL && strcmp(value, "yes") == 0;
	if (value != NULL && !*member && strcmp(value, "no") != 0)
		pdn_fail(error, "the option %s takes yes or no, not '%s'", name, value);
}

int pdnkit_options_set(pdnkit_options *options, const char *name, const char *value)
{
	if (options == NULL)
		return PDNKIT_NO_MEMORY;

	struct pdn_error *const error = &options->error;

	if (strcmp(name, "variant") == 0) {
		set_string(&options->variant, value, error);
	} else if (strcmp(name, "rules") == 0) {
		set_string(&options->rules, value, error);
	} else if (strcmp(name, "encoding") == 0) {
		set_string(&options->encoding, value, error);
		if (value != NULL)
			pdn_check_encoding(value, error);
	} else if (strcmp(name, "layout") == 0) {
		options->input.layout = value != NULL ? pdn_layout_named(value, error) : 0;
	} else if (strcmp(name, "recursive") == 0) {
		set_flag(&options->input.recursive, name, value, error);
	} else if (strcmp(name, "strict") == 0) {
		set_flag(&options->input.strict, name, value, error);
	} else {
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "unknown option '%s'", name);
	}
	return pdn_api_status(error);
}

static bool choose_variant(struct pdn_api_context *context, const char *name,
			   const pdnkit_options *options, struct pdn_error *error)
{
	if (pdn_failed(&options->error))
		return pdn_fail_with(error, &options->error);
	if (name == NULL && options->variant != NULL && options->rules != NULL)
		return pdn_fail(error, "set the option variant or rules, not both");
	context->variant =
		pdn_chosen_variant(context->catalogue, name != NULL ? name : options->variant,
				   options->rules, &context->own_rules, error);
	return !pdn_failed(error);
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
	if (context->catalogue != NULL &&
	    choose_variant(context, variant, options != NULL ? options : &(pdnkit_options){0},
			   error))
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
