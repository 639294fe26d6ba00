/* Players' names, which every source spells in its own way. */
#ifndef PDN_RECORD_NAME_H
#define PDN_RECORD_NAME_H

#include "base/buffer.h"

enum pdn_likeness {
	PDN_DIFFERENT,
	PDN_UNNAMED, /* one of the two is unknown */
	PDN_NEAR,    /* a surname in common, but initials that differ */
	PDN_ALIKE,   /* "Tinsley, M.F.", "MF Tinsley", "M Tinsley" and "Marion Tinsley" */
};

enum pdn_likeness pdn_names_compare(struct pdn_text a, struct pdn_text b);

#endif
