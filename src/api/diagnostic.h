/* A diagnostic as the caller sees it. */
#ifndef PDN_API_DIAGNOSTIC_H
#define PDN_API_DIAGNOSTIC_H

#include "api/export.h"
#include "base/diagnostic.h"

/* It borrows its strings from its game or reader. */
struct pdnkit_diagnostic {
	enum pdn_severity severity;
	enum pdn_code code;
	const char *message;
	const char *move; /* or null */
	const char *file;
	uint64_t line; /* of the file */
	uint32_t column;
};

/* The result borrows the item's message and the file. The item's line counts from line_base. */
pdnkit_diagnostic pdn_api_diagnostic(const struct pdn_diagnostic *item, const char *file,
				     uint64_t line_base);

#endif
