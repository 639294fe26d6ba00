/* Plays random games and writes them down, without the help of any writer. */
#ifndef PDN_TESTS_PLAYER_H
#define PDN_TESTS_PLAYER_H

#include "rules/play.h"

enum { TEST_PLIES_MAX = 2000 };

struct test_ply {
	size_t offset; /* of its squares in the text */
	size_t length;
	struct pdn_position before;
};

/* Set the first five members and zero the rest. The text is the caller's to free. */
struct test_game {
	const struct pdn_variant *variant;
	size_t start;	    /* which of the variant's */
	uint32_t plies_max; /* it ends sooner only if it is over */
	bool annotated;
	bool terse; /* a capture gives only its ends, even if others have the same */

	struct pdn_buffer text;
	uint32_t plies;
	struct pdn_position end;
	struct pdn_outcome outcome;
	uint32_t nodes[3]; /* the moves, comments and variations in all lines */
	struct test_ply ply[TEST_PLIES_MAX];
	struct pdn_moves moves;
};

/* Appends the moves and a terminator to the text, which may hold tags already. */
void test_play_game(struct test_game *game, uint64_t *seed);

#endif
