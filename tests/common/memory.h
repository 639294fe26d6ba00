/* The whole way from text to replayed games and back, in memory. It aborts without memory. */
#ifndef PDN_TESTS_MEMORY_H
#define PDN_TESTS_MEMORY_H

#include "pipeline/pipeline.h"
#include "write/writers.h"

/* The built-in variants, made at the first call. */
const struct pdn_catalogue *test_catalogue(void);

/* The next of a repeatable series of numbers, below limit. */
uint32_t test_random(uint64_t *seed, uint32_t limit);

typedef void test_visitor(void *context, struct pdn_replay *replay,
			  const struct pdn_worker_context *worker);

/* Calls visit for each game, in order. False if the text, or part of a game, could not be read. */
bool test_each_game(const struct pdn_input_options *input_options, test_visitor *visit,
		    void *context);

/* The same for one text. The variant may be null. */
bool test_each_game_in(struct pdn_text text, const struct pdn_variant *variant, test_visitor *visit,
		       void *context);

/* Makes out the text in another format, as pdn-convert would. False as above. */
bool test_convert(struct pdn_buffer *out, struct pdn_text text, const struct pdn_variant *variant,
		  struct pdn_write_options write_options);

/*
 * Appends a line for each game with what no writer may change: its variant, status, plies, winner
 * and doubts. False as above.
 */
bool test_put_meanings(struct pdn_buffer *out, struct pdn_text text);

#endif
