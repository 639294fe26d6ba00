/* Reads a file of games as the names of openings. */
#ifndef PDN_PIPELINE_OPENING_FILE_H
#define PDN_PIPELINE_OPENING_FILE_H

#include "query/opening_names.h"

/* The lines of formats/openings.pdn, and then null. */
extern const char *const pdn_builtin_openings[];

/*
 * A null file means the built-in names. The variant, if not null, is that of lines which name none;
 * else it is detected. On failure it returns null, and the message gives file, line and cause.
 */
struct pdn_opening_names *pdn_read_opening_names(const char *file,
						 const struct pdn_catalogue *catalogue,
						 const struct pdn_variant *variant,
						 struct pdn_error *error);

#endif
