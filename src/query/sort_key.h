/* Keys whose bytes are in the order of the tags' values. */
#ifndef PDN_QUERY_SORT_KEY_H
#define PDN_QUERY_SORT_KEY_H

#include "replay/players.h"

/* Appends a game's value for one tag. An unknown value comes last, reversed or not. */
void pdn_put_sort_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      const struct pdn_tag_query *tag, bool reverse);

/* Numbers of eight bytes, the highest first; and texts with their length before them. */
void pdn_put_ordinal(struct pdn_buffer *out, uint64_t number);
uint64_t pdn_take_ordinal(struct pdn_text *rest);
void pdn_put_field(struct pdn_buffer *out, struct pdn_text text);
struct pdn_text pdn_take_field(struct pdn_text *rest);

#endif
