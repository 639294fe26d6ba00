/* Codes bits by mixing what happened before in each of several contexts. */
#ifndef PDN_PDZ_MODEL_MIXER_H
#define PDN_PDZ_MODEL_MIXER_H

#include "pdz/model/coder.h"

enum {
	PDZ_CONTEXTS_MAX = 8,
	/* A logit is the binary logarithm of the odds, in parts of 256. */
	PDZ_LOGIT_MAX = 4095,
	PDZ_TRUST_LEVELS = 6,
	PDZ_TOPIC_CASES = 16,
};

/* What a question is about. The values are part of the format. */
enum pdz_topic {
	PDZ_ASK_EXPECTED,
	PDZ_ASK_KIND,
	PDZ_ASK_SETUP,
	PDZ_ASK_STOP,
	PDZ_ASK_GAP,
	PDZ_ASK_NUMBER,
	PDZ_ASK_SHAPE,
	/* From here on they are textual. */
	PDZ_ASK_BYTE,
	PDZ_ASK_WORD,
	PDZ_ASK_COMMENT,
	PDZ_ASK_OPENER,
	PDZ_ASK_VALUE,
	PDZ_ASK_RULES,
	PDZ_TOPICS
};

struct pdz_question {
	enum pdz_topic topic;
	unsigned variety; /* below PDZ_TOPIC_CASES; each has weights of its own */
	unsigned count;
	uint32_t context[PDZ_CONTEXTS_MAX];
};

struct pdz_counter {
	uint16_t chance;
	uint8_t seen;
	uint8_t check;
};

struct pdz_counters {
	struct pdz_counter *counter;
	unsigned shift;
};

struct pdz_blend {
	int32_t weight[PDZ_CONTEXTS_MAX][PDZ_TRUST_LEVELS];
	uint32_t uses;
};

struct pdz_mixer {
	struct pdz_coder coder;
	bool rehearsing; /* bits are learnt, but not coded */
	/* The questions of every move have a table apart, small enough to stay in the cache. */
	struct pdz_counters routine;
	struct pdz_counters textual;
	struct pdz_blend blend[PDZ_TOPICS][PDZ_TOPIC_CASES];
	uint32_t power[PDZ_LOGIT_MAX + 1]; /* 2 to the power of 30 - i / 256 */
	uint16_t squash[2 * PDZ_LOGIT_MAX + 1];
	int16_t stretch[PDZ_CERTAIN / 16];
	uint16_t step[UINT8_MAX + 1];
	uint8_t trust[UINT8_MAX + 1];
};

/* Sets up a zeroed mixer for a block of size bytes. Fails without memory. */
bool pdz_mixer_init(struct pdz_mixer *mixer, struct pdz_coder coder, size_t size);
void pdz_mixer_free(struct pdz_mixer *mixer);

bool pdz_ask_bit(struct pdz_mixer *mixer, const struct pdz_question *question, bool bit);

/* Asks whether the word with a hash is the one. Its rank takes the place of the variety. */
bool pdz_ask_offer(struct pdz_mixer *mixer, const struct pdz_question *question, unsigned rank,
		   uint32_t hash, bool taken);

unsigned pdz_ask_nibble(struct pdz_mixer *mixer, const struct pdz_question *question,
			unsigned nibble);
unsigned pdz_ask_byte(struct pdz_mixer *mixer, const struct pdz_question *question, unsigned byte);

#endif
