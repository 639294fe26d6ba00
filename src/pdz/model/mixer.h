/* Codes bits by mixing what happened before in each of several contexts. */
#ifndef PDN_PDZ_MODEL_MIXER_H
#define PDN_PDZ_MODEL_MIXER_H

#include "pdz/model/coder.h"

enum {
	PDN_CONTEXTS_MAX = 8,
	/* A logit is the binary logarithm of the odds, in parts of 256. */
	PDN_LOGIT_MAX = 4095,
	PDN_TRUST_LEVELS = 6,
	PDN_TOPIC_CASES = 16,
};

/* What a question is about. The values are part of the format. */
enum pdn_topic {
	PDN_ASK_EXPECTED,
	PDN_ASK_KIND,
	PDN_ASK_SETUP,
	PDN_ASK_STOP,
	PDN_ASK_GAP,
	PDN_ASK_NUMBER,
	PDN_ASK_SHAPE,
	/* From here on they are textual. */
	PDN_ASK_BYTE,
	PDN_ASK_WORD,
	PDN_ASK_COMMENT,
	PDN_ASK_OPENER,
	PDN_ASK_VALUE,
	PDN_ASK_RULES,
	PDN_TOPICS
};

struct pdn_question {
	enum pdn_topic topic;
	unsigned variety; /* below PDN_TOPIC_CASES; each has weights of its own */
	unsigned count;
	uint32_t context[PDN_CONTEXTS_MAX];
};

struct pdn_counter {
	uint16_t chance;
	uint8_t seen;
	uint8_t check;
};

struct pdn_counters {
	struct pdn_counter *counter;
	unsigned shift;
};

struct pdn_blend {
	int32_t weight[PDN_CONTEXTS_MAX][PDN_TRUST_LEVELS];
	uint32_t uses;
};

struct pdn_mixer {
	struct pdn_coder coder;
	bool rehearsing; /* bits are learnt, but not coded */
	/* The questions of every move have a table apart, small enough to stay in the cache. */
	struct pdn_counters routine;
	struct pdn_counters textual;
	struct pdn_blend blend[PDN_TOPICS][PDN_TOPIC_CASES];
	uint32_t power[PDN_LOGIT_MAX + 1]; /* 2 to the power of 30 - i / 256 */
	uint16_t squash[2 * PDN_LOGIT_MAX + 1];
	int16_t stretch[PDN_CERTAIN / 16];
	uint16_t step[UINT8_MAX + 1];
	uint8_t trust[UINT8_MAX + 1];
};

/* Sets up a zeroed mixer for a block of size bytes. Fails without memory. */
bool pdn_mixer_init(struct pdn_mixer *mixer, struct pdn_coder coder, size_t size);
void pdn_mixer_free(struct pdn_mixer *mixer);

bool pdn_ask_bit(struct pdn_mixer *mixer, const struct pdn_question *question, bool bit);

/* Asks whether the word with a hash is the one. Its rank takes the place of the variety. */
bool pdn_ask_offer(struct pdn_mixer *mixer, const struct pdn_question *question, unsigned rank,
		   uint32_t hash, bool taken);

unsigned pdn_ask_nibble(struct pdn_mixer *mixer, const struct pdn_question *question,
			unsigned nibble);
unsigned pdn_ask_byte(struct pdn_mixer *mixer, const struct pdn_question *question, unsigned byte);

#endif
