/*
 * A position and its legal moves as the models see them. Everything here follows from the
 * coordinates of the points, so that the rules may number points and list moves as they like.
 */
#ifndef PDN_PDZ_MODEL_VIEW_H
#define PDN_PDZ_MODEL_VIEW_H

#include "pdz/model/coder.h"
#include "pdz/model/rules.h"

enum {
	/* A place is the number of a point, counted along the rows from the lower left. */
	PDZ_NO_PLACE = PDZ_POINTS_MAX,
	PDZ_NEIGHBOURS = 16,
	/* What a place holds: zero, or 1 + side + 2 * piece. */
	PDZ_CONTENTS = 1 + 2 * PDZ_PIECES,
};

struct pdz_grid {
	struct pdn_variant variant;
	unsigned count;
	uint8_t point[PDZ_POINTS_MAX];
	uint8_t place[PDN_NO_POINT + 1];
	uint8_t neighbour[PDZ_POINTS_MAX][PDZ_NEIGHBOURS];
};

struct pdz_view {
	const struct pdz_grid *grid;
	struct pdn_position position;
	uint8_t content[PDZ_NO_PLACE + 1];
	/* A bit for each neighbour, three times over: White's, Black's, not a plain man. */
	uint64_t pattern[PDZ_NO_PLACE + 1];
	uint32_t hash; /* of the contents */
	unsigned pieces[2];
	unsigned count;	 /* of moves */
	uint64_t effort; /* a measure of the work that all positions so far have taken */
	uint64_t order[PDZ_CHOICES_MAX]; /* a move's three places, and its index in 16 bits */
	struct pdn_moves moves;
};

/* Fills in the rest from the variant. */
void pdz_grid_init(struct pdz_grid *grid);

unsigned pdz_content_at(const struct pdn_position *position, unsigned point);

/*
 * Shows a position, which has passed its family's check, in a view that was zeroed at first. The
 * grid is borrowed. Fails, and shows no moves, if they are too many or too hard to list.
 */
bool pdz_view_show(struct pdz_view *view, const struct pdz_grid *grid,
		   const struct pdn_position *position);

/* The moves in the order of the format. */
static inline const struct pdn_move *pdz_view_move(const struct pdz_view *view, unsigned index)
{
	return &view->moves.move[(uint16_t)view->order[index]];
}

/* How many more pieces the side to move has on the board. */
static inline int32_t pdz_view_lead(const struct pdz_view *view)
{
	const unsigned turn = view->position.turn;

	return (int32_t)view->pieces[turn] - (int32_t)view->pieces[pdn_opponent(turn)];
}

#endif
