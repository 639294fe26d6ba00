/* Why an operation on a whole file or option failed, in words for the user. */
#ifndef PDN_BASE_ERROR_H
#define PDN_BASE_ERROR_H

#include "base/text.h"

/* Zeroed, it holds no fault. The first one set stays. */
struct pdn_error {
	char message[512];
	size_t where; /* a line or an offset, as the failing call's contract says */
};

/* Both return false, for the failing function to pass on. */
bool pdn_fail(struct pdn_error *error, const char *format, ...) PDN_PRINTF(2, 3);
bool pdn_fail_errno(struct pdn_error *error, int error_number);

static inline bool pdn_failed(const struct pdn_error *error)
{
	return error->message[0] != '\0';
}

#endif
