/* Compares the names of variants, and finds a variant's ancestors and starts. */
#include "rules/variant.h"

#include "base/utf8.h"

struct pdn_text pdn_fold_name(struct pdn_folded_name *room, struct pdn_text name)
{
	struct pdn_buffer buffer = pdn_buffer_fixed(room->bytes, sizeof room->bytes);

	pdn_put_folded(&buffer, pdn_text_clip(name, PDN_NAME_MAX), '\0');
	return (struct pdn_text){room->bytes, buffer.length};
}

bool pdn_names_agree(struct pdn_text a, struct pdn_text b)
{
	struct pdn_folded_name room[2];

	return pdn_text_equal(pdn_fold_name(&room[0], a), pdn_fold_name(&room[1], b));
}

bool pdn_variant_descends(const struct pdn_variant *variant, const struct pdn_variant *ancestor)
{
	while (variant != NULL && variant != ancestor)
		variant = variant->parent;
	return variant != NULL;
}

const struct pdn_start *pdn_variant_start(const struct pdn_variant *variant, struct pdn_text name)
{
	for (size_t i = 0; i < variant->start_count; i++)
		if (pdn_names_agree(name, pdn_text_of(variant->start[i].name)))
			return &variant->start[i];
	return NULL;
}

void pdn_put_start_names(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	for (size_t i = 0; i < variant->start_count; i++)
		pdn_putf(out, "%s%s", i > 0 ? ", " : "", variant->start[i].name);
}

bool pdn_reverse_colours(const struct pdn_variant *form, const struct pdn_position *position,
			 struct pdn_position *reversed)
{
	const struct pdn_board *const board = &form->board;
	const struct pdn_margin margin = pdn_board_margin(board);

	*reversed = *position;
	pdn_swap_colours(reversed);
	if (!pdn_bits_any(pdn_occupied(&form->start[0].position)))
		return true;
	pdn_position_clear(reversed, pdn_occupied(position));
	for (struct pdn_bits rest = pdn_occupied(position); pdn_bits_any(rest);) {
		const uint8_t point = pdn_bits_pop(&rest);
		const uint8_t image =
			pdn_board_at(board, margin.left + board->width - 1 - board->x[point],
				     margin.bottom + board->height - 1 - board->y[point]);

		if (image == PDN_NO_POINT)
			return false;
		pdn_position_put(reversed, image, pdn_bits_has(position->side[PDN_WHITE], point),
				 pdn_piece_at(position, point));
		for (unsigned side = 0; side < 2; side++)
			if (position->streak[side] > 0 && position->streak_point[side] == point)
				reversed->streak_point[pdn_opponent(side)] = image;
	}
	return true;
}
