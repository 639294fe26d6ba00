#include "rules/piece.h"

const struct pdn_piece_kind pdn_piece_kinds[PDN_PIECES] = {
	[PDN_MAN] = {.name = "man", .description = "a man", .shape = PDN_DISC},
	[PDN_KING] = {.name = "king",
		      .description = "a king",
		      .letter = 'K',
		      .shape = PDN_CROWNED_DISC},
	[PDN_LOOSE_CROWN_PIECE] = {.name = "crown",
				   .description = "a loose crown",
				   .letter = 'C',
				   .shape = PDN_BARE_CROWN},
	[PDN_RIDDEN_KING] = {.name = "ridden",
			     .description = "a leader and its rider",
			     .letter = 'R',
			     .shape = PDN_CROWNED_DISC,
			     .carries_enemy = true},
};

size_t pdn_variant_kinds(const struct pdn_variant *variant,
			 const struct pdn_piece_kind *kinds[PDN_PIECES])
{
	size_t count = 0;

	for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
		if (pdn_has_piece(variant, piece))
			kinds[count++] = pdn_kind_of(piece);
	return count;
}

struct pdn_reserve pdn_reserve_of(const struct pdn_position *position, unsigned side)
{
	return (struct pdn_reserve){.kind = pdn_kind_of(PDN_MAN), .count = position->hand[side]};
}
