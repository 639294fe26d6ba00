/* Regular expressions, with limits on what one match may cost. */
#ifndef PDN_QUERY_REGEX_H
#define PDN_QUERY_REGEX_H

#include "base/buffer.h"
#include "base/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum pdn_regex_flag { PDN_IGNORE_CASE = 1, PDN_IGNORE_ACCENTS = 2 };

struct pdn_regex;

/* What one thread matches with. A zeroed one is ready. */
struct pdn_matcher {
	pcre2_match_data *data;
	pcre2_match_context *context;
	pcre2_jit_stack *stack;
	struct pdn_buffer plain; /* the text without its accents */
	int error_number; /* of the latest match that could not be finished; the caller clears it */
};

/* Null on failure, with the offset in error->where. */
struct pdn_regex *pdn_regex_compile(struct pdn_text pattern, unsigned flags,
				    struct pdn_error *error);
void pdn_regex_free(struct pdn_regex *regex);

/* False if there is no match, or if matching gave up and set matcher->error_number. */
bool pdn_regex_match(struct pdn_matcher *matcher, const struct pdn_regex *regex,
		     struct pdn_text text);

/*
 * Makes out the text with every match replaced, in PCRE2's extended syntax. The expression must
 * heed accents. False as for a match; a text that grows by more than room counts as a lack of
 * memory.
 */
bool pdn_regex_replace(struct pdn_matcher *matcher, const struct pdn_regex *regex,
		       struct pdn_text text, struct pdn_text replacement, size_t room,
		       struct pdn_buffer *out);

/* Whether a replacement suits a sound pattern. On failure, error->where is an offset in it. */
bool pdn_check_replacement(struct pdn_text pattern, struct pdn_text replacement,
			   struct pdn_error *error);

/* Fails with the words for a matcher's error number. */
void pdn_regex_explain(int error_number, struct pdn_error *error);
void pdn_matcher_free(struct pdn_matcher *matcher);

#endif
