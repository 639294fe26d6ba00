/* Keys whose bytes are in the order of the tags' values. */
#ifndef PDN_QUERY_SORT_KEY_H
#define PDN_QUERY_SORT_KEY_H

#include "replay/players.h"

/* Appends a game's value for one tag. An unknown value comes last, reversed or not. */
void pdn_put_sort_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      const struct pdn_tag_query *tag, bool reverse);

#endif
