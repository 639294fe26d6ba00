/* Keys whose bytes are in the order of the values of tags and fields. */
#ifndef PDN_QUERY_SORT_KEY_H
#define PDN_QUERY_SORT_KEY_H

#include "query/field.h"

/* Appends a text without case or accents, and each run of digits by its value: 2 before 10. */
void pdn_put_natural_key(struct pdn_buffer *out, struct pdn_text value);

/* Appends a game's value for one tag. An unknown value comes last, reversed or not. */
void pdn_put_sort_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      const struct pdn_tag_query *tag, bool reverse);

/* Likewise for any field. Reversing a descending field makes it ascend. */
void pdn_put_field_key(struct pdn_buffer *out, struct pdn_subject *game,
		       const struct pdn_field *field, bool reverse);

#endif
