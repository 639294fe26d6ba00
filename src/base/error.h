/* Why an operation on a whole file or option failed: a class for programs, words for the user. */
#ifndef PDN_BASE_ERROR_H
#define PDN_BASE_ERROR_H

#include "base/text.h"

enum pdn_error_kind {
	PDN_MALFORMED_INPUT,   /* the input is wrong or damaged */
	PDN_UNSUPPORTED_INPUT, /* it may be sound, but is of a kind or version that is not read */
	PDN_OVER_LIMIT,	       /* it is beyond a stated limit */
	PDN_IO_FAILURE,	       /* the system could not open, read or write */
	PDN_NO_MEMORY,
};

/* Zeroed, it holds no failure. The first failure stays: later ones are ignored. */
struct pdn_error {
	char message[512];
	enum pdn_error_kind kind;
	int error_number; /* the errno value that caused it, or 0 */
	size_t where;	  /* a line or an offset, as the failing call's contract says */
};

/* All return false, for the failing function to pass on. pdn_fail is for malformed input. */
bool pdn_fail_as(struct pdn_error *error, enum pdn_error_kind kind, const char *format, ...)
	PDN_PRINTF(3, 4);
#define pdn_fail(error, ...) pdn_fail_as(error, PDN_MALFORMED_INPUT, __VA_ARGS__)

/* For a mistake at some place in a text. Its offset there becomes where. */
bool pdn_fail_at(struct pdn_error *error, const char *text, const char *at, const char *why);

/* ENOMEM is PDN_NO_MEMORY, and any other value is PDN_IO_FAILURE. */
bool pdn_fail_errno(struct pdn_error *error, int error_number);

/* Passes on a failure with its class and place. */
bool pdn_fail_with(struct pdn_error *error, const struct pdn_error *cause);

/* The index of an option's value among choices such as "no|yes". Else 0, and an error. */
unsigned pdn_option_choice(const char *name, struct pdn_text value, const char *choices,
			   struct pdn_error *error);

/* Zeroed memory for the caller to free, or null after setting the error. */
void *pdn_allocate(size_t size, struct pdn_error *error);

static inline bool pdn_failed(const struct pdn_error *error)
{
	return error->message[0] != '\0';
}

#endif
