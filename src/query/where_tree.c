/* The storage of a compiled query. */
#include "query/where_tree.h"

#include <errno.h>

struct pdn_where *pdn_where_new(unsigned regex_flags)
{
	struct pdn_where *const where = malloc(sizeof *where);

	if (where != NULL)
		*where = (struct pdn_where){.regex_flags = regex_flags, .last_game = UINT64_MAX};
	return where;
}

struct pdn_term *pdn_term_add(struct pdn_where *where, struct pdn_term term)
{
	struct pdn_term *const copy = pdn_arena_alloc(&where->arena, sizeof *copy);

	term.index = where->term_count++;
	if (copy != NULL)
		*copy = term;
	return copy;
}

struct pdn_regex *pdn_where_regex(struct pdn_where *where, struct pdn_text pattern,
				  struct pdn_error *error)
{
	struct pdn_regex *const regex = pdn_regex_compile(pattern, where->regex_flags, error);

	PDN_PUSH(&where->regexes, regex);
	if (!where->regexes.failed)
		return regex;
	pdn_regex_free(regex);
	pdn_fail_errno(error, ENOMEM);
	return NULL;
}

struct pdn_where *pdn_where_finish(struct pdn_where *where, struct pdn_error *error)
{
	if (where == NULL || where->arena.failed || where->stages.failed || where->fields.failed)
		pdn_fail_errno(error, ENOMEM);
	if (!pdn_failed(error))
		return where;
	pdn_where_free(where);
	return NULL;
}

void pdn_where_free(struct pdn_where *where)
{
	if (where == NULL)
		return;
	for (size_t i = 0; i < where->regexes.count; i++)
		pdn_regex_free(where->regexes.at[i]);
	PDN_VECTOR_FREE(&where->regexes);
	PDN_VECTOR_FREE(&where->fields);
	PDN_VECTOR_FREE(&where->stages);
	pdn_arena_free(&where->arena);
	free(where);
}
