#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool pdn_fail(struct pdn_fault *fault, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (!pdn_failed(fault))
		vsnprintf(fault->message, sizeof fault->message, format, arguments);
	va_end(arguments);
	return false;
}

bool pdn_fail_errno(struct pdn_fault *fault, int error)
{
	return pdn_fail(fault, "%s", strerror(error));
}
