/* Whether two records are of one game. */
#ifndef PDN_REPLAY_LIKENESS_H
#define PDN_REPLAY_LIKENESS_H

#include "record/occasion.h"
#include "replay/replay.h"

/* A digest of the variant, the start and the main line, however they are spelled. */
struct pdn_fingerprint {
	uint64_t word[2];
};

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay);

/* It borrows from the game. */
struct pdn_occasion pdn_occasion_of(const struct pdn_replay *replay);

#endif
