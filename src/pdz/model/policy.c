/*
 * Codes the move that was played among the legal ones. Each move gets a score from the replies to
 * this position in earlier games, from the patterns of pieces round it, and from a small network.
 * The scores become probabilities, so a likely move costs a fraction of a bit. All three learn from
 * the block itself, since an archive carries no trained data. Section 8 of formats/pdz.txt defines
 * this.
 */
#include "pdz/model/policy.h"

#include "pdz/model/hash_table.h"

#include <stdlib.h>

enum {
	PLANE = (1 << PDZ_NEIGHBOURS) - 1,
	WEIGHT_BITS_MAX = 19,
	BOOK_BITS_MAX = 20,
	SMALL_ERROR_BITS = 13,
};

/* What all the candidates in a position share. */
struct scene {
	const struct pdz_view *view;
	const struct pdz_move_history *history;
	const struct pdz_book_entry *entry;
	unsigned turn;
	uint32_t mood; /* the lead in pieces, and whether the last move took any */
	/* The two features that the page gives a move of each rank. */
	uint32_t often[PDZ_REPLIES + 1];
	uint32_t lately[PDZ_REPLIES + 1];
};

bool pdz_policy_init(struct pdz_policy *policy, size_t size)
{
	const unsigned bits = pdz_hash_table_bits(size, 3, WEIGHT_BITS_MAX);

	policy->shift = 32 - bits;
	policy->weight = pdz_hash_table_new(bits, sizeof *policy->weight);
	pdz_network_init(&policy->network);
	for (unsigned i = 0; i < PDZ_WEAR_LEVELS; i++)
		policy->rate[i] = (uint16_t)(16 + 8192 / (i + 16));
	return policy->weight != NULL &&
	       pdz_openings_init(&policy->openings, pdz_hash_table_bits(size, 0, BOOK_BITS_MAX));
}

void pdz_policy_free(struct pdz_policy *policy)
{
	free(policy->weight);
	pdz_openings_free(&policy->openings);
}

/* Black sees the board turned half a circle, with the colours exchanged. */
static inline unsigned own_place(const struct scene *scene, unsigned place)
{
	return scene->turn == PDN_WHITE || place == PDZ_NO_PLACE
		       ? place
		       : scene->view->grid->count - 1 - place;
}

static inline uint64_t own_pattern(const struct scene *scene, unsigned place)
{
	const uint64_t even = UINT64_C(0x555555555555);
	uint64_t pattern = scene->view->pattern[place];

	if (scene->turn == PDN_WHITE)
		return pattern;
	pattern = (pattern & even) << 1 | (pattern >> 1 & even);

	const uint64_t swap = (pattern ^ pattern >> PDZ_NEIGHBOURS) & PLANE;

	return pattern ^ swap ^ swap << PDZ_NEIGHBOURS;
}

static inline uint64_t nearest(uint64_t pattern, unsigned count)
{
	const uint64_t mask = (UINT64_C(1) << count) - 1;

	return pattern & (mask | mask << PDZ_NEIGHBOURS | mask << 2 * PDZ_NEIGHBOURS);
}

static inline uint32_t slot(const struct pdz_policy *policy, unsigned feature, uint64_t subject,
			    uint64_t detail)
{
	const uint64_t key = (subject * 8 + feature) * UINT64_C(0xD6E8FEB86659FD93) + detail;

	return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) >> policy->shift;
}

/* Two steps for each doubling. */
static inline unsigned scale(unsigned n)
{
	return n < 4 ? n : 2 * pdz_digits(n) - 2 + (n >> (pdz_digits(n) - 2) & 1);
}

static void consult_book(const struct pdz_policy *policy, struct scene *scene)
{
	const struct pdz_book_entry *const entry = scene->entry;
	const struct pdz_move_history *const history = scene->history;
	const unsigned age = pdz_least(pdz_digits((uint16_t)(history->game - entry->game)), 5);
	const uint32_t header = pdz_least(history->ply, 6) << 16 | (history->pairing & 0xFFFF);
	unsigned total = 0;

	for (unsigned rank = 0; rank < PDZ_REPLIES; rank++)
		total += entry->times[rank];
	for (unsigned rank = 0; rank <= PDZ_REPLIES; rank++) {
		const unsigned times = rank < PDZ_REPLIES ? entry->times[rank] : 0;

		scene->often[rank] = slot(policy, 0, scale(times), 2 * scale(total) + (rank == 0));
		scene->lately[rank] = slot(policy, 1, 8 * rank + age, header);
	}
}

/* The kind of piece that moves, and how many it takes. */
static inline uint32_t sort_of(const struct pdz_view *view, const struct pdn_move *move)
{
	const unsigned content = view->content[view->grid->place[move->from]];
	const unsigned taken = pdn_bits_any(move->taken) ? pdn_bits_count(move->taken) : 0;

	return (content > 0 ? (content - 1) / 2 : 0) | pdz_least(taken, 3) << 2;
}

static inline uint32_t first_taken(const struct scene *scene, struct pdn_bits taken)
{
	uint32_t first = PDZ_NO_PLACE;

	while (pdn_bits_any(taken))
		first = pdz_least(first,
				  own_place(scene, scene->view->grid->place[pdn_bits_pop(&taken)]));
	return first;
}

/* How far a move goes across and forward, five bits each. */
static inline uint32_t stride_of(const struct scene *scene, const struct pdn_move *move)
{
	const struct pdn_board *const board = &scene->view->grid->variant.board;
	const unsigned from = move->from == PDN_NO_POINT ? move->to : move->from;
	const int stride =
		board->x[move->to] - board->x[from] + 32 * (board->y[move->to] - board->y[from]);

	return (uint32_t)(16 + 32 * 16 + (scene->turn == PDN_WHITE ? stride : -stride));
}

static void describe(struct pdz_policy *policy, const struct scene *scene, unsigned index)
{
	const struct pdz_view *const view = scene->view;
	const struct pdn_move *const move = pdz_view_move(view, index);
	const struct pdz_trace own = scene->history->trace[1];
	const unsigned from = view->grid->place[move->from];
	const unsigned to = view->grid->place[move->to];
	const uint32_t sort = sort_of(view, move);
	const uint32_t name = sort | own_place(scene, from) << 4 | own_place(scene, to) << 12 |
			      first_taken(scene, move->taken) << 20;
	const uint32_t way = sort | stride_of(scene, move) << 4;
	const uint32_t mood = (from == own.to) + 2U * (to == own.from) + 4 * scene->mood;
	const uint64_t here = from == PDZ_NO_PLACE ? 0 : own_pattern(scene, from);
	const uint64_t there = own_pattern(scene, to);
	const unsigned rank = pdz_book_rank(scene->entry, index);
	struct pdz_candidate *const candidate = &policy->candidate[index];
	uint32_t *const feature = candidate->feature;

	candidate->output = pdz_hash(name, 0) >> (32 - PDZ_OUTPUT_BITS);
	feature[0] = scene->often[rank];
	feature[1] = scene->lately[rank];
	feature[2] = slot(policy, 2, way, nearest(there, 12));
	feature[3] = slot(policy, 3, way, nearest(here, 12));
	feature[4] = slot(policy, 4, way, nearest(there, 4) | nearest(here, 4) << 4);
	feature[5] = slot(policy, 5, way, nearest(there, 4) | mood << 4);
	feature[6] = slot(policy, 6, name, there);
#pragma GCC unroll 8
	for (unsigned i = 2; i < PDZ_FEATURES; i++)
		__builtin_prefetch(&policy->weight[feature[i]]);
}

static void run_network(struct pdz_network *network, const struct scene *scene)
{
	const struct pdz_view *const view = scene->view;

	for (struct pdn_bits rest = pdn_occupied(&view->position); pdn_bits_any(rest);) {
		const unsigned place = view->grid->place[pdn_bits_pop(&rest)];

		pdz_network_feed(network, (view->content[place] - 1U) ^ scene->turn,
				 own_place(scene, place));
	}
	pdz_network_feed(network, PDZ_INPUT_TURN, scene->turn);
	for (unsigned i = 0; i < 2; i++)
		pdz_network_feed(network, PDZ_INPUT_TRACE + i,
				 own_place(scene, scene->history->trace[i].to));
	pdz_network_run(network);
}

/* Turns scores into shares, and returns their sum. */
static uint32_t share_out(struct pdz_policy *policy, const struct pdz_mixer *mixer, unsigned count)
{
	int32_t best = INT32_MIN;
	uint32_t sum = 0;

	for (unsigned i = 0; i < count; i++) {
		struct pdz_candidate *const candidate = &policy->candidate[i];
		int32_t score = pdz_network_score(&policy->network, candidate->output);

#pragma GCC unroll 8
		for (unsigned j = 0; j < PDZ_FEATURES; j++)
			score += policy->weight[candidate->feature[j]].value;
		candidate->score = score;
		best = score > best ? score : best;
	}
	for (unsigned i = 0; i < count; i++) {
		struct pdz_candidate *const candidate = &policy->candidate[i];
		const uint32_t lag = (uint32_t)(best - candidate->score) >> 3;

		candidate->share = (mixer->power[pdz_least(lag, PDZ_LOGIT_MAX)] >> 15) + 1;
		sum += candidate->share;
	}
	return sum;
}

static inline uint32_t chance_of(uint32_t share, uint32_t sum)
{
	return share * (PDZ_CERTAIN - 1) / sum;
}

static unsigned code_index(const struct pdz_policy *policy, struct pdz_coder *coder, unsigned count,
			   uint32_t sum, unsigned index)
{
	unsigned i = 0;

	for (; i + 1 < count; i++) {
		const uint32_t share = policy->candidate[i].share;
		const uint32_t chance = chance_of(share, sum);

		if (pdz_code_bit(coder, chance + (chance == 0), i == index))
			break;
		sum -= share;
	}
	return i;
}

/* Most errors are small. To save time, such a one is by chance dropped or else rounded up. */
static void correct(struct pdz_policy *policy, const struct pdz_candidate *candidate, int32_t error)
{
	policy->dice = policy->dice * 1664525U + 1013904223U;
	if (abs(error) <= (int32_t)(policy->dice >> (32 - SMALL_ERROR_BITS)))
		return;

	const int32_t size = pdz_clamp(abs(error), 1 << SMALL_ERROR_BITS, PDZ_CERTAIN);
	const int32_t dither = (int32_t)(policy->dice >> 4 & 0xFFFF);
	const uint32_t wear = (uint32_t)size >> 10;

	error = error < 0 ? -size : size;
	pdz_network_correct(&policy->network, candidate->output, error);
#pragma GCC unroll 8
	for (unsigned i = 0; i < PDZ_FEATURES; i++) {
		struct pdz_weight *const weight = &policy->weight[candidate->feature[i]];
		const int32_t step = (error * policy->rate[weight->wear >> 6] + dither) >> 16;

		weight->value = (int16_t)(weight->value + step);
		weight->wear = (uint16_t)pdz_least(weight->wear + wear, UINT16_MAX);
	}
}

static void learn(struct pdz_policy *policy, unsigned count, uint32_t sum, unsigned index)
{
	for (unsigned i = 0; i < count; i++) {
		const struct pdz_candidate *const candidate = &policy->candidate[i];

		correct(policy, candidate,
			(i == index ? PDZ_CERTAIN - 1 : 0) -
				(int32_t)chance_of(candidate->share, sum));
	}
	pdz_network_settle(&policy->network);
}

unsigned pdz_code_move(struct pdz_policy *policy, struct pdz_mixer *mixer,
		       const struct pdz_view *view, const struct pdz_move_history *history,
		       unsigned index)
{
	if (view->count == 1)
		return 0;

	struct pdz_book_entry *const entry = pdz_openings_find(&policy->openings, view);
	const uint32_t lead = (uint32_t)pdz_clamp(pdz_view_lead(view) + 2, 0, 4);
	struct scene scene = {.view = view,
			      .history = history,
			      .entry = entry,
			      .turn = view->position.turn,
			      .mood = lead + 8U * history->trace[0].captured};

	consult_book(policy, &scene);
	for (unsigned i = 0; i < view->count; i++)
		describe(policy, &scene, i);
	run_network(&policy->network, &scene);

	const uint32_t sum = share_out(policy, mixer, view->count);

	index = code_index(policy, &mixer->coder, view->count, sum, index);
	learn(policy, view->count, sum, index);
	pdz_book_note(entry, index, history->game);
	return index;
}
