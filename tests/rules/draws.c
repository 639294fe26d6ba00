/* The draw parameters of the rule files, against the table in pdn-rules(5). */
#include "rules/common.h"
#include "rules/rulefile/ending.h"

static void counts(void **state)
{
	static const struct {
		const char *variants;
		unsigned repetition;
		unsigned quiet_plies;
		unsigned endings;
	} rows[] = {
		{"international", 3, 50, 3},
		{"english", 3, 80, 0},
		{"italian", 4, 80, 0},
		{"russian brazilian", 3, 30, 5},
		{"pool portuguese turkish", 3, 0, 1},
		{"czech antidraughts", 3, 0, 0},
		{"frisian frysk", 0, 0, 2},
		{"nine-mens-morris twelve-mens-morris lasker-morris", 3, 100, 0},
	};
	size_t seen = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		for (struct pdn_text rest = pdn_text_of(rows[i].variants); rest.length > 0;
		     seen++) {
			const struct pdn_variant *const variant =
				pdn_catalogue_find(test_catalogue(), pdn_text_word(&rest));

			assert_int_equal(variant->draw_repetition, rows[i].repetition);
			assert_int_equal(variant->draw_quiet_plies, rows[i].quiet_plies);
			assert_int_equal(variant->ending_count, rows[i].endings);
		}
	}
	/* The rest have no draw rule. */
	for (size_t i = 0; i < test_catalogue()->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(test_catalogue(), i);

		seen += variant->draw_repetition == 0 && variant->draw_quiet_plies == 0 &&
			variant->ending_count == 0;
	}
	assert_int_equal(seen, test_catalogue()->count);
}

/* The limits that run against White: in plies, or with an m in White's own moves. */
static void small_endings(void **state)
{
	static const char *const rows[][3] = {
		{"international", "W:WK46,47,48:BK1", "32"},
		{"international", "W:WK49,47,48:BK5", "32 10"},
		{"international", "W:WK49,47,41:BK5", "32"},
		{"international", "W:WK49,47,48:BK1", "32"},
		{"international", "W:WK46,47:BK1", "10"},
		{"international", "W:WK46:BK1", "10"},
		{"international", "W:W46,47,48:BK1", ""},
		{"international", "W:WK46,47,48,49:BK1", ""},
		{"international", "W:WK46,47:B1", ""},
		{"international", "W:WK46,47:BK1,2", ""},
		{"russian", "W:WKc1,e1:BKb8", "10"},
		{"russian", "W:WKc1,e1,g1:BKh8", "10 60"},
		{"russian", "W:WKc1,e1,g1:BKb8", "60"},
		{"russian", "W:WKc1,Ke1,Kg1:BKb8", "15m 60"},
		{"brazilian", "W:WKc1,e1,g1:BKb8,d8,f8,h8", "120"},
		{"russian", "W:WKc1,a1,e1,g1:BKb8,d8,f8,h8", ""},
		{"russian", "W:WKc1,e1,g1:Bb8,d8", ""},
		{"pool", "W:WK30,K31,K32:BK1", "13m"},
		{"pool", "W:WK30,K31,32:BK1", ""},
		{"portuguese", "W:WK1,K2,K3:BK29", "24"},
		{"portuguese", "W:WK2,K3,K4:BK32", ""},
		{"turkish", "W:WKa1:Bh7", "0"},
		{"turkish", "W:WKa1,a2:Bh7", ""},
		{"frisian", "W:WK46,K47:BK1", "14"},
		{"frisian", "W:WK46,47:BK1", ""},
		{"frysk", "W:WK46:BK1", "4"},
	};
	struct pdn_buffer actual = {0};
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant *const variant = test_variant(rows[i][0]);
		const struct pdn_position position = test_position(variant, rows[i][1]);
		const struct pdn_material material = pdn_material_of(variant, &position);

		for (size_t j = 0; j < variant->ending_count; j++)
			if (pdn_ending_holds(&variant->ending[j], &material, PDN_WHITE))
				pdn_putf(&actual, "%u%s ", variant->ending[j].limit,
					 variant->ending[j].own_moves ? "m" : "");
		wrong += test_words_differ(rows[i][1], &actual, rows[i][2]);
	}
	assert_int_equal(wrong, 0);
}

static void endings_in_words(void **state)
{
	static const char *const rows[][2] = {
		{"pieces=3 kings=1+ other-pieces=1 other-kings=1 diagonal=other plies=10",
		 "10 plies with 3 pieces with a king against 1 king on the long diagonal"},
		{"kings=3 other-kings=1 diagonal=other-alone outlast-capture=yes plies=8",
		 "8 plies with 3 kings against 1 king alone on the long diagonal"},
		{"kings=3+ other-pieces=1 other-kings=1 moves=15",
		 "15 moves with 3+ kings against 1 king"},
		{"pieces=1 other-pieces=1 plies=0", "1 piece against 1 piece"},
		{"kings=1+ other-kings=1+ total=4-5 restart=yes plies=60",
		 "60 plies with 4-5 pieces in all and 1+ kings against 1+ kings"},
		{"total=2-4 plies=20", "20 plies with 2-4 pieces in all"},
	};
	struct pdn_buffer actual = {0};
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		struct pdn_error error = {0};
		struct pdn_ending ending;

		assert_true(pdn_ending_read(pdn_text_of(rows[i][0]), &ending, &error));
		pdn_ending_describe(&actual, &ending);
		wrong += test_differs(rows[i][0], &actual, rows[i][1]);
		pdn_ending_put(&actual, &ending);
		wrong += test_differs(rows[i][0], &actual, rows[i][0]);
	}
	assert_int_equal(wrong, 0);
}

static void which_moves_are_quiet(void **state)
{
	static const struct {
		const char *variant;
		const char *start;
		const char *move;
		bool quiet;
	} rows[] = {
		{"international", "W:WK46:B1", "46-41", true},
		{"international", "W:W46:B1", "46-41", false},
		{"international", "W:WK46:B41", "46x37", false},
		{"turkish", "W:Wd4:Bh7", "d4-e4", false},
		{"morris", "W:Wa1,d1,g4,e5:Bb4,g7,f4", "a1-a4", true},
		{"morris", "W:Wa1,d1,g4,e5:Bb4,g7,f4", "g4-g1xb4", false},
		{"morris", "", "a1", false},
		{"lasker", "W:Wa1:Bg7:H9,9", "a1-a4", false},
	};
	struct pdn_moves moves;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant *const variant = test_variant(rows[i].variant);
		const struct pdn_position position = test_start(variant, rows[i].start);
		const struct pdn_path path = test_path(variant, pdn_text_of(rows[i].move));

		variant->family->match(variant, &position, &path, &moves);
		assert_int_equal(moves.count, 1);
		assert_int_equal((moves.move[0].flags & PDN_MOVE_QUIET) != 0, rows[i].quiet);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(counts),
		cmocka_unit_test(small_endings),
		cmocka_unit_test(endings_in_words),
		cmocka_unit_test(which_moves_are_quiet),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
