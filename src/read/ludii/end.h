/* Where a trial of Ludii ends, in a text that is still growing. */
#ifndef PDN_READ_LUDII_END_H
#define PDN_READ_LUDII_END_H

#include "read/ludii/line.h"

/* Zero it for a text that starts with a trial. */
struct pdn_ludii_end_search {
	size_t at;
	size_t line; /* where the line in hand starts */
	bool begun;
	struct pdn_ludii_section section;
};

/* The length up to the end of the first trial; or zero, and then call again with a longer text. */
size_t pdn_ludii_find_end(struct pdn_ludii_end_search *search, struct pdn_text text);

#endif
