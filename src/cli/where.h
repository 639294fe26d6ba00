/* The option --where, and those that say how regular expressions match. */
#ifndef PDN_CLI_WHERE_H
#define PDN_CLI_WHERE_H

#include "cli/state.h"
#include "query/where.h"

static inline unsigned cli_regex_flags(bool ignore_case, bool ignore_accents)
{
	return (ignore_case ? PDN_IGNORE_CASE : 0U) | (ignore_accents ? PDN_IGNORE_ACCENTS : 0U);
}

/* Compiles a query, or exits and points at the mistake. The caller frees it. */
struct pdn_where *cli_where(const struct cli_tool *tool, const char *text, unsigned regex_flags);

#endif
