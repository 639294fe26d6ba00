#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool pdn_fail(struct pdn_error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (!pdn_failed(error))
		vsnprintf(error->message, sizeof error->message, format, arguments);
	va_end(arguments);
	return false;
}

bool pdn_fail_errno(struct pdn_error *error, int error_number)
{
	return pdn_fail(error, "%s", strerror(error_number));
}
