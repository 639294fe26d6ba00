/* The one table of computed fields. */
#ifndef PDN_QUERY_FIELD_TABLE_H
#define PDN_QUERY_FIELD_TABLE_H

#include "query/field.h"

struct pdn_computed_field {
	const char *name;
	struct pdn_value (*compute)(struct pdn_subject *subject);
	unsigned needs;
	bool needs_walk;   /* subject->plies must be set, since the game's end does not tell */
	const char *words; /* all of its values, with | between them, if they are few; or null */
};

/* It ends with a null name. */
extern const struct pdn_computed_field pdn_computed_fields[];

/* The first of the gravest diagnostics, or null. */
const struct pdn_diagnostic *pdn_gravest_of(const struct pdn_replay *replay);

#endif
