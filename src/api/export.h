/* The public header, as the library's own files include it: all else is compiled as hidden. */
#ifndef PDN_API_EXPORT_H
#define PDN_API_EXPORT_H

#pragma GCC visibility push(default)
#include "api/pdnkit.h"
#pragma GCC visibility pop

#endif
