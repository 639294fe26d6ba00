/* Codes which of the legal moves is played, as one symbol. */
#ifndef PDN_PDZ_FAST_CHOICE_H
#define PDN_PDZ_FAST_CHOICE_H

#include "pdz/fast/range.h"
#include "pdz/model/view.h"

/* Part of the format. */
enum { PDZ_FAST_FEATURES = 2, PDZ_FAST_WEIGHT_BITS = 17, PDZ_FAST_SHARES = 2048 };

/* A board folded into 64 cells, on which a turn of the bits brings any place to the middle. */
struct pdz_ring {
	uint8_t cell[PDN_NO_POINT + 1]; /* of each point */
	uint64_t near;			/* the cells round cell 0 */
};

/* A move, as it is sorted where its ends do not decide the order. */
struct pdz_ranked_move {
	uint32_t stops;
	uint32_t index;
	uint64_t taken[2]; /* the lowest place in the highest bit */
};

struct pdz_chooser {
	const struct pdz_grid *grid;
	struct pdz_ring ring;
	struct pdn_bits pieces[2]; /* that cells stands for */
	uint64_t cells[2];
	uint16_t share_of[PDZ_FAST_SHARES];
	int16_t weight[1 << PDZ_FAST_WEIGHT_BITS];
	/* For each move, in the order of the view. */
	int16_t ends[PDZ_CHOICES_MAX];
	uint16_t share[PDZ_CHOICES_MAX];
	uint16_t
		below[PDZ_CHOICES_MAX]; /* the shares of the moves that the format puts before it */
	uint32_t feature[PDZ_CHOICES_MAX][PDZ_FAST_FEATURES];
	struct pdz_ranked_move ranked[PDZ_CHOICES_MAX];
};

/* Prepares a zeroed chooser. */
void pdz_chooser_init(struct pdz_chooser *chooser);

/* Codes an index into the view's list, which has two moves or more, in any order. */
unsigned pdz_code_choice(struct pdz_chooser *chooser, struct pdz_range_coder *coder,
			 const struct pdz_view *view, unsigned played);

#endif
