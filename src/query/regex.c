#include "query/regex.h"

enum {
	STEPS = 500000,
	STEPS_A_BYTE = 20,
	HEAP_KIB = 32 << 10,
	STACK_LEAST = 32 << 10,
	STACK_MOST = 1 << 20,
};

/* Compiling has positive error numbers, and matching has negative ones. */
static enum pdn_error_kind kind_of(int error_number)
{
	if (error_number == PCRE2_ERROR_NOMEMORY || error_number == PCRE2_ERROR_HEAP_FAILED)
		return PDN_NO_MEMORY;
	return error_number < 0 ? PDN_OVER_LIMIT : PDN_MALFORMED_INPUT;
}

void pdn_regex_explain(int error_number, struct pdn_error *error)
{
	PCRE2_UCHAR message[128];

	pcre2_get_error_message(error_number, message, sizeof message);
	pdn_fail_as(error, kind_of(error_number), "%s", (const char *)message);
}

pcre2_code *pdn_regex_compile(struct pdn_text pattern, bool ignore_case, struct pdn_error *error)
{
	int error_number;
	pcre2_code *const regex =
		pcre2_compile((PCRE2_SPTR)pattern.at, pattern.length,
			      PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF |
				      PCRE2_NEVER_BACKSLASH_C | (ignore_case ? PCRE2_CASELESS : 0),
			      &error_number, &error->where, NULL);

	if (regex == NULL)
		pdn_regex_explain(error_number, error);
	else
		pcre2_jit_compile(regex, PCRE2_JIT_COMPLETE);
	return regex;
}

static bool prepare(struct pdn_matcher *matcher)
{
	pdn_matcher_free(matcher);
	matcher->data = pcre2_match_data_create(1, NULL);
	matcher->context = pcre2_match_context_create(NULL);
	if (matcher->data == NULL || matcher->context == NULL)
		return false;
	matcher->stack = pcre2_jit_stack_create(STACK_LEAST, STACK_MOST, NULL);
	pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
	pcre2_set_heap_limit(matcher->context, HEAP_KIB);
	return true;
}

bool pdn_regex_match(struct pdn_matcher *matcher, const pcre2_code *regex, struct pdn_text text)
{
	const PCRE2_SPTR subject = (PCRE2_SPTR)text.at;

	if ((matcher->data == NULL || matcher->context == NULL) && !prepare(matcher)) {
		matcher->error_number = PCRE2_ERROR_NOMEMORY;
		return false;
	}
	pcre2_set_match_limit(matcher->context, (uint32_t)(STEPS + STEPS_A_BYTE * text.length));

	int result =
		pcre2_match(regex, subject, text.length, 0, 0, matcher->data, matcher->context);

	if (result == PCRE2_ERROR_JIT_STACKLIMIT)
		result = pcre2_match(regex, subject, text.length, 0, PCRE2_NO_JIT, matcher->data,
				     matcher->context);
	if (result < 0 && result != PCRE2_ERROR_NOMATCH)
		matcher->error_number = result;
	return result >= 0;
}

void pdn_matcher_free(struct pdn_matcher *matcher)
{
	pcre2_match_data_free(matcher->data);
	pcre2_match_context_free(matcher->context);
	pcre2_jit_stack_free(matcher->stack);
	*matcher = (struct pdn_matcher){0};
}
