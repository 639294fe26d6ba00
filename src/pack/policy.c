#include "pack/policy.h"

#include <stdlib.h>

enum { PLANE = (1 << PDN_NEIGHBOURS) - 1 };

/* What all the candidates in a position share. */
struct scene {
	const struct pdn_view *view;
	const struct pdn_story *story;
	struct pdn_page *page;
	unsigned turn;
	uint32_t total;
	uint32_t age;
};

bool pdn_policy_init(struct pdn_policy *policy, unsigned bits)
{
	policy->shift = 32 - bits;
	policy->weight = calloc((size_t)1 << bits, sizeof *policy->weight);
	policy->book = calloc((size_t)1 << bits, sizeof *policy->book);
	policy->visits = calloc((size_t)4 << bits, 1);
	for (unsigned i = 0; i < PDN_COUNT(policy->rate); i++)
		policy->rate[i] = (uint16_t)(20 + 400 * 16 / (i + 16));
	return policy->weight != NULL && policy->book != NULL && policy->visits != NULL;
}

void pdn_policy_free(struct pdn_policy *policy)
{
	free(policy->weight);
	free(policy->book);
	free(policy->visits);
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
	const uint64_t even = UINT64_C(0x555555555555555);
	uint64_t pattern = place == PDN_NO_PLACE ? 0 : scene->view->pattern[place];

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

static inline uint32_t slot(const struct pdn_policy *policy, unsigned feature, uint64_t a,
			    uint64_t b)
{
	if (0 >> feature & 1)
		return 0;
	return (uint32_t)(((a + feature) * UINT64_C(0xD6E8FEB86659FD93) + b) *
				  UINT64_C(0x9E3779B97F4A7C15) >>
			  32) >>
	       policy->shift;
}

static inline unsigned scale(unsigned n)
{
	return n < 4 ? n : 2 * pdn_digits(n) - 2 + (n >> (pdn_digits(n) - 2) & 1);
}

static void describe(struct pdn_policy *policy, const struct scene *scene, unsigned index)
{
	const struct pdn_view *const view = scene->view;
	const struct pdn_story *const story = scene->story;
	const struct pdn_grid *const grid = view->grid;
	const struct pdn_board *const board = &grid->variant.board;
	const struct pdn_move *const move = pdn_view_move(view, index);
	struct pdn_candidate *const candidate = &policy->candidate[index];
	uint32_t *const feature = candidate->feature;
	const unsigned from = grid->place[move->from];
	const unsigned to = grid->place[move->to];
	const unsigned content = from == PDN_NO_PLACE ? 1 + scene->turn : view->content[from];
	const unsigned origin = from == PDN_NO_PLACE ? move->to : move->from;
	const int sign = scene->turn == PDN_WHITE ? 1 : -1;
	uint32_t child =
		view->hash ^ pdn_content_hash(from, content) ^ pdn_content_hash(to, content);
	unsigned taken = 0, first = PDN_NO_PLACE;

	for (struct pdn_bits rest = move->taken; pdn_bits_any(rest); taken++) {
		const unsigned place = grid->place[pdn_bits_pop(&rest)];

		child ^= pdn_content_hash(place, view->content[place]);
		first = pdn_least(first, own_place(scene, place));
	}

	const uint32_t sort = (content - 1) / 2 | pdn_least(taken, 3) << 2;
	const uint32_t name =
		sort | own_place(scene, from) << 4 | own_place(scene, to) << 12 | first << 20;
	const uint32_t way = sort |
			     (uint32_t)(sign * (board->x[move->to] - board->x[origin]) + 16) << 4 |
			     (uint32_t)(sign * (board->y[move->to] - board->y[origin]) + 16) << 9;
	const uint64_t m = (uint64_t)name << 8, d = (uint64_t)way << 8;
	const uint64_t there = own_pattern(scene, to), here = own_pattern(scene, from);
	unsigned rank = 0;

	while (rank < PDN_REPLIES && scene->page->move[rank] != (uint8_t)(index + 1))
		rank++;

	const unsigned times = rank < PDN_REPLIES ? scene->page->times[rank] : 0;
	const int lead = (int)view->pieces[scene->turn] - (int)view->pieces[!scene->turn];

	candidate->child = pdn_fold(child, scene->turn) >> (policy->shift - 2);
	candidate->output = pdn_fold(name, 0) >> (32 - PDN_OUTPUT_BITS);
	feature[0] = slot(policy, 0, m, nearest(there, 4));
	feature[1] = slot(policy, 1, m, nearest(there, 12));
	feature[2] = slot(policy, 2, m, nearest(here, 12));
	feature[3] = slot(policy, 3, d, nearest(there, 12));
	feature[4] = slot(policy, 4, d, nearest(here, 12));
	feature[5] = slot(policy, 5, m, story->move[0] << 1 | scene->turn);
	feature[6] = slot(policy, 6, m, story->move[1] << 1 | scene->turn);
	feature[7] = slot(policy, 7, m, (view->pieces[0] + view->pieces[1]) / 2);
	feature[8] = slot(policy, 8, scale(times) << 8, scale(scene->total) << 1 | (rank == 0));
	feature[9] = slot(policy, 9, (rank << 4 | scene->age) << 8,
			  pdn_least(story->ply, 6) << 16 | (story->pairing & 0xFFFF));
	feature[10] = slot(policy, 10, m, there);
	feature[11] = slot(policy, 11, d, nearest(there, 4) | nearest(here, 4) << 4);
	feature[12] = slot(policy, 12, d,
			   nearest(there, 4) | (uint64_t)((from == (story->move[1] & 255)) |
							  (to == (story->move[1] >> 8 & 255)) << 1 |
							  (unsigned)pdn_clamp(lead + 2, 0, 4) << 2 |
							  (story->move[0] >> 16) << 5)
						       << 4);
	feature[13] = slot(policy, 13, scale(policy->visits[candidate->child]) << 8,
			   scale(scene->total) << 2 | pdn_least(times, 2));
	feature[14] = slot(policy, 14, m, (uint64_t)view->hash << 1 | scene->turn);
	feature[15] = slot(policy, 15, m, nearest(there, 8) | nearest(here, 8) << 8);
	for (unsigned i = 0; i < PDN_FEATURES; i++)
		__builtin_prefetch(&policy->weight[feature[i]]);
}

static void feed_network(struct pdn_network *network, const struct scene *scene)
{
	const struct pdn_view *const view = scene->view;
	const unsigned extra = PDN_POINTS_MAX * PDN_CONTENTS;

	for (struct pdn_bits rest = pdn_occupied(&view->position); pdn_bits_any(rest);) {
		const unsigned place = view->grid->place[pdn_bits_pop(&rest)];

		pdn_network_feed(network,
				 ((view->content[place] - 1U) ^ scene->turn) * PDN_POINTS_MAX +
					 own_place(scene, place));
	}
	pdn_network_feed(network, extra + scene->turn);
	if (1)
		pdn_network_feed(network,
				 extra + 128 + own_place(scene, scene->story->move[0] & 127) % 128);
	if (1)
		pdn_network_feed(network,
				 extra + 256 + own_place(scene, scene->story->move[1] & 127) % 128);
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

		policy->weight[0].value = 0;
		for (unsigned j = 0; j < PDN_FEATURES; j++)
			score += policy->weight[candidate->feature[j]].value;
		candidate->score = score;
		best = score > best ? score : best;
	}
	for (unsigned i = 0; i < count; i++) {
		struct pdn_candidate *const candidate = &policy->candidate[i];

		candidate->share = (mixer->power[pdn_least((uint32_t)(best - candidate->score) >> 3,
							   PDN_LOGIT_MAX)] >>
				    15) +
				   1;
		sum += candidate->share;
	}
	return sum;
}

static unsigned code_index(const struct pdn_policy *policy, struct pdn_coder *coder, unsigned count,
			   uint32_t sum, unsigned index)
{
	unsigned i = 0;

	for (; i + 1 < count; i++) {
		const uint32_t share = policy->candidate[i].share;
		const uint32_t chance = share * (PDN_CERTAIN - 1) / sum;
		const bool bit = pdn_code_bit(coder, chance + (chance == 0), i == index);

		if (bit)
			break;
		sum -= share;
	}
	return i;
}

static void learn(struct pdn_policy *policy, unsigned count, uint32_t sum, unsigned index)
{
	for (unsigned i = 0; i < count; i++) {
		const struct pdn_candidate *const candidate = &policy->candidate[i];
		int32_t error = (i == index ? PDN_CERTAIN - 1 : 0) -
				(int32_t)(candidate->share * (PDN_CERTAIN - 1) / sum);

		policy->dice = policy->dice * 1664525U + 1013904223U;
		if (abs(error) <= (int32_t)(policy->dice >> (32 - 12)))
			continue;
		if (abs(error) < 1 << 12)
			error = error < 0 ? -(1 << 12) : 1 << 12;
		const int32_t dither = (int32_t)(policy->dice >> 4 & 0xFFFF);

		const uint32_t wear = (uint32_t)(abs(error) + 512) >> 10;

		pdn_network_correct(&policy->network, candidate->output, error);
		for (unsigned j = 0; j < PDN_FEATURES; j++) {
			struct pdn_weight *const weight = &policy->weight[candidate->feature[j]];

			weight->value =
				(int16_t)(weight->value +
					  ((error * policy->rate[weight->wear >> 6] + dither) >>
					   16));
			weight->wear = (uint16_t)pdn_least(weight->wear + wear, UINT16_MAX);
		}
	}
	pdn_network_settle(&policy->network);
}

static void note_reply(struct pdn_page *page, uint8_t move)
{
	unsigned rank = 0;

	while (rank + 1 < PDN_REPLIES && page->move[rank] != move)
		rank++;

	const unsigned times = page->move[rank] == move ? page->times[rank] + 1U : 1;

	for (; rank > 0; rank--) {
		page->move[rank] = page->move[rank - 1];
		page->times[rank] = page->times[rank - 1];
	}
	page->move[0] = move;
	page->times[0] = (uint8_t)times;
	for (unsigned i = 0; times == UINT8_MAX && i < PDN_REPLIES; i++)
		page->times[i] = (uint8_t)((page->times[i] + 1) / 2);
}

unsigned pdn_code_move(struct pdn_policy *policy, struct pdn_mixer *mixer,
		       const struct pdn_view *view, const struct pdn_story *story, unsigned index)
{
	if (view->count == 1)
		return 0;

	const uint32_t key = pdn_fold(view->hash, view->position.turn);
	struct scene scene = {view, story, &policy->book[key >> policy->shift], view->position.turn,
			      0,    0};

	__builtin_prefetch(scene.page);
	feed_network(&policy->network, &scene);
	if (scene.page->check != (uint16_t)view->hash)
		*scene.page = (struct pdn_page){.check = (uint16_t)view->hash};
	for (unsigned i = 0; i < PDN_REPLIES; i++)
		scene.total += scene.page->times[i];
	scene.age = pdn_least(pdn_digits((uint16_t)(story->game - scene.page->game)), 5);
	for (unsigned i = 0; i < view->count; i++)
		describe(policy, &scene, i);

	const uint32_t sum = share_out(policy, mixer, view->count);

	index = code_index(policy, &mixer->coder, view->count, sum, index);
	learn(policy, view->count, sum, index);
	note_reply(scene.page, (uint8_t)(index + 1));
	scene.page->game = (uint16_t)story->game;

	uint8_t *const visits = &policy->visits[policy->candidate[index].child];

	*visits = (uint8_t)(*visits + (*visits < UINT8_MAX));
	return index;
}
