#include "pack/mixer.h"

#include <stdlib.h>

enum {
	ONE = 1 << 16,
	WEIGHT_MAX = 16 * ONE,
	USES_MAX = 1 << 16,
};

static void tabulate_logits(struct pdn_mixer *mixer)
{
	/* 2 to the power of 32 - 1 / 256. */
	const uint64_t ratio = 4283353945U;
	const uint64_t whole = UINT64_C(1) << 30;
	uint64_t power = whole;
	int32_t logit = -PDN_LOGIT_MAX;

	for (size_t i = 0; i <= PDN_LOGIT_MAX; i++) {
		const uint32_t chance = (uint32_t)(power * PDN_CERTAIN / (whole + power));

		mixer->power[i] = (uint32_t)power;
		mixer->squash[PDN_LOGIT_MAX - i] = (uint16_t)(chance + (chance == 0));
		mixer->squash[PDN_LOGIT_MAX + i] = (uint16_t)(PDN_CERTAIN - chance - (chance == 0));
		power = power * ratio >> 32;
	}
	for (size_t i = 0; i < PDN_COUNT(mixer->stretch); i++) {
		while (mixer->squash[PDN_LOGIT_MAX + logit] < 16 * i + 8)
			logit++;
		mixer->stretch[i] = (int16_t)logit;
	}
}

static void reset_blend(struct pdn_blend *blend)
{
	for (size_t i = 0; i < PDN_CONTEXTS_MAX; i++)
		for (size_t level = 0; level < PDN_TRUST_LEVELS; level++)
			blend->weight[i][level] = 80 * 256;
}

bool pdn_mixer_init(struct pdn_mixer *mixer, struct pdn_coder coder, unsigned bits)
{
	mixer->coder = coder;
	mixer->shift = 32 - bits;
	mixer->counter = calloc((size_t)1 << bits, sizeof *mixer->counter);
	tabulate_logits(mixer);
	for (unsigned seen = 0; seen <= UINT8_MAX; seen++) {
		mixer->step[seen] = (uint16_t)(2 * ONE / (2 * seen + 3));
		mixer->trust[seen] = (uint8_t)pdn_least(pdn_digits(seen), PDN_TRUST_LEVELS - 1);
	}
	for (size_t topic = 0; topic < PDN_TOPICS; topic++)
		for (size_t variety = 0; variety < PDN_TOPIC_CASES; variety++)
			reset_blend(&mixer->blend[topic][variety]);
	return mixer->counter != NULL;
}

void pdn_mixer_free(struct pdn_mixer *mixer)
{
	free(mixer->counter);
}

/* The counters of one nibble share a cache line. */
static inline struct pdn_counter *find_counter(struct pdn_mixer *mixer, uint32_t key, unsigned node)
{
	struct pdn_counter *const counter = &mixer->counter[key >> mixer->shift ^ node];
	const struct pdn_counter fresh = {PDN_CERTAIN / 2, 0, (uint8_t)(key | 1)};

	if (counter->check != fresh.check)
		*counter = fresh;
	return counter;
}

static inline void count_bit(const struct pdn_mixer *mixer, struct pdn_counter *counter, bool bit)
{
	const uint32_t step = mixer->step[counter->seen];
	const uint32_t miss = bit ? UINT16_MAX - (uint32_t)counter->chance : counter->chance;
	const uint32_t left = miss - ((miss * step + UINT16_MAX) >> 16);

	counter->chance = (uint16_t)(bit ? UINT16_MAX - left : left);
	counter->seen = (uint8_t)(counter->seen + (counter->seen < 255));
}

static bool mix_bit(struct pdn_mixer *mixer, const struct pdn_question *question,
		    const uint32_t *key, unsigned node, bool bit)
{
	struct pdn_blend *const blend = &mixer->blend[question->topic][question->variety];
	const unsigned count = question->count;
	struct pdn_counter *counter[PDN_CONTEXTS_MAX];
	int32_t *weight[PDN_CONTEXTS_MAX];
	int32_t input[PDN_CONTEXTS_MAX];
	int64_t sum = 0;

	for (unsigned i = 0; i < count; i++) {
		counter[i] = find_counter(mixer, key[i], node);
		input[i] = mixer->stretch[counter[i]->chance >> 4];
		weight[i] = &blend->weight[i][mixer->trust[counter[i]->seen]];
		sum += (int64_t)input[i] * *weight[i];
	}

	const int32_t logit = pdn_clamp((int32_t)(sum >> 16), -PDN_LOGIT_MAX, PDN_LOGIT_MAX);
	const uint16_t chance = mixer->squash[PDN_LOGIT_MAX + logit];

	if (!mixer->rehearsing)
		bit = pdn_code_bit(&mixer->coder, chance, bit);

	const int32_t error = (bit ? PDN_CERTAIN : 0) - chance;

	if (abs(error) > 16) {
		const int32_t rate = 6 + 48 * 256 / (int32_t)(blend->uses + 256);
		const int32_t push = error * rate >> 6;

		blend->uses += blend->uses < USES_MAX;
		for (unsigned i = 0; i < count; i++)
			*weight[i] = pdn_clamp(*weight[i] + ((input[i] * push + (1 << 12)) >> 13),
					       -WEIGHT_MAX, WEIGHT_MAX);
	}
	for (unsigned i = 0; i < count; i++)
		count_bit(mixer, counter[i], bit);
	return bit;
}

static void make_keys(const struct pdn_question *question, unsigned part, uint32_t *key)
{
	for (unsigned i = 0; i < question->count; i++)
		key[i] = pdn_fold(question->context[i], part << 8 | question->topic << 4 | i);
}

static unsigned mix_nibble(struct pdn_mixer *mixer, const struct pdn_question *question,
			   unsigned part, unsigned nibble)
{
	uint32_t key[PDN_CONTEXTS_MAX];
	unsigned node = 1;

	make_keys(question, part, key);
	for (unsigned place = 4; place-- > 0;)
		node = 2 * node + mix_bit(mixer, question, key, node, nibble >> place & 1);
	return node - 16;
}

bool pdn_ask_bit(struct pdn_mixer *mixer, const struct pdn_question *question, bool bit)
{
	uint32_t key[PDN_CONTEXTS_MAX];

	make_keys(question, 0, key);
	return mix_bit(mixer, question, key, 0, bit);
}

unsigned pdn_ask_nibble(struct pdn_mixer *mixer, const struct pdn_question *question,
			unsigned nibble)
{
	return mix_nibble(mixer, question, 0, nibble);
}

unsigned pdn_ask_byte(struct pdn_mixer *mixer, const struct pdn_question *question, unsigned byte)
{
	const unsigned high = mix_nibble(mixer, question, 0, byte >> 4);

	return high << 4 | mix_nibble(mixer, question, 1 + high, byte & 15);
}
