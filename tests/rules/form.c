/* The long forms of GameType, and the layouts that a first move implies. */
#include "rules/common.h"

struct row {
	const char *variant;
	const char *tail;
	const char *first_move; /* which must then be legal */
	const char *expected;	/* who moves first, the tail to write, and any doubt */
};

static const struct row usual[] = {
	{"international", "W,10,10,N2,0", "32-28", "White"},
	{"english", "B,8,8,N1,0", "11-15", "Black"},
	{"italian", "W,8,8,N2,1", "22-18", "White"},
	{"pool", "B,8,8,N1,0", "11-15", "Black"},
	{"spanish", "W,8,8,N1,1", "11-15", "White"},
	{"russian", "W,8,8,A0,0", "c3-d4", "White"},
	{"brazilian", "W,8,8,A0,0", "c3-d4", "White"},
	{"canadian", "W,12,12,N2,0", "43-37", "White"},
	{"portuguese", "W,8,8,N1,1", "11-15", "White"},
	{"czech", "W,8,8,A0,0", "c3-d4", "White"},
	{"turkish", "W,8,8,A0,0", "a3-a4", "White"},
	{"thai", "B,8,8,N2,0", "25-22", "Black"},
	{"frisian", "W,10,10,N2,0", "32-28", "White"},
	{"spantsiretti", "W,10,8,A0,0", "i3-j4", "White"},
	{"international", "w, 10, 10", "32-28", "White"},
	{"russian", "", "22-18", "White"},
};

static const struct row other[] = {
	{"pool", "W,8,8,A0,0", "c3-d4", "White,W,8,8,A0,0"},
	{"pool", "", "c3-d4", "White,W,8,8,A0,0"},
	{"pool", "B,8,8,N1,0", "c3-d4", "Black,B,8,8,N1,0"},
	{"pool", "B,8,8,A3,0", "f6-e5", "Black,B,8,8,A3,0"},
	{"pool", "B,8,8,A1,1", "c3-d4", "Black,B,8,8,A1,1"},
	{"pool", "W,8,8,A1,1", "c3-d4", "White,W,8,8,A1,1"},
	{"english", "", "c3-d4", "Black"},
	{"english", "B,8,8,A0,0", "c3-d4", "Black,B,8,8,A0,0"},
	{"russian", "W,8,8,N2,0", "22-18", "White,W,8,8,N2,0"},
	{"international", "W,8,8,N2,0", "22-18", "White,W,8,8,N2,0"},
	{"international", "B,10,10", "19-23", "Black,B,10,10,N1,0"},
	{"thai", "", "8-11",
	 "Black,B,8,8,N1,0 (the first move shows that the squares are numbered from the other "
	 "end)"},
};

static const struct row refused[] = {
	{"international", "W,10,10,N1,0", "32-28",
	 "White (ignoring 'W,10,10,N1,0' in the GameType: programs that write it number as usual)"},
	{"english", "B,8", "11-15",
	 "Black (ignoring 'B,8' in the GameType: it is not of the form W,10,10,N2,0)"},
	{"english", "B,8,8,N4,0", "11-15",
	 "Black (ignoring 'B,8,8,N4,0' in the GameType: it is not of the form W,10,10,N2,0)"},
	{"english", "B,14,14,N1,0", "11-15",
	 "Black (ignoring 'B,14,14,N1,0' in the GameType: it is not of the form W,10,10,N2,0)"},
	{"english", "B,9,9,N1,0", "11-15",
	 "Black (ignoring 'B,9,9,N1,0' in the GameType: the game cannot be played on that board)"},
	{"russian\nstart W:Wc3:Bf6", "W,10,10", "c3-d4",
	 "White (ignoring 'W,10,10' in the GameType: the game cannot be played on that board)"},
};

static int differs(const struct row *row)
{
	const struct pdn_variant base = test_rules(row->variant);
	struct pdn_form_clues clues = {.tail = pdn_text_of(row->tail), .from_start = true};
	struct pdn_buffer actual = {0};
	struct pdn_error warning = {0};
	struct pdn_variant form;

	pdn_scan_square(pdn_text_of(row->first_move), &clues.first_square);
	if (!base.family->reform(&base, &clues, &form, &warning))
		form = base;

	struct pdn_position position = form.start[0].position;

	pdn_put_string(&actual, form.side_name[position.turn]);
	assert_true(form.family->spell_form(&form, form.notation, &actual));
	if (pdn_failed(&warning))
		pdn_putf(&actual, " (%s)", warning.message);
	test_play(&form, &position, row->first_move);
	return test_differs(row->tail, &actual, row->expected);
}

static void check(const struct row *rows, size_t count)
{
	int wrong = 0;

	for (size_t i = 0; i < count; i++)
		wrong += differs(&rows[i]);
	assert_int_equal(wrong, 0);
}

static void usual_forms_change_nothing(void **state)
{
	(void)state;
	check(usual, PDN_COUNT(usual));
}

static void other_forms(void **state)
{
	(void)state;
	check(other, PDN_COUNT(other));
}

static void refused_forms(void **state)
{
	(void)state;
	check(refused, PDN_COUNT(refused));
}

static void the_other_notation_is_stated(void **state)
{
	const struct pdn_variant *const russian = test_variant("russian");
	const struct pdn_variant *const morris = test_variant("nine-mens-morris");
	struct pdn_buffer out = {0};

	(void)state;
	assert_true(russian->family->spell_form(russian, PDN_NUMERIC, &out));
	assert_int_equal(test_differs("russian", &out, ",W,8,8,N2,0"), 0);
	assert_false(morris->family->spell_form(morris, PDN_ALGEBRAIC, &out));
	assert_true(morris->family->spell_form(morris, PDN_NUMERIC, &out));
	assert_int_equal(test_differs("morris", &out, ",0"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(usual_forms_change_nothing),
		cmocka_unit_test(other_forms),
		cmocka_unit_test(refused_forms),
		cmocka_unit_test(the_other_notation_is_stated),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
