/* A measure of the work of listing moves, which keeps a forged block from taking days. */
#ifndef PDN_PDZ_MODEL_EFFORT_H
#define PDN_PDZ_MODEL_EFFORT_H

#include "pdz/model/rules.h"

/* What a block of size bytes may take in all. A decoder allows more than an encoder. */
uint64_t pdz_effort_limit(size_t size, bool encoding);

/* The work of listing count moves in a position, the longest of which takes most_taken pieces. */
uint64_t pdz_effort(const struct pdn_variant *variant, const struct pdn_position *position,
		    unsigned count, unsigned most_taken);

/* The same for a list in any order, which may have overflowed, without the count of its moves. */
uint64_t pdz_effort_of_search(const struct pdn_variant *variant,
			      const struct pdn_position *position, const struct pdn_moves *moves);

#endif
