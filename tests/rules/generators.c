/* The generator for boards within 64 bits must list just what the general one does. */
#include "rules/common.h"
#include "rules/fen.h"
#include "rules/play.h"

enum { GAMES = 12, PLIES = 200, SCATTERED = 1500, MIXTURES = 150 };

struct pair {
	const struct pdn_variant *variant;
	struct pdn_variant general;
	struct pdn_moves moves;
	struct pdn_moves expected;
	uint64_t seed;
	size_t captures; /* positions that had one */
};

static bool lists_agree(const struct pdn_moves *a, const struct pdn_moves *b)
{
	if (a->count != b->count || a->jumps != b->jumps || a->overflow != b->overflow)
		return false;
	for (size_t i = 0; i < a->count; i++)
		if (!pdn_move_equal(&a->move[i], &b->move[i]) ||
		    a->move[i].flags != b->move[i].flags)
			return false;
	return true;
}

static void compare(struct pair *pair, const struct pdn_position *position)
{
	const struct pdn_variant *const variant = pair->variant;
	const size_t count = variant->family->count_moves(variant, position, &pair->moves);
	const bool overflow = pair->moves.overflow;
	struct pdn_buffer fen = {0};

	pdn_legal_moves(variant, position, &pair->moves);
	pdn_legal_moves(&pair->general, position, &pair->expected);
	pair->captures += pair->expected.jumps > 0;
	if (lists_agree(&pair->moves, &pair->expected) && count == pair->expected.count &&
	    overflow == pair->expected.overflow &&
	    pdn_count_routes(variant, position, 100) ==
		    pdn_count_routes(&pair->general, position, 100))
		return;
	pdn_put_fen(&fen, variant, variant->notation, position);
	fail_msg("%s, %s: the generators disagree", variant->name, pdn_buffer_string(&fen));
}

static void play_game(struct pair *pair)
{
	struct pdn_position position = pair->variant->start[0].position;

	for (unsigned ply = 0; ply < PLIES; ply++) {
		compare(pair, &position);
		if (pair->moves.count == 0)
			return;
		pdn_play(pair->variant, &position,
			 &pair->moves.move[test_random(&pair->seed, (uint32_t)pair->moves.count)]);
	}
}

/* Pieces anywhere, men on their far row included. */
static void scatter(struct pair *pair)
{
	const struct pdn_board *const board = &pair->variant->board;
	const unsigned kings_in_four = test_random(&pair->seed, 4);
	struct pdn_position position = {.turn = (uint8_t)test_random(&pair->seed, 2)};

	for (unsigned left = 2 + test_random(&pair->seed, 20); left > 0; left--) {
		const unsigned point =
			board->order[PDN_NUMERIC][test_random(&pair->seed, board->point_count)];
		const unsigned side = position.turn ^ (test_random(&pair->seed, 3) != 0);

		pdn_position_clear(&position, pdn_bit(point));
		pdn_position_put(&position, point, side,
				 test_random(&pair->seed, 4) < kings_in_four ? PDN_KING : PDN_MAN);
	}
	compare(pair, &position);
}

static void pair_up(struct pair *pair, const struct pdn_variant *variant)
{
	pair->variant = variant;
	pair->general = *variant;
	pair->general.rules.draughts.fits_64_bits = false;
}

static void built_in_variants(void **state)
{
	static struct pair pair;
	const struct pdn_catalogue *const catalogue = test_catalogue();
	size_t compared = 0;

	(void)state;
	for (size_t i = 0; i < catalogue->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(catalogue, i);

		if (strcmp(pdn_family_name(variant), "draughts") != 0)
			continue;
		pair_up(&pair, variant);
		pair.captures = 0;
		for (unsigned game = 0; game < GAMES; game++)
			play_game(&pair);
		for (unsigned n = 0; n < SCATTERED; n++)
			scatter(&pair);
		assert_true(pair.captures > 100);
		compared += variant->rules.draughts.fits_64_bits;
	}
	assert_true(compared >= 10);
}

static void mixed_settings(void **state)
{
	static const char *const choices[][6] = {
		{"international", "english", "english\nboard 4x12",
		 "english\nboard 12x8\nlower-left unused", "turkish", "turkish\nboard 10x6"},
		{"moves diagonal", "moves orthogonal"},
		{"captures diagonal", "captures orthogonal", "captures both"},
		{"men-capture-backwards yes", "men-capture-backwards no"},
		{"men-take-kings yes", "men-take-kings no"},
		{"kings-fly yes", "kings-fly no"},
		{"king-lands anywhere", "king-lands directly-behind",
		 "king-lands directly-behind-last-king"},
		{"taken-leave at-end", "taken-leave at-once"},
		{"turn-back yes", "turn-back no"},
		{"crowning at-end", "crowning ends-move", "crowning at-once"},
		{"king-move-limit none", "king-move-limit 2"},
		{"", "precedence most-pieces", "precedence highest-value king-captures",
		 "precedence most-kings earliest-king"},
	};
	static struct pair pair;

	(void)state;
	for (unsigned n = 0; n < MIXTURES; n++) {
		struct pdn_buffer lines = {0};

		for (size_t i = 0; i < PDN_COUNT(choices); i++) {
			const char *line = NULL;

			while (line == NULL)
				line = choices[i][test_random(&pair.seed, PDN_COUNT(choices[i]))];
			pdn_putf(&lines, "%s\n", line);
		}

		const struct pdn_variant variant = test_rules(pdn_buffer_string(&lines));

		pdn_buffer_free(&lines);
		assert_true(variant.rules.draughts.fits_64_bits);
		pair_up(&pair, &variant);
		play_game(&pair);
		for (unsigned i = 0; i < SCATTERED / 10; i++)
			scatter(&pair);
	}
	assert_true(pair.captures > 5000);
}

/* Archives rely on which positions are over the limit. */
static void the_budget_runs_out_alike(void **state)
{
	static struct pair pair;
	const struct pdn_variant variant = test_rules("frisian");
	const struct pdn_position position =
		test_start(&variant, "W:WK46:B2,4,7-9,11,13-16,18,20,21,24,27,32,34,36-40,43");

	(void)state;
	pair_up(&pair, &variant);
	compare(&pair, &position);
	assert_true(pair.moves.overflow);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(built_in_variants),
		cmocka_unit_test(mixed_settings),
		cmocka_unit_test(the_budget_runs_out_alike),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
