/* The ways of turning, mirroring or folding a board that change nothing about the play. */
#ifndef PDN_RULES_SYMMETRY_H
#define PDN_RULES_SYMMETRY_H

#include "rules/variant.h"

/* The board of nine men's morris has 16. */
enum { PDN_SYMMETRIES_MAX = 32 };

struct pdn_symmetry {
	uint8_t image[PDN_POINTS_MAX];	     /* where each point goes */
	struct pdn_bits bit[PDN_POINTS_MAX]; /* the same as sets, which is quicker to use */
	bool swaps_colours;
};

struct pdn_symmetries {
	/* All that keep the colours. The first moves no point. */
	unsigned count;
	struct pdn_symmetry at[PDN_SYMMETRIES_MAX];
	/* One that swaps the colours, or all zeros if there is none. */
	struct pdn_symmetry reversal;
};

/* Only the symmetry that moves no point. */
void pdn_no_symmetries(struct pdn_symmetries *symmetries);

/* A board with too many, or on which the search takes too long, is given pdn_no_symmetries. */
void pdn_find_symmetries(const struct pdn_variant *variant, struct pdn_symmetries *symmetries);

static inline struct pdn_bits pdn_image_of(const struct pdn_symmetry *symmetry,
					   struct pdn_bits points)
{
	struct pdn_bits image = {0, 0};

	for (uint64_t rest = points.low; rest != 0; rest &= rest - 1)
		image = pdn_bits_or(image, symmetry->bit[__builtin_ctzll(rest)]);
	for (uint64_t rest = points.high; rest != 0; rest &= rest - 1)
		image = pdn_bits_or(image, symmetry->bit[64 + __builtin_ctzll(rest)]);
	return image;
}

/* Whether a symmetry takes each side's set to that of the side whose place it takes. */
static inline bool pdn_keeps_sets(const struct pdn_symmetry *symmetry, struct pdn_bits white,
				  struct pdn_bits black)
{
	const bool swaps = symmetry->swaps_colours;

	return pdn_bits_equal(pdn_image_of(symmetry, white), swaps ? black : white) &&
	       pdn_bits_equal(pdn_image_of(symmetry, black), swaps ? white : black);
}

/* The position must have no streak. */
void pdn_apply_symmetry(const struct pdn_symmetry *symmetry, struct pdn_position *position);

#endif
