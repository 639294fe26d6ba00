/* Sets the options of reading that the commands and the library both offer. */
#include "input/options.h"

#include "read/pdn/read.h"
#include "rules/user_rules.h"

#include <errno.h>
#include <iconv.h>

const struct pdn_variant *pdn_chosen_variant(const struct pdn_catalogue *catalogue,
					     const char *name, const char *rule_file,
					     struct pdn_variant *room, struct pdn_error *error)
{
	if (name == NULL)
		return rule_file != NULL && pdn_user_rules_read(room, rule_file, catalogue, error)
			       ? room
			       : NULL;

	const struct pdn_variant *const variant = pdn_catalogue_find(catalogue, pdn_text_of(name));
	struct pdn_buffer near = {0};

	if (variant != NULL)
		return variant;
	pdn_put_near_names(&near, catalogue, pdn_text_of(name));
	pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
		    "unknown variant '%s'; %s%s%spdn-rules lists them all", name,
		    near.length > 0 ? "near it: " : "", pdn_buffer_string(&near),
		    near.length > 0 ? "; " : "");
	pdn_buffer_free(&near);
	return NULL;
}

static bool check_encoding(const char *name, struct pdn_error *error)
{
	iconv_t converter = iconv_open("UTF-8", name);
	const bool opened = (intptr_t)converter != -1;

	if (opened)
		iconv_close(converter);
	else if (errno != EINVAL)
		return pdn_fail_errno(error, errno);
	return (opened && name[0] != '\0') ||
	       pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
			   "unknown encoding '%s'; iconv -l lists them all", name);
}

static bool is_yes(const char *name, const char *value, struct pdn_error *error)
{
	return value != NULL && pdn_option_choice(name, pdn_text_of(value), "no|yes", error) == 1;
}

bool pdn_set_input_option(struct pdn_input_options *input, const char *name, const char *value,
			  struct pdn_error *error)
{
	static const enum pdn_date_order orders[] = {PDN_DAY_FIRST, PDN_MONTH_FIRST};

	if (strcmp(name, "encoding") == 0)
		input->encoding = value != NULL && check_encoding(value, error) ? value : NULL;
	else if (strcmp(name, "layout") == 0)
		input->layout = value != NULL ? pdn_layout_named(value, error) : 0;
	else if (strcmp(name, "date-order") == 0)
		input->date_order = value != NULL
					    ? orders[pdn_option_choice(name, pdn_text_of(value),
								       PDN_DATE_ORDERS, error)]
					    : PDN_ORDER_OPEN;
	else if (strcmp(name, "recursive") == 0)
		input->recursive = is_yes(name, value, error);
	else if (strcmp(name, "strict") == 0)
		input->strict = is_yes(name, value, error);
	else
		return false;
	return true;
}
