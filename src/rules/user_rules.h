/* A user's own rule files: one that is named, and those in the folders of PDNKIT_RULES. */
#ifndef PDN_RULES_USER_RULES_H
#define PDN_RULES_USER_RULES_H

#include "rules/catalogue.h"

/* Reads a file, or standard input for "-". A failure's message starts with the file and line. */
bool pdn_user_rules_read(struct pdn_variant *variant, const char *file,
			 const struct pdn_catalogue *catalogue, struct pdn_error *error);

/*
 * Told of each file in the folders. The warning is null, or says why the file or folder is left
 * out. Both strings last for the call.
 */
struct pdn_rules_watcher {
	void (*notice)(void *context, const char *path, const char *warning);
	void *context;
};

/*
 * The built-in variants and those of PDNKIT_RULES, to be freed with pdn_catalogue_free. Null after
 * setting error, as for a mistake in one of the files. The watcher may be null.
 */
struct pdn_catalogue *pdn_user_catalogue_new(const struct pdn_rules_watcher *watcher,
					     struct pdn_error *error);

#endif
