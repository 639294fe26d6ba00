/* The parser of queries. One that compiles is tried on some games, in each way that it can be. */
#include "query/where.h"

#include "common/memory.h"
#include "replay/referee.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char games[] =
	"[Event \"Wörld\"][Date \"1970.??.??\"][WhiteRating \"2250\"][GameType \"20\"]\n"
	"1. 32-28 {a} 19-23 2. 28x19 14x23 2-0\n"
	"[White \"A\"][Black \"B\"][GameType \"25\"]\n1. c3-d4 f6-e5 2. a1-h8 *\n"
	"[GameType \"20\"][FEN \"nonsense\"]\n1. 32-28 *\n";

static bool is_met_step_by_step(const struct pdn_where *where, struct pdn_subject *subject,
				struct pdn_where_scratch *scratch, uint32_t *ply)
{
	struct pdn_plies plies;
	bool met;

	if (!pdn_where_begin(where, subject, scratch))
		return false;
	pdn_plies_start(&plies, subject->replay, PDN_EVERY_PLY, false, subject->moves);
	subject->plies = &plies;
	do
		met = pdn_where_step(where, scratch);
	while (!met && pdn_plies_next(&plies));
	subject->plies = NULL;
	*ply = where->needs & PDN_NEEDS_PLY ? plies.ply : subject->replay->plies;
	return met;
}

static void try_game(void *where, struct pdn_replay *replay,
		     const struct pdn_worker_context *worker)
{
	struct pdn_subject subject = {
		.file = "-", .replay = replay, .moves = pdn_referee_moves(worker->referee)};
	struct pdn_where_scratch scratch = {0};
	uint32_t ply[2] = {0, 0};
	const bool may = pdn_where_may_hold(where, replay->game, &scratch);
	const bool found = pdn_where_find(where, &subject, &scratch, &ply[0]);
	const bool met = is_met_step_by_step(where, &subject, &scratch, &ply[1]);

	assert(scratch.matcher.error_number != 0 ||
	       (found == met && (!found || (may && ply[0] == ply[1]))));
	pdn_buffer_free(&subject.scratch);
	pdn_where_scratch_free(&scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct pdn_error error = {0};
	const unsigned flags = (unsigned)size & (PDN_IGNORE_CASE | PDN_IGNORE_ACCENTS);
	struct pdn_where *const where =
		pdn_where_compile((struct pdn_text){(const char *)data, size}, flags, &error);

	assert((where == NULL) == pdn_failed(&error) && error.where <= size);
	if (where != NULL && !(where->needs & PDN_NEEDS_OPENINGS))
		test_each_game_in(pdn_text_of(games), NULL, try_game, where);
	pdn_where_free(where);
	return 0;
}
