/*
 * Regular expressions, by PCRE2. A match may take only so many steps for each byte of text, so
 * that a pattern which backtracks without end costs one game and not the whole run. PCRE2 cannot
 * ignore accents, so for that they are taken out of both the pattern and the text.
 */
#include "query/regex.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdlib.h>

enum {
	STEPS = 500000,
	STEPS_A_BYTE = 20,
	HEAP_KIB = 32 << 10,
	STACK_LEAST = 32 << 10,
	STACK_MOST = 1 << 20,
	REPLACING = PCRE2_SUBSTITUTE_EXTENDED | PCRE2_SUBSTITUTE_UNSET_EMPTY,
};

struct pdn_regex {
	pcre2_code *code;
	bool ignores_accents;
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

static pcre2_code *compile(struct pdn_text pattern, unsigned flags, struct pdn_error *error)
{
	int error_number;
	size_t offset;
	pcre2_code *const code = pcre2_compile(
		(PCRE2_SPTR)pattern.at, pattern.length,
		PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C |
			(flags & PDN_IGNORE_CASE ? PCRE2_CASELESS : 0),
		&error_number, &offset, NULL);

	if (code == NULL) {
		pdn_regex_explain(error_number, error);
		error->where = offset;
	}
	return code;
}

/* Drops the accents, and a backslash before an accented letter: "\é" must not become "\e". */
static void put_plain_pattern(struct pdn_buffer *out, struct pdn_text pattern)
{
	const char *start = pattern.at;
	bool quoted = false;

	for (const char *at = start; at + 1 < pdn_text_end(pattern); at++) {
		if (*at != '\\' || (quoted && at[1] != 'E'))
			continue;
		if (!pdn_is_ascii(at[1])) {
			pdn_put_unaccented(out, pdn_text_span(start, at));
			start = at + 1;
		}
		quoted = *++at == 'Q';
	}
	pdn_put_unaccented(out, pdn_text_span(start, pdn_text_end(pattern)));
}

static pcre2_code *compile_plain(struct pdn_text pattern, unsigned flags, struct pdn_error *error)
{
	struct pdn_buffer plain = {0};
	struct pdn_error cause = {0};
	pcre2_code *code = NULL;

	put_plain_pattern(&plain, pattern);
	if (plain.failed)
		pdn_fail_errno(error, ENOMEM);
	else if ((code = compile(pdn_buffer_text(&plain), flags, &cause)) == NULL)
		pdn_fail_as(error, cause.kind, "without its accents: %s", cause.message);
	pdn_buffer_free(&plain);
	return code;
}

struct pdn_regex *pdn_regex_compile(struct pdn_text pattern, unsigned flags,
				    struct pdn_error *error)
{
	struct pdn_regex *const regex = malloc(sizeof *regex);

	error->where = 0;
	if (regex == NULL) {
		pdn_fail_errno(error, ENOMEM);
		return NULL;
	}
	regex->ignores_accents = flags & PDN_IGNORE_ACCENTS;
	/* First as it was typed, so that the offset of a mistake is one in that text. */
	regex->code = compile(pattern, flags, error);
	if (regex->code != NULL && regex->ignores_accents) {
		pcre2_code_free(regex->code);
		regex->code = compile_plain(pattern, flags, error);
	}
	if (regex->code == NULL) {
		free(regex);
		return NULL;
	}
	pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
	return regex;
}

void pdn_regex_free(struct pdn_regex *regex)
{
	if (regex != NULL)
		pcre2_code_free(regex->code);
	free(regex);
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

static bool drop_accents(struct pdn_matcher *matcher, struct pdn_text *text)
{
	if (pdn_ascii_prefix(*text) == text->length)
		return true;
	matcher->plain.length = 0;
	pdn_put_unaccented(&matcher->plain, *text);
	*text = pdn_buffer_text(&matcher->plain);
	return !matcher->plain.failed;
}

bool pdn_regex_match(struct pdn_matcher *matcher, const struct pdn_regex *regex,
		     struct pdn_text text)
{
	if (((matcher->data == NULL || matcher->context == NULL) && !prepare(matcher)) ||
	    (regex->ignores_accents && !drop_accents(matcher, &text))) {
		matcher->error_number = PCRE2_ERROR_NOMEMORY;
		return false;
	}
	pcre2_set_match_limit(matcher->context, (uint32_t)(STEPS + STEPS_A_BYTE * text.length));

	const PCRE2_SPTR subject = (PCRE2_SPTR)text.at;
	int result = pcre2_match(regex->code, subject, text.length, 0, 0, matcher->data,
				 matcher->context);

	if (result == PCRE2_ERROR_JIT_STACKLIMIT)
		result = pcre2_match(regex->code, subject, text.length, 0, PCRE2_NO_JIT,
				     matcher->data, matcher->context);
	if (result < 0 && result != PCRE2_ERROR_NOMATCH)
		matcher->error_number = result;
	return result >= 0;
}

/* Refuses an empty match where the last one ended, or ".*" would be replaced twice. */
static int judge_match(pcre2_substitute_callout_block *match, void *context)
{
	size_t *const last_end = context;
	const bool refused = match->ovector[1] == *last_end;

	*last_end = match->ovector[1];
	return refused;
}

bool pdn_regex_replace(struct pdn_matcher *matcher, const struct pdn_regex *regex,
		       struct pdn_text text, struct pdn_text replacement, size_t room,
		       struct pdn_buffer *out)
{
	size_t last_end = SIZE_MAX;
	size_t length = text.length + room;

	out->length = 0;
	if (!pdn_buffer_reserve(out, length)) {
		matcher->error_number = PCRE2_ERROR_NOMEMORY;
		return false;
	}
	if (!pdn_regex_match(matcher, regex, text))
		return false;
	pcre2_set_substitute_callout(matcher->context, judge_match, &last_end);

	const int result = pcre2_substitute(regex->code, (PCRE2_SPTR)text.at, text.length, 0,
					    REPLACING | PCRE2_SUBSTITUTE_GLOBAL, NULL,
					    matcher->context, (PCRE2_SPTR)replacement.at,
					    replacement.length, (PCRE2_UCHAR *)out->data, &length);

	pcre2_set_substitute_callout(matcher->context, NULL, NULL);
	if (result < 0)
		matcher->error_number = result;
	else
		out->length = length;
	return result > 0;
}

/* PCRE2 reads a replacement only at a match, so the pattern gains a branch that always matches. */
bool pdn_check_replacement(struct pdn_text pattern, struct pdn_text replacement,
			   struct pdn_error *error)
{
	struct pdn_buffer probe = {0};
	PCRE2_UCHAR out[1];
	size_t length = sizeof out;

	pdn_put_text(&probe, pattern);
	pdn_put_string(&probe, "\\E|");

	pcre2_code *const code = compile(pdn_buffer_text(&probe), 0, error);

	pdn_buffer_free(&probe);
	error->where = 0;
	if (code == NULL)
		return false;

	const int result = pcre2_substitute(
		code, (PCRE2_SPTR) "", 0, 0, REPLACING | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH, NULL,
		NULL, (PCRE2_SPTR)replacement.at, replacement.length, out, &length);
	struct pdn_error cause = {0};

	pcre2_code_free(code);
	if (result >= 0 || result == PCRE2_ERROR_NOMEMORY)
		return true;
	pdn_regex_explain(result, &cause);
	error->where = length <= replacement.length ? length : 0;
	return pdn_fail(error, "%s; $1 is the first group, and $$ a dollar sign", cause.message);
}

void pdn_matcher_free(struct pdn_matcher *matcher)
{
	pcre2_match_data_free(matcher->data);
	pcre2_match_context_free(matcher->context);
	pcre2_jit_stack_free(matcher->stack);
	pdn_buffer_free(&matcher->plain);
	*matcher = (struct pdn_matcher){0};
}
