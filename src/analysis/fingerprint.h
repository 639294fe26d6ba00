/* Whether two records are of one game. */
#ifndef PDN_ANALYSIS_FINGERPRINT_H
#define PDN_ANALYSIS_FINGERPRINT_H

#include "analysis/game_header.h"
#include "replay/replay.h"

/* A digest of the variant, the start and the main line, however they are spelled. */
struct pdn_fingerprint {
	uint64_t word[2];
};

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay);

/* It borrows from the game. */
struct pdn_game_header pdn_header_of(const struct pdn_replay *replay);

#endif
