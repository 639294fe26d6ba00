/* Random games of Russian draughts, typed in the short form or in numbers, with no tags. */
#include "common/support.h"

#include "replay/replay.h"
#include "rules/play.h"

enum { GAMES = 40, PLIES = 120, NONE_WRONG = PLIES };

enum spelling { SHORT, SHORT_SIGNLESS, SHORT_WHERE_CLEAR, NUMBERS };

struct typed {
	struct pdn_buffer text;
	uint32_t plies;
	struct pdn_position end;
	size_t unclear; /* moves whose file and last square fit another too */
};

struct findings {
	bool valid;
	bool in_doubt;
	uint32_t plies;
	struct pdn_position end;
};

static struct pdn_moves legal;

static char file_of(const struct pdn_variant *variant, unsigned point)
{
	return pdn_point_name(variant, PDN_ALGEBRAIC, point).text[0];
}

static size_t count_fitting(const struct pdn_variant *variant, char file, unsigned to)
{
	size_t count = 0;

	for (size_t i = 0; i < legal.count; i++)
		count += file_of(variant, legal.move[i].from) == file && legal.move[i].to == to;
	return count;
}

static void type_move(struct typed *game, const struct pdn_variant *variant,
		      const struct pdn_move *move, enum spelling spelling)
{
	const char file = file_of(variant, move->from);
	const bool unclear = count_fitting(variant, file, move->to) > 1;
	struct pdn_path path;

	game->unclear += unclear;
	if (spelling == NUMBERS || (unclear && spelling == SHORT_WHERE_CLEAR)) {
		pdn_path_full(variant, &game->end, move, &path);
		pdn_put_path(&game->text, variant,
			     spelling == NUMBERS ? PDN_NUMERIC : PDN_ALGEBRAIC, &path);
	} else {
		pdn_putf(&game->text, "%c%s%s", file,
			 pdn_bits_any(move->taken) && spelling != SHORT_SIGNLESS ? ":" : "",
			 pdn_point_name(variant, PDN_ALGEBRAIC, move->to).text);
	}
}

/* The right piece, and a square that nothing on its file can reach. */
static struct pdn_move spoil(const struct pdn_variant *variant, struct pdn_move move,
			     uint64_t *seed)
{
	do
		move.to =
			variant->board
				.order[PDN_NUMERIC][test_random(seed, variant->board.point_count)];
	while (count_fitting(variant, file_of(variant, move.from), move.to) > 0);
	move.taken = (struct pdn_bits){0, 0};
	return move;
}

static struct typed type_game(enum spelling spelling, uint32_t wrong, uint64_t *seed)
{
	const struct pdn_variant *const variant = test_variant("russian");
	struct typed game = {.end = variant->start[0].position};

	for (; game.plies < PLIES; game.plies++) {
		pdn_legal_moves(variant, &game.end, &legal);
		if (legal.count == 0)
			break;

		const struct pdn_move move = legal.move[test_random(seed, (uint32_t)legal.count)];
		const struct pdn_move typed =
			game.plies == wrong ? spoil(variant, move, seed) : move;

		if (game.plies % 2 == 0)
			pdn_put_move_number(&game.text, game.plies);
		type_move(&game, variant, &typed, spelling);
		pdn_put_char(&game.text, ' ');
		pdn_play(variant, &game.end, &move);
	}
	pdn_put_string(&game.text, "*\n");
	return game;
}

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	(void)worker;
	*(struct findings *)context = (struct findings){
		!pdn_is_invalid(replay), replay->end_in_doubt, replay->plies, replay->end};
}

static struct findings read_game(const struct pdn_buffer *text)
{
	struct findings findings = {0};

	assert_true(test_each_game_in(pdn_buffer_text(text), NULL, note, &findings));
	return findings;
}

static void assert_replays(const struct typed *game, const struct pdn_buffer *text, bool in_doubt)
{
	const struct findings found = read_game(text);

	if (!found.valid || found.plies != game->plies || found.in_doubt != in_doubt ||
	    (!in_doubt && !pdn_position_equal(&found.end, &game->end)))
		fail_msg("this is misread:\n%.*s", PDN_SHOW(pdn_buffer_text(text)));
}

static void every_spelling_replays_to_the_same_position(void **state)
{
	static const struct pdn_write_options styles[] = {{.format = PDN_TO_PDN},
							  {.format = PDN_TO_XML}};
	struct pdn_buffer converted = {0};
	uint64_t seed = 1;
	size_t settled = 0;

	(void)state;
	for (unsigned i = 0; i < GAMES * (NUMBERS + 1); i++) {
		const enum spelling spelling = (enum spelling)(i / GAMES);
		struct typed game = type_game(spelling, NONE_WRONG, &seed);
		const bool open = spelling <= SHORT_SIGNLESS && game.unclear > 0;
		const bool in_doubt = open && read_game(&game.text).in_doubt;

		settled += open && !in_doubt;
		assert_replays(&game, &game.text, in_doubt);
		for (size_t j = 0; j < PDN_COUNT(styles); j++) {
			assert_true(test_convert(&converted, pdn_buffer_text(&game.text), NULL,
						 styles[j]));
			assert_replays(&game, &converted, in_doubt);
		}
		pdn_buffer_free(&game.text);
	}
	assert_true(settled > 0);
	pdn_buffer_free(&converted);
}

static void a_wrong_move_is_caught_at_its_ply(void **state)
{
	uint64_t seed = 2;

	(void)state;
	for (unsigned i = 0; i < 2 * GAMES; i++) {
		/* The first moves must be sound, since only they tell which game this is. */
		const uint32_t wrong = 4 + test_random(&seed, 24);
		struct typed game =
			type_game(i < GAMES ? SHORT_WHERE_CLEAR : NUMBERS, wrong, &seed);
		const struct findings found = read_game(&game.text);

		if (game.plies > wrong && (found.valid || found.plies != wrong))
			fail_msg("ply %u, not %u, is blamed in:\n%s", found.plies + 1, wrong + 1,
				 pdn_buffer_string(&game.text));
		pdn_buffer_free(&game.text);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_spelling_replays_to_the_same_position),
		cmocka_unit_test(a_wrong_move_is_caught_at_its_ply),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
