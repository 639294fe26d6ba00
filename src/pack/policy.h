/* Codes which of the legal moves was played, by scores that it learns on the way. */
#ifndef PDN_PACK_POLICY_H
#define PDN_PACK_POLICY_H

#include "pack/mixer.h"
#include "pack/network.h"

enum { PDN_FEATURES = 16, PDN_REPLIES = 4 };

/* What is known besides the position. */
struct pdn_story {
	uint32_t move[2]; /* the latest and the one before: a byte each for from and to places */
	uint32_t ply;
	uint32_t game;
	uint32_t pairing;
	uint32_t result;
};

struct pdn_weight {
	int16_t value;
	uint16_t wear; /* grows with each correction, and slows the next */
};

/* The moves that were played in one position, the latest first. */
struct pdn_page {
	uint16_t check;
	uint16_t game;
	uint8_t move[PDN_REPLIES];
	uint8_t times[PDN_REPLIES];
};

struct pdn_candidate {
	uint32_t feature[PDN_FEATURES];
	uint32_t output;
	uint32_t child;
	int32_t score;
	uint32_t share;
};

struct pdn_policy {
	struct pdn_weight *weight;
	struct pdn_page *book;
	uint8_t *visits;
	unsigned shift;
	uint32_t dice;
	uint16_t rate[1024];
	struct pdn_network network;
	struct pdn_candidate candidate[PDN_CHOICES_MAX];
};

/* Sets up a zeroed policy with 2 to the power of bits weights. Fails without memory. */
bool pdn_policy_init(struct pdn_policy *policy, unsigned bits);
void pdn_policy_free(struct pdn_policy *policy);

/* Codes an index into the view's moves, of which there is at least one. */
unsigned pdn_code_move(struct pdn_policy *policy, struct pdn_mixer *mixer,
		       const struct pdn_view *view, const struct pdn_story *story, unsigned index);

#endif
