/* Where a game of JSON ends, in a text that is still growing. */
#ifndef PDN_READ_JSON_END_H
#define PDN_READ_JSON_END_H

#include "base/text.h"

/* Zero it for a text that starts between two games. */
struct pdn_json_end_search {
	size_t at;
	size_t depth;
	bool quoted;
	bool escaped;
};

/* The length up to the end of the first game; or zero, and then call again with a longer text. */
size_t pdn_json_find_end(struct pdn_json_end_search *search, struct pdn_text text);

#endif
