/* Whether two records have the same moves. */
#ifndef PDN_COPIES_FINGERPRINT_H
#define PDN_COPIES_FINGERPRINT_H

#include "replay/replay.h"

/*
 * A digest of the variant, the start and the main line, however they are spelled. Whatever may make
 * two unchecked records different games is part of it: an unknown variant, and text that may be
 * moves.
 */
struct pdn_fingerprint {
	uint64_t word[2];
};

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay);

#endif
