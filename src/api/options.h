/* What a caller has asked for, before any of it is looked up or opened. */
#ifndef PDN_API_OPTIONS_H
#define PDN_API_OPTIONS_H

#include "api/export.h"
#include "base/error.h"

/* It owns its strings, which are null where they are not set. */
struct pdnkit_options {
	char *variant;
	char *rules;
	char *encoding;
	unsigned layout;
	bool strict;
	bool recursive;
	struct pdn_error error; /* of the first setting that failed */
};

#endif
