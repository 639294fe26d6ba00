/* Whether two records are of one game. */
#ifndef PDN_REPLAY_LIKENESS_H
#define PDN_REPLAY_LIKENESS_H

#include "replay/replay.h"

/* A digest of the variant, the start and the main line, however they are spelled. */
struct pdn_fingerprint {
	uint64_t word[2];
};

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay);

/* What tells games with the same moves apart. */
struct pdn_occasion {
	struct pdn_text player[2];
	struct pdn_text date;
	struct pdn_text round;
	struct pdn_text event;
	struct pdn_text site;
	uint32_t plies;
	uint32_t result; /* enum pdn_result */
};

struct pdn_occasion pdn_occasion_of(const struct pdn_replay *replay);

/* For two records with the same fingerprint: the same players, and nothing sets them apart. */
bool pdn_same_occasion(const struct pdn_occasion *a, const struct pdn_occasion *b);

#endif
