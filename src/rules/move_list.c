/*
 * Sorts moves by the names of their squares, since generators list them in an order of their own.
 */
#include "rules/play.h"

#include <stdlib.h>

static int compare(const void *a, const void *b)
{
	return memcmp(((const struct pdn_listed_move *)a)->squares,
		      ((const struct pdn_listed_move *)b)->squares, PDN_PATH_MAX);
}

struct pdn_listed_move *pdn_order_moves(const struct pdn_variant *variant,
					enum pdn_notation notation,
					const struct pdn_position *position,
					const struct pdn_moves *legal, bool full)
{
	struct pdn_listed_move *const items = calloc(legal->count + 1, sizeof *items);

	if (items == NULL)
		return NULL;
	for (size_t i = 0; i < legal->count; i++) {
		struct pdn_listed_move *const item = &items[i];

		item->move = legal->move[i];
		if (full)
			pdn_path_full(variant, position, &item->move, &item->path);
		else
			pdn_path_standard(variant, position, &item->move, legal, &item->path);
		for (size_t j = 0; j < item->path.count && !pdn_move_is_pass(&item->move); j++)
			item->squares[j] = variant->board.square[notation][item->path.point[j]];
	}
	qsort(items, legal->count, sizeof *items, compare);
	return items;
}

void pdn_put_move_list(struct pdn_buffer *out, const struct pdn_variant *variant,
		       const struct pdn_position *position, const struct pdn_moves *legal)
{
	struct pdn_listed_move *const items =
		pdn_order_moves(variant, variant->notation, position, legal, false);

	out->failed |= items == NULL;
	for (size_t i = 0; items != NULL && i < legal->count; i++) {
		if (i > 0)
			pdn_put_char(out, ',');
		pdn_put_path(out, variant, variant->notation, &items[i].path);
	}
	free(items);
}
