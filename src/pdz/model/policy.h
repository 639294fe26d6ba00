/* Codes which of the legal moves was played, by scores that it learns on the way. */
#ifndef PDN_PDZ_MODEL_POLICY_H
#define PDN_PDZ_MODEL_POLICY_H

#include "pdz/model/mixer.h"
#include "pdz/model/network.h"
#include "pdz/model/openings.h"

enum { PDZ_FEATURES = 7, PDZ_WEAR_LEVELS = 1024 };

/* A move that has been played, as the later ones see it. */
struct pdz_trace {
	uint8_t from; /* places */
	uint8_t to;
	bool captured;
};

/* What is known besides the position. */
struct pdz_move_history {
	struct pdz_trace trace[2]; /* the latest first */
	uint32_t ply;
	uint32_t game;
	uint32_t pairing; /* where the players' names came from */
};

struct pdz_weight {
	int16_t value;
	uint16_t wear; /* grows with each correction, and slows the next */
};

struct pdz_candidate {
	uint32_t feature[PDZ_FEATURES];
	uint32_t output;
	int32_t score;
	uint32_t share;
};

struct pdz_policy {
	struct pdz_weight *weight;
	unsigned shift;
	uint32_t dice;
	uint16_t rate[PDZ_WEAR_LEVELS];
	struct pdz_openings openings;
	struct pdz_network network;
	struct pdz_candidate candidate[PDZ_CHOICES_MAX];
};

/* Sets up a zeroed policy for a block of size bytes. Fails without memory. */
bool pdz_policy_init(struct pdz_policy *policy, size_t size);
void pdz_policy_free(struct pdz_policy *policy);

/* Codes an index into the view's moves, of which there is at least one. */
unsigned pdz_code_move(struct pdz_policy *policy, struct pdz_mixer *mixer,
		       const struct pdz_view *view, const struct pdz_move_history *history,
		       unsigned index);

#endif
