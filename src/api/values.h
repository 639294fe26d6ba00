/* Our own values as the plain ones that pdnkit.h promises. */
#ifndef PDN_API_VALUES_H
#define PDN_API_VALUES_H

#include "api/export.h"
#include "base/vector.h"
#include "rules/play.h"
#include "write/table.h"

/* A null error is that of a handle which there was no memory for. */
int pdn_api_status(const struct pdn_error *error);
const char *pdn_api_message(const struct pdn_error *error);

/*
 * Ends a function that takes "char **text": hands over the buffer, or else the error's message, and
 * returns the status. The size may be null.
 */
int pdn_api_answer(struct pdn_buffer *out, struct pdn_error *error, char **text, size_t *size);

/* A format of rows by its name. A wrong one sets the error. */
enum pdn_table_format pdn_api_table_format(const char *name, struct pdn_error *error);

int pdn_api_outcome(struct pdn_outcome outcome);

/* Strings that are found by their number. A zeroed list is empty. */
struct pdn_api_strings {
	struct pdn_buffer text;	 /* the next string is appended here */
	PDN_VECTOR(size_t) ends; /* for each string, the offset past its NUL */
};

/* Makes a string of what has been appended since the one before. */
void pdn_api_strings_end(struct pdn_api_strings *strings);

/* Null past the last. The list must not have failed. */
const char *pdn_api_string(const struct pdn_api_strings *strings, size_t index);

/* One that exists, with any NULs that it holds. */
struct pdn_text pdn_api_text(const struct pdn_api_strings *strings, size_t index);

/* Leaves the list empty. */
void pdn_api_strings_free(struct pdn_api_strings *strings);

static inline bool pdn_api_strings_failed(const struct pdn_api_strings *strings)
{
	return strings->text.failed || strings->ends.failed;
}

#endif
