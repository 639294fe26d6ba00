/* An input of each kind, and a digest of all that the library says about it. */
#ifndef PDN_TESTS_API_SAMPLES_H
#define PDN_TESTS_API_SAMPLES_H

#include "api/pdnkit.h"

enum { SAMPLE_GAMES_MAX = 64 };

struct sample {
	const char *name;
	const char *file;  /* in the source tree; or null, and then */
	const char *bytes; /* with a NUL behind them */
	int gzip;	   /* the bytes are compressed first */
	const char *option;
	const char *value; /* for "rules", in the source tree */
};

/* Ended by one without a name. */
extern const struct sample samples[];

/* A game has a digest only if every call on it succeeded. */
struct digest {
	int status; /* the first that was a failure */
	size_t games;
	uint64_t game[SAMPLE_GAMES_MAX];
	uint64_t rest; /* the reader's own diagnostics */
};

/* Neither allocates anything itself, nor fails a test, so they can run on any thread. */
void digest_sample(const struct sample *sample, struct digest *digest);
void digest_position(struct digest *digest);

/* Whether all that the first has is in the second; and the same, if it has not failed. */
int digest_agrees(const struct digest *digest, const struct digest *whole);

#endif
