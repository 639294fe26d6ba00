/*
 * File names from a template. A value stays one harmless part of a name, and different values get
 * different names, even on a file system that ignores case.
 */
#ifndef PDN_CLI_FILE_NAMES_H
#define PDN_CLI_FILE_NAMES_H

#include "base/map.h"
#include "query/template.h"

enum { CLI_VALUE_BYTES_MAX = 100, CLI_NAME_BYTES_MAX = 255 };

/* It starts zeroed. */
struct cli_file_names {
	struct pdn_map given; /* from a pattern up to a slash or its end, to the path */
	struct pdn_map taken; /* from a folded path to the number of its claimants */
	struct pdn_arena paths;
};

/* Why a template cannot name files, or null if it can. */
const char *cli_template_fault(const struct pdn_template *template);

/*
 * A pattern is a filled template whose values are still marked off from its fixed text. This is
 * the template's hook that makes one; any thread may call it.
 */
void cli_put_pattern_value(void *context, struct pdn_buffer *out, struct pdn_value value);

/* Appends a pattern with a number in place of each value that was this one. */
void cli_put_numbered_pattern(struct pdn_buffer *out, struct pdn_text pattern, uint64_t number);
static inline struct pdn_value cli_number_to_come(void)
{
	return (struct pdn_value){.kind = PDN_VALUE_MISSING, .number = -1};
}

/* The same path for the same pattern, until the names are freed. Null without memory. */
const char *cli_file_name(struct cli_file_names *names, struct pdn_text pattern);

/* A path that was not given before: if the pattern was, a number follows its last value. */
const char *cli_new_file_name(struct cli_file_names *names, struct pdn_text pattern);

void cli_file_names_free(struct cli_file_names *names);

#endif
