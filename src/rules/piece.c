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

static const struct pdn_piece_kind hare = {
	.name = "hare", .description = "the hare", .shape = PDN_HARE};

size_t pdn_variant_kinds(const struct pdn_variant *variant,
			 const struct pdn_piece_kind *kinds[PDN_PIECES])
{
	size_t count = 0;

	for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
		if (pdn_has_piece(variant, piece))
			kinds[count++] = pdn_kind_of(piece);
	return count;
}

static struct pdn_figure figure_of(const struct pdn_variant *variant, enum pdn_side side,
				   enum pdn_piece piece)
{
	const bool hunted =
		variant->piece_kinds & PDN_HUNTED_MAN && side == PDN_BLACK && piece == PDN_MAN;

	return (struct pdn_figure){.kind = hunted ? &hare : pdn_kind_of(piece), .side = side};
}

size_t pdn_variant_figures(const struct pdn_variant *variant,
			   struct pdn_figure figures[PDN_FIGURES_MAX])
{
	size_t count = 0;

	for (unsigned side = 0; side < 2; side++)
		for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
			if (pdn_has_piece(variant, piece))
				figures[count++] = figure_of(variant, side, piece);
	return count;
}

struct pdn_figure pdn_figure_at(const struct pdn_variant *variant,
				const struct pdn_position *position, unsigned point)
{
	return figure_of(variant,
			 pdn_bits_has(position->side[PDN_WHITE], point) ? PDN_WHITE : PDN_BLACK,
			 pdn_piece_at(position, point));
}

struct pdn_reserve pdn_reserve_of(const struct pdn_position *position, unsigned side)
{
	return (struct pdn_reserve){.kind = pdn_kind_of(PDN_MAN), .count = position->hand[side]};
}
