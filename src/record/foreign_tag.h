/* The names of tags in other languages than English. */
#ifndef PDN_RECORD_FOREIGN_TAG_H
#define PDN_RECORD_FOREIGN_TAG_H

#include "record/tag.h"

/* The meaning of a name in lower case, with no accents or gaps; or PDN_TAG_OTHER. */
enum pdn_tag_id pdn_foreign_tag_id(struct pdn_text folded);

/* Whether such a name means "position", which may be a board or a place in the standings. */
bool pdn_is_foreign_position(struct pdn_text folded);

#endif
