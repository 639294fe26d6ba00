#include "rules/rulefile/inherit.h"

#include "rules/family.h"
#include "rules/path.h"
#include "rules/piece.h"

/* Puts the men of one of the parent's starts on the points that now have the same names. */
static bool move_to_new_board(const struct pdn_variant *variant, struct pdn_position *position,
			      struct pdn_error *error)
{
	const struct pdn_variant *const parent = variant->parent;
	const struct pdn_position old = *position;

	pdn_position_clear(position, pdn_occupied(&old));
	for (struct pdn_bits rest = pdn_occupied(&old); pdn_bits_any(rest);) {
		const uint8_t was = pdn_bits_pop(&rest);
		const uint8_t point =
			variant->board.point[parent->board.square[PDN_ALGEBRAIC][was]];

		if (point == PDN_NO_POINT)
			return pdn_fail(error,
					"the start of %s has a piece on %s, which is not on this "
					"board; give a start",
					parent->name,
					pdn_point_name(parent, PDN_ALGEBRAIC, was).text);
		pdn_position_put(position, point, pdn_bits_has(old.side[PDN_BLACK], was),
				 pdn_piece_at(&old, was));
	}
	return true;
}

bool pdn_inherit_starts(struct pdn_variant *variant, struct pdn_error *error)
{
	struct pdn_error warning = {0};

	if (variant->start_implied)
		return true;
	if (!variant->family->on_lines && memcmp(variant->board.grid, variant->parent->board.grid,
						 sizeof variant->board.grid) != 0) {
		variant->start_implied = true;
		variant->start_count = 1;
		return variant->family->prepare(variant, error);
	}
	for (size_t i = 0; i < variant->start_count; i++) {
		struct pdn_position *const position = &variant->start[i].position;

		if (variant->board.described && !move_to_new_board(variant, position, error))
			return false;
		position->turn = (uint8_t)variant->first;
		for (unsigned point = 0; point < PDN_POINTS_MAX; point++)
			if (!pdn_has_piece(variant, pdn_piece_at(position, point)))
				return pdn_fail(error,
						"the start of %s has pieces that this game lacks",
						variant->parent->name);
		if (!variant->family->check(variant, position, error, &warning))
			return false;
	}
	return true;
}
