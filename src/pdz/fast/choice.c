/*
 * Codes the move that was played among the legal ones. Two learned weights give each move its share
 * of the range: one for the pieces near its target, and one for the whole position. The board is
 * folded into one 64-bit word, so that a rotation and a mask give the neighbourhood of any point.
 * Section 11.6 of formats/pdz.txt defines this.
 */
#include "pdz/fast/choice.h"

#include <stdlib.h>

enum {
	LANES = 8,	   /* numbers in a vector */
	BATCH = 2 * LANES, /* moves that are compared at once */
	COMPARED_MAX = 64, /* above this, sorting is quicker than comparing all with all */
	SHARE_MAX = 4000,
	SCORE_SHIFT = 6,
	HEADROOM = 128, /* the steps by which a share can grow from its start */
	RATE = 512,
	OPENING_PACE = 3,
};

typedef int16_t lanes __attribute__((vector_size(2 * LANES)));
typedef uint16_t sums __attribute__((vector_size(2 * LANES)));

void pdz_chooser_init(struct pdz_chooser *chooser)
{
	uint32_t share = SHARE_MAX << 16;

	for (unsigned i = PDZ_FAST_SHARES; i-- > 0;) {
		chooser->share_of[i] = (uint16_t)(share >> 16);
		if (i <= PDZ_FAST_SHARES / 2 + HEADROOM)
			share -= share >> 5;
	}
}

static uint64_t cell_bit(int cell)
{
	return UINT64_C(1) << ((unsigned)cell & 63);
}

static uint64_t both_ways(int offset)
{
	return cell_bit(offset) | cell_bit(-offset);
}

static void lay_ring(struct pdz_ring *ring, const struct pdz_grid *grid)
{
	const struct pdn_board *const board = &grid->variant.board;
	const int row = board->width | 1;
	unsigned colours = 0;

	for (unsigned place = 0; place < grid->count; place++)
		colours |= 1U << (board->x[grid->point[place]] + board->y[grid->point[place]]) % 2;

	const int step = colours == 3 ? 1 : 2;

	for (unsigned place = 0; place < grid->count; place++) {
		const unsigned point = grid->point[place];

		ring->cell[point] =
			(uint8_t)((board->y[point] * row + board->x[point]) / step % 64);
	}
	ring->near = both_ways((row - 1) / step) | both_ways((row + 1) / step) | both_ways(1) |
		     both_ways(row);
}

/* Brings the cells up to date, by the few pieces that have come or gone. */
static void follow(struct pdz_chooser *chooser, const struct pdz_view *view)
{
	if (chooser->grid != view->grid) {
		chooser->grid = view->grid;
		lay_ring(&chooser->ring, view->grid);
		memset(chooser->pieces, 0, sizeof chooser->pieces);
		memset(chooser->cells, 0, sizeof chooser->cells);
	}
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_bits now = view->position.side[side];
		struct pdn_bits changed = {now.low ^ chooser->pieces[side].low,
					   now.high ^ chooser->pieces[side].high};

		while (pdn_bits_any(changed))
			chooser->cells[side] ^=
				cell_bit(chooser->ring.cell[pdn_bits_pop(&changed)]);
		chooser->pieces[side] = now;
	}
}

static uint64_t turn_to(uint64_t cells, unsigned cell)
{
	return cells >> (cell & 63) | cells << (-cell & 63);
}

static uint32_t pick(uint64_t key)
{
	return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - PDZ_FAST_WEIGHT_BITS));
}

/* Gives each move its features and its share, and returns the sum, which is at most 65536. */
static uint32_t weigh(struct pdz_chooser *restrict chooser, const struct pdz_view *restrict view)
{
	const uint8_t *const place = view->grid->place;
	const uint64_t white = chooser->cells[PDN_WHITE];
	const uint64_t black = chooser->cells[PDN_BLACK];
	const uint32_t page = pick(white * UINT64_C(0xD6E8FEB86659FD93) + turn_to(black, 32));
	const uint16_t *const share_of = chooser->share_of + PDZ_FAST_SHARES / 2;
	const size_t count = view->count;
	const unsigned crowd = pdz_digits((view->count - 1) / BATCH);
	uint32_t sum = 0;
	size_t i = 0;

	do {
		const struct pdn_move *const move = &view->moves.move[i];
		const unsigned to = chooser->ring.cell[move->to];
		const uint32_t ends = (uint32_t)place[move->from] << 7 | place[move->to];
		const uint64_t around = (turn_to(white, to) & chooser->ring.near) * 0x2F0B4C47 +
					(turn_to(black, to) & chooser->ring.near);
		const uint32_t local = pick(around + ((uint64_t)ends << 24));
		const uint32_t opening = page ^ ends;
		const int32_t score = chooser->weight[local] + chooser->weight[opening];
		const uint32_t share = (share_of[score >> SCORE_SHIFT] >> crowd) + 1U;

		chooser->feature[i][0] = local;
		chooser->feature[i][1] = opening;
		chooser->ends[i] = (int16_t)ends;
		chooser->share[i] = (uint16_t)share;
		sum += share;
	} while (++i < count);
	return sum;
}

/* Fills in below for a batch of moves, without sorting. Fails if one shares its ends. */
static bool stack_batch(struct pdz_chooser *chooser, size_t first, size_t count)
{
	lanes low;
	lanes high;
	sums below_low = {0};
	sums below_high = {0};
	lanes same_low = {0};
	lanes same_high = {0};
	uint64_t shared[2];

	memcpy(&low, chooser->ends + first, sizeof low);
	memcpy(&high, chooser->ends + first + LANES, sizeof high);
	for (size_t i = 0; i < count; i++) {
		below_low += (sums)(low > chooser->ends[i]) & chooser->share[i];
		below_high += (sums)(high > chooser->ends[i]) & chooser->share[i];
		same_low -= low == chooser->ends[i];
		same_high -= high == chooser->ends[i];
	}
	memcpy(chooser->below + first, &below_low, sizeof below_low);
	memcpy(chooser->below + first + LANES, &below_high, sizeof below_high);
	same_low = (same_low | same_high) > 1;
	memcpy(shared, &same_low, sizeof shared);
	return (shared[0] | shared[1]) == 0;
}

static int compare_ranked(const void *first, const void *second)
{
	const struct pdz_ranked_move *const a = first;
	const struct pdz_ranked_move *const b = second;
	const unsigned half = a->taken[0] == b->taken[0];

	if (a->stops != b->stops)
		return a->stops < b->stops ? -1 : 1;
	return (a->taken[half] > b->taken[half]) - (a->taken[half] < b->taken[half]);
}

static void stack_by_sorting(struct pdz_chooser *chooser, const struct pdz_view *view)
{
	const uint8_t *const place = view->grid->place;
	uint32_t sum = 0;

	for (unsigned i = 0; i < view->count; i++) {
		const struct pdn_move *const move = &view->moves.move[i];
		struct pdz_ranked_move *const ranked = &chooser->ranked[i];

		*ranked = (struct pdz_ranked_move){
			(uint32_t)chooser->ends[i] << 8 | place[move->via], i, {0, 0}};
		for (struct pdn_bits rest = move->taken; pdn_bits_any(rest);) {
			const unsigned taken = place[pdn_bits_pop(&rest)];

			ranked->taken[taken / 64] |= UINT64_C(1) << (63 - taken % 64);
		}
	}
	qsort(chooser->ranked, view->count, sizeof *chooser->ranked, compare_ranked);
	for (unsigned i = 0; i < view->count; i++) {
		chooser->below[chooser->ranked[i].index] = (uint16_t)sum;
		sum += chooser->share[chooser->ranked[i].index];
	}
}

static void stack(struct pdz_chooser *chooser, const struct pdz_view *view)
{
	bool stacked = view->count <= COMPARED_MAX;

	/* The lanes behind the last move must equal none. */
	if (stacked)
		memset(chooser->ends + view->count, -1, BATCH * sizeof *chooser->ends);
	for (size_t first = 0; stacked && first < view->count; first += BATCH)
		stacked = stack_batch(chooser, first, view->count);
	if (!stacked)
		stack_by_sorting(chooser, view);
}

/* Sums wrap round, so that the order of the moves makes no difference. */
static void nudge(struct pdz_chooser *chooser, unsigned move, int32_t change)
{
	const uint32_t *const feature = chooser->feature[move];

	chooser->weight[feature[0]] = (int16_t)(chooser->weight[feature[0]] + change);
	chooser->weight[feature[1]] =
		(int16_t)(chooser->weight[feature[1]] + change * OPENING_PACE);
}

unsigned pdz_code_choice(struct pdz_chooser *chooser, struct pdz_range_coder *coder,
			 const struct pdz_view *view, unsigned played)
{
	follow(chooser, view);

	const unsigned count = view->count;
	const uint32_t sum = weigh(chooser, view);
	const uint64_t unit = coder->range / sum;
	const uint32_t scale = ((uint32_t)RATE << 16) / sum;
	const uint64_t target = pdz_range_encoding(coder) ? 0 : coder->value / unit;

	stack(chooser, view);
	if (target >= sum) {
		coder->broken = true;
		return 0;
	}

	const uint32_t point =
		pdz_range_encoding(coder) ? chooser->below[played] : (uint32_t)target;

	for (unsigned i = 0; i < count; i++) {
		played = point - chooser->below[i] < chooser->share[i] ? i : played;
		nudge(chooser, i, -(int32_t)((chooser->share[i] * scale + 0x8000) >> 16));
	}
	nudge(chooser, played, RATE);
	pdz_range_narrow(coder, unit * chooser->below[played], unit * chooser->share[played]);
	return played;
}
