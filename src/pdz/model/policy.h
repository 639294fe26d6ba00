/* Codes which of the legal moves was played, by scores that it learns on the way. */
#ifndef PDN_PDZ_MODEL_POLICY_H
#define PDN_PDZ_MODEL_POLICY_H

#include "pdz/model/mixer.h"
#include "pdz/model/network.h"
#include "pdz/model/openings.h"

enum { PDN_FEATURES = 7, PDN_WEAR_LEVELS = 1024 };

/* A move that has been played, as the later ones see it. */
struct pdn_trace {
	uint8_t from; /* places */
	uint8_t to;
	bool captured;
};

/* What is known besides the position. */
struct pdn_story {
	struct pdn_trace trace[2]; /* the latest first */
	uint32_t ply;
	uint32_t game;
	uint32_t pairing; /* where the players' names came from */
};

struct pdn_weight {
	int16_t value;
	uint16_t wear; /* grows with each correction, and slows the next */
};

struct pdn_candidate {
	uint32_t feature[PDN_FEATURES];
	uint32_t output;
	int32_t score;
	uint32_t share;
};

struct pdn_policy {
	struct pdn_weight *weight;
	unsigned shift;
	uint32_t dice;
	uint16_t rate[PDN_WEAR_LEVELS];
	struct pdn_openings openings;
	struct pdn_network network;
	struct pdn_candidate candidate[PDN_CHOICES_MAX];
};

/* Sets up a zeroed policy for a block of size bytes. Fails without memory. */
bool pdn_policy_init(struct pdn_policy *policy, size_t size);
void pdn_policy_free(struct pdn_policy *policy);

/* Codes an index into the view's moves, of which there is at least one. */
unsigned pdn_code_move(struct pdn_policy *policy, struct pdn_mixer *mixer,
		       const struct pdn_view *view, const struct pdn_story *story, unsigned index);

#endif
