#include "api/options.h"

#include "api/values.h"
#include "read/pdn/layout.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

pdnkit_options *pdnkit_options_new(void)
{
	return calloc(1, sizeof(pdnkit_options));
}

void pdnkit_options_free(pdnkit_options *options)
{
	if (options == NULL)
		return;
	free(options->variant);
	free(options->rules);
	free(options->encoding);
	free(options);
}

static void set_string(char **member, const char *value, struct pdn_error *error)
{
	free(*member);
	*member = value != NULL ? strdup(value) : NULL;
	if (value != NULL && *member == NULL)
		pdn_fail_errno(error, ENOMEM);
}

static void set_flag(bool *member, const char *name, const char *value, struct pdn_error *error)
{
	*member = value != NULL && strcmp(value, "yes") == 0;
	if (value != NULL && !*member && strcmp(value, "no") != 0)
		pdn_fail(error, "the option %s takes yes or no, not '%s'", name, value);
}

static void check_encoding(const char *name, struct pdn_error *error)
{
	iconv_t converter = iconv_open("UTF-8", name);
	const bool opened = (intptr_t)converter != -1;

	if (opened)
		iconv_close(converter);
	else if (errno != EINVAL)
		pdn_fail_errno(error, errno);
	if (!opened || name[0] == '\0')
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "unknown encoding '%s'", name);
}

int pdnkit_options_set(pdnkit_options *options, const char *name, const char *value)
{
	if (options == NULL)
		return PDNKIT_NO_MEMORY;

	struct pdn_error *const error = &options->error;

	if (strcmp(name, "variant") == 0) {
		set_string(&options->variant, value, error);
	} else if (strcmp(name, "rules") == 0) {
		set_string(&options->rules, value, error);
	} else if (strcmp(name, "encoding") == 0) {
		set_string(&options->encoding, value, error);
		if (value != NULL)
			check_encoding(value, error);
	} else if (strcmp(name, "layout") == 0) {
		options->layout = value != NULL ? pdn_layout_named(value, error) : 0;
	} else if (strcmp(name, "recursive") == 0) {
		set_flag(&options->recursive, name, value, error);
	} else if (strcmp(name, "strict") == 0) {
		set_flag(&options->strict, name, value, error);
	} else {
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "unknown option '%s'", name);
	}
	return pdn_api_status(error);
}
