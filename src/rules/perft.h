/* Counting sequences of moves, to compare a generator with published figures. */
#ifndef PDN_RULES_PERFT_H
#define PDN_RULES_PERFT_H

#include "rules/variant.h"

enum { PDN_PERFT_DEPTH_MAX = 64 };

/* Counts the sequences of exactly depth plies. Fails without memory, or with too many moves. */
bool pdn_perft(const struct pdn_variant *variant, const struct pdn_position *position,
	       unsigned depth, uint64_t *count, struct pdn_error *error);

#endif
