/* Counts the sequences of moves by playing all of them, depth first, with one list for each ply. */
#include "rules/play.h"

#include <stdlib.h>

/* The moves of the last ply are only counted. */
static inline bool count_last(const struct pdn_variant *variant,
			      const struct pdn_position *position, struct pdn_moves *moves,
			      uint64_t *count, struct pdn_error *error)
{
	*count += pdn_count_moves(variant, position, moves);
	return !moves->overflow || pdn_fail_overflow(moves, error);
}

/* Uses one list for each ply still to go, of which there are at least two. */
static bool descend(const struct pdn_variant *variant, const struct pdn_position *position,
		    unsigned depth, struct pdn_moves *moves, uint64_t *count,
		    struct pdn_error *error)
{
	pdn_legal_moves(variant, position, moves);
	if (moves->overflow)
		return pdn_fail_overflow(moves, error);
	for (size_t i = 0; i < moves->count; i++) {
		struct pdn_position next = *position;

		pdn_play(variant, &next, &moves->move[i]);
		if (depth == 2 ? !count_last(variant, &next, moves + 1, count, error)
			       : !descend(variant, &next, depth - 1, moves + 1, count, error))
			return false;
	}
	return true;
}

bool pdn_perft(const struct pdn_variant *variant, const struct pdn_position *position,
	       unsigned depth, uint64_t *count, struct pdn_error *error)
{
	*count = depth == 0;
	if (depth == 0)
		return true;

	struct pdn_moves *const lists = malloc(depth * sizeof *lists);

	if (lists == NULL)
		return pdn_fail_as(error, PDN_NO_MEMORY, "out of memory");

	const bool complete = depth == 1 ? count_last(variant, position, lists, count, error)
					 : descend(variant, position, depth, lists, count, error);

	free(lists);
	return complete;
}
