/* The parser of queries, and the part of it that reads a field, a constant or a count. */
#ifndef PDN_QUERY_WHERE_VALUE_H
#define PDN_QUERY_WHERE_VALUE_H

#include "query/where_token.h"
#include "query/where_tree.h"

struct pdn_where_parser {
	struct pdn_query_scanner scanner;
	struct pdn_where *where;
	unsigned depth;
};

/* Both return null on failure. */
struct pdn_term *pdn_term_new(struct pdn_where_parser *parser, enum pdn_term_kind kind,
			      const char *at);
struct pdn_term *pdn_term_read_value(struct pdn_where_parser *parser, bool may_be_text);

#endif
