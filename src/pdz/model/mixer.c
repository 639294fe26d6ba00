/*
 * Predicts each bit of an answer by context mixing. Every context of a question has a counter of
 * how that bit went before. A weighted sum joins their predictions, and the weights learn which
 * contexts to trust, so no caller has to know which context matters. Section 3.3 of formats/pdz.txt
 * defines this.
 */
#include "pdz/model/mixer.h"

#include "pdz/model/hash_table.h"

#include <stdlib.h>

enum {
	ONE = 1 << 16,
	WEIGHT_MAX = 16 * ONE,
	FIRST_WEIGHT = 5 * ONE / 16,
	USES_MAX = 1 << 16,
	SLIGHT_ERROR = 256, /* not worth learning from */
	SETTLED = 32,	    /* how near to none or all a chance is after a long run of one answer */
	ROUTINE_BITS_MAX = 17,
	TEXTUAL_BITS_MAX = 20,
};

static void tabulate_logits(struct pdz_mixer *mixer)
{
	/* 2 to the power of 32 - 1 / 256. */
	const uint64_t ratio = 4283353945U;
	const uint64_t whole = UINT64_C(1) << 30;
	uint64_t power = whole;
	int32_t logit = -PDZ_LOGIT_MAX;

	for (size_t i = 0; i <= PDZ_LOGIT_MAX; i++) {
		const uint32_t chance = (uint32_t)(power * PDZ_CERTAIN / (whole + power));

		mixer->power[i] = (uint32_t)power;
		mixer->squash[PDZ_LOGIT_MAX - i] = (uint16_t)(chance + (chance == 0));
		mixer->squash[PDZ_LOGIT_MAX + i] = (uint16_t)(PDZ_CERTAIN - chance - (chance == 0));
		power = power * ratio >> 32;
	}
	for (size_t i = 0; i < PDN_COUNT(mixer->stretch); i++) {
		while (mixer->squash[PDZ_LOGIT_MAX + logit] < 16 * i + 8)
			logit++;
		mixer->stretch[i] = (int16_t)logit;
	}
}

static void reset_blend(struct pdz_blend *blend)
{
	for (size_t i = 0; i < PDZ_CONTEXTS_MAX; i++)
		for (size_t level = 0; level < PDZ_TRUST_LEVELS; level++)
			blend->weight[i][level] = FIRST_WEIGHT;
}

static bool make_counters(struct pdz_counters *counters, unsigned bits)
{
	counters->shift = 32 - bits;
	counters->counter = pdz_hash_table_new(bits, sizeof *counters->counter);
	return counters->counter != NULL;
}

bool pdz_mixer_init(struct pdz_mixer *mixer, struct pdz_coder coder, size_t size)
{
	mixer->coder = coder;
	tabulate_logits(mixer);
	for (unsigned seen = 0; seen <= UINT8_MAX; seen++) {
		mixer->step[seen] = (uint16_t)(2 * ONE / (2 * seen + 3));
		mixer->trust[seen] = (uint8_t)pdz_least(pdz_digits(seen), PDZ_TRUST_LEVELS - 1);
	}
	for (size_t topic = 0; topic < PDZ_TOPICS; topic++)
		for (size_t variety = 0; variety < PDZ_TOPIC_CASES; variety++)
			reset_blend(&mixer->blend[topic][variety]);
	return make_counters(&mixer->routine, pdz_hash_table_bits(size, 4, ROUTINE_BITS_MAX)) &&
	       make_counters(&mixer->textual, pdz_hash_table_bits(size, 6, TEXTUAL_BITS_MAX));
}

void pdz_mixer_free(struct pdz_mixer *mixer)
{
	free(mixer->routine.counter);
	free(mixer->textual.counter);
}

static inline struct pdz_counters counters_for(const struct pdz_mixer *mixer, enum pdz_topic topic)
{
	return topic < PDZ_ASK_BYTE ? mixer->routine : mixer->textual;
}

/* The counters of one nibble lie side by side. */
static inline struct pdz_counter *find_counter(struct pdz_counters counters, uint32_t key,
					       unsigned node)
{
	struct pdz_counter *const counter = &counters.counter[key >> counters.shift ^ node];
	const struct pdz_counter fresh = {PDZ_CERTAIN / 2, 0, (uint8_t)(key | 1)};

	if (counter->check != fresh.check)
		*counter = fresh;
	return counter;
}

static inline void count_bit(const struct pdz_mixer *mixer, struct pdz_counter *counter, bool bit)
{
	const uint32_t step = mixer->step[counter->seen];
	const uint32_t miss = bit ? UINT16_MAX - (uint32_t)counter->chance : counter->chance;
	const uint32_t left = miss - ((miss * step + UINT16_MAX) >> 16);

	counter->chance = (uint16_t)(bit ? UINT16_MAX - left : left);
	counter->seen = (uint8_t)(counter->seen + (counter->seen < UINT8_MAX));
}

static bool mix_bit(struct pdz_mixer *mixer, const struct pdz_question *question, unsigned variety,
		    const uint32_t *key, unsigned node, bool bit)
{
	struct pdz_blend *const blend = &mixer->blend[question->topic][variety];
	const struct pdz_counters counters = counters_for(mixer, question->topic);
	const unsigned count = question->count;
	struct pdz_counter *counter[PDZ_CONTEXTS_MAX];
	int32_t *weight[PDZ_CONTEXTS_MAX];
	int32_t input[PDZ_CONTEXTS_MAX];
	int64_t sum = 0;

	for (unsigned i = 0; i < count; i++) {
		counter[i] = find_counter(counters, key[i], node);
		input[i] = mixer->stretch[counter[i]->chance >> 4];
		weight[i] = &blend->weight[i][mixer->trust[counter[i]->seen]];
		sum += (int64_t)input[i] * *weight[i];
	}

	const int32_t logit = pdz_clamp((int32_t)(sum >> 16), -PDZ_LOGIT_MAX, PDZ_LOGIT_MAX);
	const uint16_t chance = mixer->squash[PDZ_LOGIT_MAX + logit];

	if (!mixer->rehearsing)
		bit = pdz_code_bit(&mixer->coder, chance, bit);

	const int32_t error = (bit ? PDZ_CERTAIN : 0) - chance;

	if (abs(error) > SLIGHT_ERROR) {
		const int32_t rate = 6 + (int32_t)(32768 / (blend->uses + 512));
		const int32_t push = error * rate >> 6;

		blend->uses += blend->uses < USES_MAX;
		for (unsigned i = 0; i < count; i++)
			*weight[i] = pdz_clamp(*weight[i] + ((input[i] * push + (1 << 12)) >> 13),
					       -WEIGHT_MAX, WEIGHT_MAX);
	}
	for (unsigned i = 0; i < count; i++)
		count_bit(mixer, counter[i], bit);
	return bit;
}

static inline uint32_t key_of(const struct pdz_question *question, unsigned i, uint32_t salt,
			      unsigned part)
{
	return pdz_hash(question->context[i] + salt, part << 8 | question->topic << 4 | i);
}

/* Where the first context has long had one answer, it alone is heard. That is most of the time. */
static inline bool ask(struct pdz_mixer *mixer, const struct pdz_question *question,
		       unsigned variety, uint32_t salt, bool bit)
{
	uint32_t key[PDZ_CONTEXTS_MAX];

	key[0] = key_of(question, 0, salt, 0);

	struct pdz_counter *const first =
		find_counter(counters_for(mixer, question->topic), key[0], 0);

	if (first->chance < SETTLED || first->chance > UINT16_MAX - SETTLED) {
		bit = pdz_code_bit(&mixer->coder, first->chance > 0 ? first->chance : 1U, bit);
		count_bit(mixer, first, bit);
		return bit;
	}
	for (unsigned i = 1; i < question->count; i++)
		key[i] = key_of(question, i, salt, 0);
	return mix_bit(mixer, question, variety, key, 0, bit);
}

static unsigned mix_nibble(struct pdz_mixer *mixer, const struct pdz_question *question,
			   unsigned part, unsigned nibble)
{
	uint32_t key[PDZ_CONTEXTS_MAX];
	const struct pdz_counters counters = counters_for(mixer, question->topic);
	unsigned node = 1;

	for (unsigned i = 0; i < question->count; i++) {
		key[i] = key_of(question, i, 0, part);
		__builtin_prefetch(&counters.counter[key[i] >> counters.shift]);
	}
	for (unsigned place = 4; place-- > 0;)
		node = 2 * node +
		       mix_bit(mixer, question, question->variety, key, node, nibble >> place & 1);
	return node - 16;
}

bool pdz_ask_bit(struct pdz_mixer *mixer, const struct pdz_question *question, bool bit)
{
	return ask(mixer, question, question->variety, 0, bit);
}

bool pdz_ask_offer(struct pdz_mixer *mixer, const struct pdz_question *question, unsigned rank,
		   uint32_t hash, bool taken)
{
	return ask(mixer, question, rank, hash + rank, taken);
}

unsigned pdz_ask_nibble(struct pdz_mixer *mixer, const struct pdz_question *question,
			unsigned nibble)
{
	return mix_nibble(mixer, question, 0, nibble);
}

unsigned pdz_ask_byte(struct pdz_mixer *mixer, const struct pdz_question *question, unsigned byte)
{
	const unsigned high = mix_nibble(mixer, question, 0, byte >> 4);

	return high << 4 | mix_nibble(mixer, question, 1 + high, byte & 15);
}
