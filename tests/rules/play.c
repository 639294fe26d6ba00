/* Moves from their text, and what makes two positions the same. */
#include "rules/play.h"

#include "rules/common.h"

static void a_move_is_played_from_its_text(void **state)
{
	static const char *const rows[][4] = {
		{"international", "W:W32:B19", "32-28", "B:W28:B19"},
		{"international", "W:W28:B23,13", "28x8", "B:W8:B"},
		{"russian", "W:Wc3:Bd4,h8", "c3:e5", "B:We5:Bh8"},
		{"chascona", "W:Wa1,d1:Bb4,g7:H7,7", "g1xb4", "B:Wa1,d1,g1:Bg7:H6,7"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant *const variant = test_variant(rows[i][0]);
		const struct pdn_position expected = test_position(variant, rows[i][3]);
		struct pdn_position position = test_position(variant, rows[i][1]);
		struct pdn_error error = {0};
		struct pdn_move move;

		assert_true(
			pdn_play_text(variant, &position, pdn_text_of(rows[i][2]), &move, &error));
		assert_true(pdn_position_equal(&position, &expected));
	}
}

static void a_refused_move_says_why_and_changes_nothing(void **state)
{
	static const char *const rows[][3] = {
		{"W:W22:B5", "", "is not a move"},
		{"W:W22:B5", "22-18 5-9", "is not a move"},
		{"W:W22:B5", "22-33", "lacks"},
		{"W:W22:B5", "23-18", "square 23 is empty"},
		{"W:W30:B25,26,17,18", "30x14", "ambiguous"},
	};
	const struct pdn_variant *const variant = test_variant("english");

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_position before = test_position(variant, rows[i][0]);
		struct pdn_position position = before;
		struct pdn_error error = {0};
		struct pdn_move move;

		assert_false(
			pdn_play_text(variant, &position, pdn_text_of(rows[i][1]), &move, &error));
		assert_non_null(strstr(error.message, rows[i][2]));
		assert_true(pdn_position_equal(&position, &before));
	}
}

static void a_spelled_move_reads_back(void **state)
{
	const struct pdn_variant *const variant = test_variant("english");
	const struct pdn_position position = test_position(variant, "W:W30:B25,26,17,18");
	struct pdn_moves legal;

	(void)state;
	pdn_legal_moves(variant, &position, &legal);
	assert_int_equal(legal.count, 2);
	for (size_t i = 0; i < legal.count; i++) {
		char text[PDN_PATH_TEXT_MAX];
		const char *const end = pdn_spell_move(text, variant, PDN_NUMERIC, &position,
						       &legal.move[i], &legal);
		struct pdn_error error = {0};
		struct pdn_position after = position;
		struct pdn_move move;

		assert_true(
			pdn_play_text(variant, &after, pdn_text_span(text, end), &move, &error));
		assert_true(pdn_move_equal(&move, &legal.move[i]));
	}
}

static void every_bit_of_a_position_counts(void **state)
{
	const struct pdn_position start = test_start(test_variant("international"), "");

	(void)state;
	for (size_t bit = 0; bit < 8 * sizeof start; bit++) {
		struct pdn_position other = start;

		((unsigned char *)&other)[bit / 8] ^= (unsigned char)(1U << bit % 8);
		assert_false(pdn_position_equal(&start, &other));
		assert_int_not_equal(pdn_position_key(&start), pdn_position_key(&other));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_move_is_played_from_its_text),
		cmocka_unit_test(a_refused_move_says_why_and_changes_nothing),
		cmocka_unit_test(a_spelled_move_reads_back),
		cmocka_unit_test(every_bit_of_a_position_counts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
