/* What a position seems to be worth, without looking ahead. */
#ifndef PDN_SEARCH_ESTIMATE_H
#define PDN_SEARCH_ESTIMATE_H

#include "search/moment.h"

/* Made from a variant, which it borrows. */
struct pdn_weights {
	const struct pdn_variant *variant;
	int man;      /* negative where a side wins by losing everything */
	int handicap; /* White's lead at the start, where the sides are not alike */
	int16_t piece[2][PDN_PIECES][PDN_POINTS_MAX]; /* for White, by side, kind and point */
};

void pdn_weights_init(struct pdn_weights *weights, const struct pdn_variant *variant);

/* White's lead in pieces, by what they are and where they stand. */
int pdn_material(const struct pdn_weights *weights, const struct pdn_position *position);

/* What the move that led to the moment has added to pdn_material. */
int pdn_material_change(const struct pdn_weights *weights, const struct pdn_moment *moment);

/* The value for the side to move, from pdn_material and from how many moves each side has. */
int pdn_estimate(const struct pdn_weights *weights, const struct pdn_position *position,
		 int material, const size_t moves[2]);

#endif
