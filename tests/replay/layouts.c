/* Random games, retyped in every layout of books. */
#include "common/player.h"
#include "common/support.h"
#include "read/pdn/read.h"

enum { GAMES = 24, CELL_WIDTH = 64, NO_PLY = TEST_PLIES_MAX };

struct typing {
	unsigned layout;
	bool numbered;
	uint32_t columns;
	uint32_t wrong; /* this ply repeats the one before it, whose square is then empty */

	struct pdn_buffer text;
	struct pdn_place wrong_place;
};

struct finding {
	unsigned games;
	struct pdn_position end;
	uint32_t plies;
	struct pdn_diagnostic error; /* the first; zero if there is none */
	unsigned other_layout;
};

static struct test_game game;

static void type_ply(struct typing *typing, uint32_t index, uint32_t line, size_t line_start)
{
	const struct test_ply *const ply = &game.ply[index - (index == typing->wrong)];
	const struct pdn_text move = {game.text.data + ply->offset, ply->length};
	const bool reply = (typing->layout & PDN_LAYOUT_REPLIES) && index % 2 == 1;
	const char joint = move.length > 5 || line % 2 == 0 ? '.' : ' ';
	struct pdn_buffer *const text = &typing->text;

	if (typing->numbered && index % 2 == 0)
		pdn_putf(text, "%u. ", index / 2 + 1);
	pdn_put_string(text, reply ? "( " : "");
	if (index == typing->wrong)
		typing->wrong_place =
			(struct pdn_place){line, (uint32_t)(text->length - line_start + 1)};
	for (size_t i = 0; i < move.length; i++)
		if ((typing->layout & PDN_LAYOUT_PAIRS) && pdn_is_among(move.at[i], "-x:"))
			pdn_put_char(text, joint);
		else
			pdn_put_char(text, move.at[i]);
	pdn_put_string(text, reply ? ") " : " ");
}

static void type_game(struct typing *typing)
{
	const uint32_t width = typing->numbered ? 2 : 1;
	const uint32_t cells = (game.plies + width - 1) / width;
	const uint32_t rows = (cells + typing->columns - 1) / typing->columns;

	typing->text.length = 0;
	pdn_put_string(&typing->text, "[Event \"Book\"]\n");
	for (uint32_t row = 0; row < rows; row++) {
		const size_t start = typing->text.length;

		for (uint32_t cell = row; cell < cells; cell += rows) {
			while (typing->text.length - start < (size_t)cell / rows * CELL_WIDTH)
				pdn_put_char(&typing->text, ' ');
			for (uint32_t i = cell * width; i < (cell + 1) * width && i < game.plies;
			     i++)
				type_ply(typing, i, row + 2, start);
		}
		pdn_put_char(&typing->text, '\n');
	}
	pdn_put_string(&typing->text, "*\n");
}

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct finding *const finding = context;
	const struct pdn_diagnostic *item = replay->diagnostics.first;

	(void)worker;
	while (item != NULL && item->severity != PDN_ERROR)
		item = item->next;
	*finding = (struct finding){.games = finding->games + 1,
				    .end = replay->end,
				    .plies = replay->plies,
				    .other_layout = replay->other_layout};
	if (item != NULL)
		finding->error = *item;
}

static struct finding read_as(const struct typing *typing, unsigned layout)
{
	static const char *const names[] = {"memory"};
	const struct pdn_text text = pdn_buffer_text(&typing->text);
	const struct pdn_input_options input_options = {.files = names,
							.file_count = 1,
							.content = &text,
							.catalogue = test_catalogue(),
							.variant = game.variant,
							.layout = layout,
							.threads = 1};
	struct finding finding = {0};

	assert_true(test_each_game(&input_options, note, &finding));
	return finding;
}

static void check_typing(struct typing *typing, uint64_t *seed)
{
	typing->wrong = NO_PLY;
	type_game(typing);

	struct finding finding = read_as(typing, typing->layout);

	assert_int_equal(finding.games, 1);
	assert_int_equal(finding.error.place.line, 0);
	assert_int_equal(finding.plies, game.plies);
	assert_true(pdn_position_equal(&finding.end, &game.end));
	if (!(typing->layout & PDN_LAYOUT_PAIRS))
		assert_int_equal(read_as(typing, 0).other_layout, typing->layout);

	typing->wrong = 1 + test_random(seed, game.plies - 1);
	type_game(typing);
	finding = read_as(typing, typing->layout);
	assert_int_equal(finding.error.ply, typing->wrong + 1);
	assert_int_equal(finding.error.place.line, typing->wrong_place.line);
	assert_int_equal(finding.error.place.column, typing->wrong_place.column);
	assert_int_equal(read_as(typing, 0).other_layout, 0);
}

static void retyped_games_replay_and_a_wrong_move_is_caught(void **state)
{
	static const char *const variants[] = {"international", "english", "russian"};
	struct typing typing = {0};
	uint64_t seed = 12;

	(void)state;
	for (unsigned round = 0; round < GAMES; round++) {
		game.variant =
			pdn_catalogue_find(test_catalogue(), pdn_text_of(variants[round % 3]));
		game.plies_max = 20 + test_random(&seed, 40);
		game.text.length = 0;
		test_play_game(&game, &seed);
		for (typing.layout = 1; typing.layout < PDN_LAYOUT_LINES; typing.layout++) {
			const bool in_columns = typing.layout & PDN_LAYOUT_COLUMNS;

			typing.numbered = round % 2 == 0 || (typing.layout & PDN_LAYOUT_REPLIES);
			typing.columns = in_columns ? 2 + test_random(&seed, 3) : 1;
			check_typing(&typing, &seed);
		}
	}
	pdn_buffer_free(&typing.text);
	pdn_buffer_free(&game.text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(retyped_games_replay_and_a_wrong_move_is_caught),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
