#include "pdz/model/policy.h"

#include "pdz/model/table.h"

#include <stdlib.h>

enum {
	PLANE = (1 << PDN_NEIGHBOURS) - 1,
	WEIGHT_BITS_MAX = 19,
	PAGE_BITS_MAX = 20,
	SMALL_ERROR_BITS = 13,
};

/* What all the candidates in a position share. */
struct scene {
	const struct pdn_view *view;
	const struct pdn_story *story;
	const struct pdn_page *page;
	unsigned turn;
	uint32_t mood; /* the lead in pieces, and whether the last move took any */
	/* The two features that the page gives a move of each rank. */
	uint32_t often[PDN_REPLIES + 1];
	uint32_t lately[PDN_REPLIES + 1];
};

bool pdn_policy_init(struct pdn_policy *policy, size_t size)
{
	const unsigned bits = pdn_table_bits(size, 3, WEIGHT_BITS_MAX);

	policy->shift = 32 - bits;
	policy->weight = pdn_table_new(bits, sizeof *policy->weight);
	pdn_network_init(&policy->network);
	for (unsigned i = 0; i < PDN_WEAR_LEVELS; i++)
		policy->rate[i] = (uint16_t)(16 + 8192 / (i + 16));
	return policy->weight != NULL &&
	       pdn_openings_init(&policy->openings, pdn_table_bits(size, 0, PAGE_BITS_MAX));
}

void pdn_policy_free(struct pdn_policy *policy)
{
	free(policy->weight);
	pdn_openings_free(&policy->openings);
}

/* Black sees the board turned half a circle, with the colours exchanged. */
static inline unsigned own_place(const struct scene *scene, unsigned place)
{
	return scene->turn == PDN_WHITE || place == PDN_NO_PLACE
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

	const uint64_t swap = (pattern ^ pattern >> PDN_NEIGHBOURS) & PLANE;

	return pattern ^ swap ^ swap << PDN_NEIGHBOURS;
}

static inline uint64_t nearest(uint64_t pattern, unsigned count)
{
	const uint64_t mask = (UINT64_C(1) << count) - 1;

	return pattern & (mask | mask << PDN_NEIGHBOURS | mask << 2 * PDN_NEIGHBOURS);
}

static inline uint32_t slot(const struct pdn_policy *policy, unsigned feature, uint64_t subject,
			    uint64_t detail)
{
	const uint64_t key = (subject * 8 + feature) * UINT64_C(0xD6E8FEB86659FD93) + detail;

	return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) >> policy->shift;
}

/* Two steps for each doubling. */
static inline unsigned scale(unsigned n)
{
	return n < 4 ? n : 2 * pdn_digits(n) - 2 + (n >> (pdn_digits(n) - 2) & 1);
}

static void consult_page(const struct pdn_policy *policy, struct scene *scene)
{
	const struct pdn_page *const page = scene->page;
	const struct pdn_story *const story = scene->story;
	const unsigned age = pdn_least(pdn_digits((uint16_t)(story->game - page->game)), 5);
	const uint32_t occasion = pdn_least(story->ply, 6) << 16 | (story->pairing & 0xFFFF);
	unsigned total = 0;

	for (unsigned rank = 0; rank < PDN_REPLIES; rank++)
		total += page->times[rank];
	for (unsigned rank = 0; rank <= PDN_REPLIES; rank++) {
		const unsigned times = rank < PDN_REPLIES ? page->times[rank] : 0;

		scene->often[rank] = slot(policy, 0, scale(times), 2 * scale(total) + (rank == 0));
		scene->lately[rank] = slot(policy, 1, 8 * rank + age, occasion);
	}
}

/* The kind of piece that moves, and how many it takes. */
static inline uint32_t sort_of(const struct pdn_view *view, const struct pdn_move *move)
{
	const unsigned content = view->content[view->grid->place[move->from]];
	const unsigned taken = pdn_bits_any(move->taken) ? pdn_bits_count(move->taken) : 0;

	return (content > 0 ? (content - 1) / 2 : 0) | pdn_least(taken, 3) << 2;
}

static inline uint32_t first_taken(const struct scene *scene, struct pdn_bits taken)
{
	uint32_t first = PDN_NO_PLACE;

	while (pdn_bits_any(taken))
		first = pdn_least(first,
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

static void describe(struct pdn_policy *policy, const struct scene *scene, unsigned index)
{
	const struct pdn_view *const view = scene->view;
	const struct pdn_move *const move = pdn_view_move(view, index);
	const struct pdn_trace own = scene->story->trace[1];
	const unsigned from = view->grid->place[move->from];
	const unsigned to = view->grid->place[move->to];
	const uint32_t sort = sort_of(view, move);
	const uint32_t name = sort | own_place(scene, from) << 4 | own_place(scene, to) << 12 |
			      first_taken(scene, move->taken) << 20;
	const uint32_t way = sort | stride_of(scene, move) << 4;
	const uint32_t mood = (from == own.to) + 2U * (to == own.from) + 4 * scene->mood;
	const uint64_t here = from == PDN_NO_PLACE ? 0 : own_pattern(scene, from);
	const uint64_t there = own_pattern(scene, to);
	const unsigned rank = pdn_page_rank(scene->page, index);
	struct pdn_candidate *const candidate = &policy->candidate[index];
	uint32_t *const feature = candidate->feature;

	candidate->output = pdn_fold(name, 0) >> (32 - PDN_OUTPUT_BITS);
	feature[0] = scene->often[rank];
	feature[1] = scene->lately[rank];
	feature[2] = slot(policy, 2, way, nearest(there, 12));
	feature[3] = slot(policy, 3, way, nearest(here, 12));
	feature[4] = slot(policy, 4, way, nearest(there, 4) | nearest(here, 4) << 4);
	feature[5] = slot(policy, 5, way, nearest(there, 4) | mood << 4);
	feature[6] = slot(policy, 6, name, there);
#pragma GCC unroll 8
	for (unsigned i = 2; i < PDN_FEATURES; i++)
		__builtin_prefetch(&policy->weight[feature[i]]);
}

static void run_network(struct pdn_network *network, const struct scene *scene)
{
	const struct pdn_view *const view = scene->view;

	for (struct pdn_bits rest = pdn_occupied(&view->position); pdn_bits_any(rest);) {
		const unsigned place = view->grid->place[pdn_bits_pop(&rest)];

		pdn_network_feed(network, (view->content[place] - 1U) ^ scene->turn,
				 own_place(scene, place));
	}
	pdn_network_feed(network, PDN_INPUT_TURN, scene->turn);
	for (unsigned i = 0; i < 2; i++)
		pdn_network_feed(network, PDN_INPUT_TRACE + i,
				 own_place(scene, scene->story->trace[i].to));
	pdn_network_run(network);
}

/* Turns scores into shares, and returns their sum. */
static uint32_t share_out(struct pdn_policy *policy, const struct pdn_mixer *mixer, unsigned count)
{
	int32_t best = INT32_MIN;
	uint32_t sum = 0;

	for (unsigned i = 0; i < count; i++) {
		struct pdn_candidate *const candidate = &policy->candidate[i];
		int32_t score = pdn_network_score(&policy->network, candidate->output);

#pragma GCC unroll 8
		for (unsigned j = 0; j < PDN_FEATURES; j++)
			score += policy->weight[candidate->feature[j]].value;
		candidate->score = score;
		best = score > best ? score : best;
	}
	for (unsigned i = 0; i < count; i++) {
		struct pdn_candidate *const candidate = &policy->candidate[i];
		const uint32_t lag = (uint32_t)(best - candidate->score) >> 3;

		candidate->share = (mixer->power[pdn_least(lag, PDN_LOGIT_MAX)] >> 15) + 1;
		sum += candidate->share;
	}
	return sum;
}

static inline uint32_t chance_of(uint32_t share, uint32_t sum)
{
	return share * (PDN_CERTAIN - 1) / sum;
}

static unsigned code_index(const struct pdn_policy *policy, struct pdn_coder *coder, unsigned count,
			   uint32_t sum, unsigned index)
{
	unsigned i = 0;

	for (; i + 1 < count; i++) {
		const uint32_t share = policy->candidate[i].share;
		const uint32_t chance = chance_of(share, sum);

		if (pdn_code_bit(coder, chance + (chance == 0), i == index))
			break;
		sum -= share;
	}
	return i;
}

/* Most errors are small. To save time, such a one is by chance dropped or else rounded up. */
static void correct(struct pdn_policy *policy, const struct pdn_candidate *candidate, int32_t error)
{
	policy->dice = policy->dice * 1664525U + 1013904223U;
	if (abs(error) <= (int32_t)(policy->dice >> (32 - SMALL_ERROR_BITS)))
		return;

	const int32_t size = pdn_clamp(abs(error), 1 << SMALL_ERROR_BITS, PDN_CERTAIN);
	const int32_t dither = (int32_t)(policy->dice >> 4 & 0xFFFF);
	const uint32_t wear = (uint32_t)size >> 10;

	error = error < 0 ? -size : size;
	pdn_network_correct(&policy->network, candidate->output, error);
#pragma GCC unroll 8
	for (unsigned i = 0; i < PDN_FEATURES; i++) {
		struct pdn_weight *const weight = &policy->weight[candidate->feature[i]];
		const int32_t step = (error * policy->rate[weight->wear >> 6] + dither) >> 16;

		weight->value = (int16_t)(weight->value + step);
		weight->wear = (uint16_t)pdn_least(weight->wear + wear, UINT16_MAX);
	}
}

static void learn(struct pdn_policy *policy, unsigned count, uint32_t sum, unsigned index)
{
	for (unsigned i = 0; i < count; i++) {
		const struct pdn_candidate *const candidate = &policy->candidate[i];

		correct(policy, candidate,
			(i == index ? PDN_CERTAIN - 1 : 0) -
				(int32_t)chance_of(candidate->share, sum));
	}
	pdn_network_settle(&policy->network);
}

unsigned pdn_code_move(struct pdn_policy *policy, struct pdn_mixer *mixer,
		       const struct pdn_view *view, const struct pdn_story *story, unsigned index)
{
	if (view->count == 1)
		return 0;

	struct pdn_page *const page = pdn_openings_find(&policy->openings, view);
	const uint32_t lead = (uint32_t)pdn_clamp(pdn_view_lead(view) + 2, 0, 4);
	struct scene scene = {.view = view,
			      .story = story,
			      .page = page,
			      .turn = view->position.turn,
			      .mood = lead + 8U * story->trace[0].captured};

	consult_page(policy, &scene);
	for (unsigned i = 0; i < view->count; i++)
		describe(policy, &scene, i);
	run_network(&policy->network, &scene);

	const uint32_t sum = share_out(policy, mixer, view->count);

	index = code_index(policy, &mixer->coder, view->count, sum, index);
	learn(policy, view->count, sum, index);
	pdn_page_note(page, index, story->game);
	return index;
}
