/* The words, numbers and signs that a query is made of. */
#ifndef PDN_QUERY_WHERE_TOKEN_H
#define PDN_QUERY_WHERE_TOKEN_H

#include "base/error.h"

enum pdn_query_token_kind {
	PDN_QUERY_END, /* also after a mistake */
	PDN_QUERY_WORD,
	PDN_QUERY_NUMBER,
	PDN_QUERY_QUOTED,
	PDN_QUERY_SIGN,
};

/* It starts with the query and the error set, and an empty token at the query's start. */
struct pdn_query_scanner {
	struct pdn_text query;
	struct pdn_error *error;
	enum pdn_query_token_kind kind;
	struct pdn_text token; /* as it is typed, with any quotes */
};

void pdn_query_scan(struct pdn_query_scanner *scanner);

/* Moves on if the token is this word or sign. */
bool pdn_query_take(struct pdn_query_scanner *scanner, const char *token);

/* Fails at a place in the query, unless it has failed already, and ends the scan. */
bool pdn_query_fail(struct pdn_query_scanner *scanner, const char *at, const char *format, ...)
	PDN_PRINTF(3, 4);

/* The same for a failure whose offset counts from that place. */
bool pdn_query_fail_with(struct pdn_query_scanner *scanner, const char *at,
			 const struct pdn_error *cause);

#endif
