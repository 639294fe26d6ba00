/* The options that a caller sets, and the rules and scratch space that are made from them. */
#include "api/context.h"

#include "api/values.h"
#include "pipeline/opening_file.h"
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
	for (size_t i = 0; i < PDN_API_WORD_COUNT; i++)
		free(options->word[i]);
	free(options);
}

int pdnkit_options_set(pdnkit_options *options, const char *name, const char *value)
{
	if (options == NULL)
		return PDNKIT_NO_MEMORY;

	struct pdn_error *const error = &options->error;
	const int word = pdn_text_choice(pdn_text_of(name), PDN_API_WORDS);

	if (word >= 0) {
		free(options->word[word]);
		options->word[word] = value != NULL ? strdup(value) : NULL;
		if (value != NULL && options->word[word] == NULL)
			pdn_fail_errno(error, ENOMEM);
		value = options->word[word];
	}

	/* The default comes first, since a list would add to an earlier one. */
	const bool is_for_writers =
		pdn_set_write_option(&options->write, name, (struct pdn_text){0}, error);

	if (is_for_writers && value != NULL)
		pdn_set_write_option(&options->write, name, pdn_text_of(value), error);
	if (!pdn_set_input_option(&options->input, name, value, error) && !is_for_writers &&
	    word < 0)
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "unknown option '%s'", name);
	return pdn_api_status(error);
}

/*
 * Making a catalogue would be most of the cost of a position. The built-in one never changes, so
 * it is made once and kept. A user's rule files may change, and are read each time.
 */
static bool find_catalogue(struct pdn_api_context *context, struct pdn_error *error)
{
	static _Atomic(struct pdn_catalogue *) built_in;
	const char *const folders = getenv("PDNKIT_RULES");

	if (folders != NULL && folders[0] != '\0') {
		context->catalogue = context->own_catalogue = pdn_user_catalogue_new(NULL, error);
		return context->catalogue != NULL;
	}
	if (atomic_load(&built_in) == NULL) {
		struct pdn_catalogue *const made = pdn_catalogue_new(error);
		struct pdn_catalogue *none = NULL;

		if (!atomic_compare_exchange_strong(&built_in, &none, made))
			pdn_catalogue_free(made);
	}
	context->catalogue = atomic_load(&built_in);
	return !pdn_failed(error);
}

static bool choose_variant(struct pdn_api_context *context, const char *name,
			   const pdnkit_options *options, struct pdn_error *error)
{
	char *const *const word = options->word;

	if (pdn_failed(&options->error))
		return pdn_fail_with(error, &options->error);
	if (name == NULL && word[PDN_API_VARIANT] != NULL && word[PDN_API_RULES] != NULL)
		return pdn_fail(error, "set the option variant or rules, not both");
	context->variant =
		pdn_chosen_variant(context->catalogue, name != NULL ? name : word[PDN_API_VARIANT],
				   word[PDN_API_RULES], &context->own_rules, error);
	return !pdn_failed(error);
}

/* A null file means the built-in names. Of two threads that read them at once, the first counts. */
static bool read_openings(struct pdn_api_context *context, const char *file,
			  struct pdn_error *error)
{
	struct pdn_opening_names *const made =
		pdn_read_opening_names(file, context->catalogue, context->variant, error);
	struct pdn_opening_names *none = NULL;

	if (!atomic_compare_exchange_strong(&context->openings, &none, made))
		pdn_opening_names_free(made);
	return made != NULL;
}

static struct pdn_api_context *new_context(struct pdn_error *error)
{
	struct pdn_api_context *const context = pdn_allocate(sizeof *context, error);

	if (context != NULL) {
		atomic_init(&context->users, 1);
		atomic_init(&context->spare, NULL);
		atomic_init(&context->openings, NULL);
	}
	return context;
}

struct pdn_api_context *pdn_api_context_new(const char *variant, const pdnkit_options *options,
					    struct pdn_error *error)
{
	static const pdnkit_options usual;
	struct pdn_api_context *const context = new_context(error);
	const char *const openings = options != NULL ? options->word[PDN_API_OPENING_NAMES] : NULL;

	if (context != NULL && find_catalogue(context, error) &&
	    choose_variant(context, variant, options != NULL ? options : &usual, error) &&
	    (openings == NULL || read_openings(context, openings, error)))
		return context;
	pdn_api_context_release(context);
	return NULL;
}

struct pdn_api_context *pdn_api_context_for(struct pdn_api_context *parent,
					    const struct pdn_variant *form, struct pdn_error *error)
{
	struct pdn_api_context *const context = new_context(error);

	if (context == NULL)
		return NULL;
	context->parent = pdn_api_context_share(parent->parent != NULL ? parent->parent : parent);
	context->catalogue = parent->catalogue;
	context->own_rules = *form;
	context->variant = &context->own_rules;
	return context;
}

bool pdn_api_meet_needs(struct pdn_api_context *context, unsigned needs,
			struct pdn_subject *subject, struct pdn_error *error)
{
	if (needs & PDN_NEEDS_REFERENCE)
		return pdn_fail_as(
			error, PDN_UNSUPPORTED_INPUT,
			"the field known needs --reference, which only the commands have");
	if (needs & PDN_NEEDS_OPENINGS && atomic_load(&context->openings) == NULL &&
	    !read_openings(context, NULL, error))
		return false;
	subject->openings = atomic_load(&context->openings);
	return true;
}

struct pdn_where *pdn_api_query(const char *text, struct pdn_error *error)
{
	struct pdn_error cause = {0};
	struct pdn_where *const where = pdn_where_compile(pdn_text_of(text), 0, &cause);

	if (where != NULL && !pdn_failed(&where->warning))
		return where;
	if (where != NULL)
		pdn_fail(error, "in the query: %s", where->warning.message);
	else
		pdn_fail_as(error, cause.kind, "in the query, at byte %zu: %s", cause.where + 1,
			    cause.message);
	pdn_where_free(where);
	return NULL;
}

int pdnkit_variants(char **text)
{
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};
	struct pdn_api_context *const context = pdn_api_context_new(NULL, NULL, &error);

	for (size_t i = 0; context != NULL && i < context->catalogue->count; i++)
		pdn_putf(&out, "%s\n", pdn_catalogue_at(context->catalogue, i)->name);
	pdn_api_context_release(context);
	return pdn_api_answer(&out, &error, text, NULL);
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
	while (context != NULL && atomic_fetch_sub(&context->users, 1) == 1) {
		struct pdn_api_context *const parent = context->parent;

		free_scratch(atomic_load(&context->spare));
		pdn_opening_names_free(atomic_load(&context->openings));
		pdn_catalogue_free(context->own_catalogue);
		free(context);
		context = parent;
	}
}

struct pdn_api_scratch *pdn_api_scratch_take(struct pdn_api_context *context,
					     struct pdn_error *error)
{
	struct pdn_api_scratch *scratch = atomic_exchange(&context->spare, NULL);

	if (scratch == NULL) {
		scratch = calloc(1, sizeof *scratch);
		if (scratch != NULL)
			scratch->referee = pdn_referee_new(context->catalogue, context->variant);
	}
	if (scratch == NULL || scratch->referee == NULL) {
		free_scratch(scratch);
		pdn_fail_errno(error, ENOMEM);
		return NULL;
	}
	pdn_referee_use(scratch->referee, &scratch->arena);
	return scratch;
}

void pdn_api_scratch_give_back(struct pdn_api_context *context, struct pdn_api_scratch *scratch,
			       struct pdn_error *error)
{
	if (scratch == NULL)
		return;
	/* The referee's own buffers would remember a failure. */
	if (scratch->arena.failed) {
		pdn_fail_errno(error, ENOMEM);
		free_scratch(scratch);
		return;
	}
	pdn_arena_reset(&scratch->arena);
	free_scratch(atomic_exchange(&context->spare, scratch));
}
