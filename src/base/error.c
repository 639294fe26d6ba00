/* Records the first failure of an operation. */
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool pdn_fail_as(struct pdn_error *error, enum pdn_error_kind kind, const char *format, ...)
{
	va_list arguments;

	if (pdn_failed(error))
		return false;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof error->message, format, arguments);
	va_end(arguments);
	error->kind = kind;
	error->error_number = 0;
	return false;
}

bool pdn_fail_errno(struct pdn_error *error, int error_number)
{
	if (pdn_failed(error))
		return false;
	pdn_fail_as(error, error_number == ENOMEM ? PDN_NO_MEMORY : PDN_IO_FAILURE, "%s",
		    strerror(error_number));
	error->error_number = error_number;
	return false;
}

bool pdn_fail_at(struct pdn_error *error, const char *text, const char *at, const char *why)
{
	pdn_fail(error, "%s", why);
	error->where = (size_t)(at - text);
	return false;
}

bool pdn_fail_with(struct pdn_error *error, const struct pdn_error *cause)
{
	if (!pdn_failed(error))
		*error = *cause;
	return false;
}

void *pdn_allocate(size_t size, struct pdn_error *error)
{
	void *const memory = calloc(1, size);

	if (memory == NULL)
		pdn_fail_errno(error, ENOMEM);
	return memory;
}

unsigned pdn_option_choice(const char *name, struct pdn_text value, const char *choices,
			   struct pdn_error *error)
{
	const int index = pdn_text_choice(value, choices);

	if (index < 0)
		pdn_fail(error, "the option %s takes %s, not '%.*s'", name, choices,
			 PDN_SHOW(value));
	return index < 0 ? 0 : (unsigned)index;
}
