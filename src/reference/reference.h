/* An archive as a reference: what it knows of the positions of some other games. */
#ifndef PDN_REFERENCE_REFERENCE_H
#define PDN_REFERENCE_REFERENCE_H

#include "base/vector.h"
#include "copies/known.h"
#include "pipeline/pipeline.h"

/* What some games of the archive did in a position, when they first reached it. */
struct pdn_continuation {
	struct pdn_move move;
	bool has_move; /* or else their record ends there, or goes on with a set-up */
	struct pdn_scores scores;
	struct pdn_text latest; /* names the one with the latest year */
	uint16_t latest_year;
};

/* In the order in which the archive first has them. */
struct pdn_continuations {
	size_t count;
	struct pdn_continuation at[];
};

/* The caller zeroes it, and may set keeps_continuations. Once it is read, threads may share it. */
struct pdn_reference {
	bool keeps_continuations;
	struct pdn_known known;
	struct pdn_known_copies copies;
	bool knows_any; /* of the positions */
	struct pdn_error error;
	struct pdn_error note; /* why an index was not used */

	/* Private to this folder. */
	uint32_t games;
	struct pdn_buffer index_keys;
	PDN_VECTOR(struct pdn_known_hit) hits;	  /* of the game in hand */
	struct pdn_continuations **continuations; /* for each slot of known, or null */
	struct pdn_arena citations;
};

/*
 * Reads the games and then the archive, each once. What is wrong with the games is left for their
 * next reading to tell. Fails unless the archive has games and can be read whole.
 */
bool pdn_reference_read(struct pdn_reference *reference, const struct pdn_input_options *games,
			const struct pdn_input_options *archive);

void pdn_reference_free(struct pdn_reference *reference);

/* In novelty.c. Each makes a game in the referee's arena, and returns null if that has failed. */

/*
 * Marks the move that leaves known play, if that lies between two plies, and says what is known in
 * its place. A game that has the mark elsewhere, or with other figures, gains nothing, and
 * *disagrees is then set.
 */
struct pdn_replay *pdn_mark_novelty(const struct pdn_reference *reference,
				    struct pdn_replay *replay, uint32_t first, uint32_t last,
				    struct pdn_referee *referee, bool *disagrees);

/* Takes such marks and comments out of the main line. */
struct pdn_replay *pdn_without_novelty(const struct pdn_replay *replay,
				       struct pdn_referee *referee);

#endif
