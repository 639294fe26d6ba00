/* A list of moves in the order in which it is shown: by their squares. */
#ifndef PDN_RULES_MOVE_LIST_H
#define PDN_RULES_MOVE_LIST_H

#include "rules/path.h"

struct pdn_listed_move {
	struct pdn_move move;
	struct pdn_path path;
	uint8_t squares[PDN_PATH_MAX];
};

/*
 * Returns a sorted array with an item for each legal move, with every landing point if full is set.
 * The caller frees it. Null without memory.
 */
struct pdn_listed_move *pdn_order_moves(const struct pdn_variant *variant,
					enum pdn_notation notation,
					const struct pdn_position *position,
					const struct pdn_moves *legal, bool full);

/* Appends the moves in that order and in the variant's notation, with commas between them. */
void pdn_put_move_list(struct pdn_buffer *out, const struct pdn_variant *variant,
		       const struct pdn_position *position, const struct pdn_moves *legal);

#endif
