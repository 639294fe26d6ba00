/* Players' names, which every source spells in its own way. */
#ifndef PDN_RECORD_NAME_H
#define PDN_RECORD_NAME_H

#include "base/buffer.h"

enum pdn_name_match {
	PDN_DIFFERENT,
	PDN_UNNAMED, /* one of the two is unknown */
	PDN_NEAR,    /* a surname in common, but initials that differ */
	PDN_ALIKE,   /* "Tinsley, M.F.", "MF Tinsley", "M Tinsley" and "Marion Tinsley" */
};

enum pdn_name_match pdn_names_compare(struct pdn_text a, struct pdn_text b);

/* Whether they differ in nothing but case, accents, punctuation and the order of their words. */
bool pdn_names_same(struct pdn_text a, struct pdn_text b);

enum { PDN_NAME_KEYS_MAX = 3 };

/* Hashes of a name's long words, or else of all its letters. Returns how many, at least one. */
size_t pdn_name_keys(struct pdn_text name, uint64_t keys[PDN_NAME_KEYS_MAX]);

#endif
