/* The limit on readings, which real boards are too small to reach, on a made-up family. */
#include "common/support.h"

#include "base/bounds.h"

/* Every capture may take either of two pieces, and the position remembers which. */
static void match(const struct pdn_variant *variant, const struct pdn_position *position,
		  const struct pdn_path *path, struct pdn_moves *moves)
{
	struct pdn_move move = pdn_plain_move(path->point[0], pdn_path_end(path), 0);

	(void)variant;
	pdn_moves_clear(moves);
	for (unsigned i = 0; i < (path->captures != 0 ? 2 : 1); i++) {
		if (path->captures != 0)
			move.taken = pdn_bit(2 * pdn_bits_count(position->special) + i);
		pdn_moves_add(moves, move);
	}
}

static void play(const struct pdn_variant *variant, struct pdn_position *position,
		 const struct pdn_move *move)
{
	(void)variant;
	position->special = pdn_bits_or(position->special, move->taken);
	position->turn ^= 1;
}

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	(void)worker;
	pdn_putf(context, "%u plies, %s; ", replay->plies,
		 pdn_diagnostics_have(&replay->diagnostics, PDN_LIMIT) ? "limit"
		 : replay->end_in_doubt				       ? "open"
								       : "sure");
}

static void ten_open_captures_are_followed_and_eleven_refused(void **state)
{
	static struct pdn_variant variant;
	struct pdn_family family = *test_variant("english")->family;
	struct pdn_buffer text = {0};
	struct pdn_buffer found = {0};

	(void)state;
	assert_int_equal(1 << 10, PDN_READINGS_MAX);
	family.match = match;
	family.play = play;
	family.play_quickly = NULL;
	variant = *test_variant("english");
	variant.family = &family;
	for (unsigned captures = 10; captures <= 11; captures++) {
		for (unsigned ply = 0; ply < 100; ply++)
			pdn_put_string(&text, ply < captures ? "9x18 " : "9-14 ");
		pdn_put_string(&text, "*\n");
	}
	pdn_put_string(&text, "9-14 *\n");
	assert_true(test_each_game_in(pdn_buffer_text(&text), &variant, note, &found));
	assert_string_equal(pdn_buffer_string(&found),
			    "100 plies, open; 0 plies, limit; 1 plies, sure; ");
	pdn_buffer_free(&text);
	pdn_buffer_free(&found);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(ten_open_captures_are_followed_and_eleven_refused)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
