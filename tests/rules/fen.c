/* Positions as text. */
#include "rules/fen.h"
#include "rules/common.h"

struct row {
	const char *variant;
	const char *text;
	const char *expected; /* the FEN as written, with any doubt; or the offset and the fault */
};

static const struct row good[] = {
	{"international", "W:B7,K1:WK45,32,31", "W:W31,32,K45:BK1,7"},
	{"international", " b : w 31 - 33 , k05, : b 1. ", "B:WK5,31,32,33:B1"},
	{"international", "W:WK31-32:B", "W:WK31,K32:B"},
	{"international", "B:W19", "B:W19:B"},
	{"international", "W:W040,K048-050:B001", "W:W40,K48,K49,K50:B1"},
	{"international", "W:W31:W32", "W:W31,32:B"},
	{"international", "W:W31:B1:WK32:B2:H0:F3", "W:W31,K32:B1,2"},
	{"international", "W:?31:B1",
	 "W:W31:B1 (the list that starts with '?' is read as W, which has no other)"},
	{"international", "W:W31:B1:H12:F40", "W:W31:B1"},
	{"frisian", "W:WK43,45:BK8,6:H6:F4:+308+343", "W:WK43,45:B6,K8:+38+343"},
	{"frisian", "W:WK43,45:BK8,6:+0+143", "W:WK43,45:B6,K8:+0+143"},
	{"frisian", "W:WK43,45:BK8,6:+0+0", "W:WK43,45:B6,K8"},
	{"pool", "W:Wa1,c3:Bf6,h8", "W:W22,29:B4,11"},
	{"english", "?:W21:B1", "B:W21:B1"},
	{"russian", "W:W29,K1:B4", "W:Wa1,Kb8:Bh8"},
	{"russian", "W:WC3,KC1:Bh8", "W:WKc1,c3:Bh8"},
	{"spantsiretti", "W:Wk2,Kk4:Bj8", "W:Wj2,Kj4:Bj8"},
	{"canadian", "W:WK3,k3:Bl12", "W:WK3,60:B6"},
	{"chascona", "W:Wd2,a1:Bg7,b4:H7,7", "W:Wa1,d2:Bb4,g7:H7,7"},
	{"chascona", "W:W22,20,1:B3,11,2:H0,0", "W:Wa1,d2,a7:Bb4,d7,g7"},
	{"kings-vucuna", "B:WCd3,c3:BKc1,Cc7", "B:Wc3,Cd3:BKc1,Cc7"},
	{"kings-vucuna", "B:WC 6,C10:BC6", "B:WCa8,Cf9:Bc6"},
	{"buxuna", "B:WRa1,c3:BKi9", "B:WRa1,c3:BKi9"},
	{"international", "W:W3:B20", "W:W3:B20 (the man on 3 stands on its crowning row)"},
	{"chascona", "W:Wa1:B:H9,9", "W:Wa1:B:H9,9 (White has 10 men, and the game has 9)"},
};

static const struct row sanmill[] = {
	{"morris", "********/********/*******O b p p 1 8 0 9 0 0 0 0 0 0 0 0 1", "B:Wa7:B:H8,9"},
	{"morris", "O*@*****/*O**@***/***O**@* w m s 3 0 3 0 0 0", "W:Wg1,d5,f6:Bd2,a4,e4"},
	{"morris", "@@******/********/OO*****O w p r 3 6 2 7 1 0", "W:Wa7,d7,g7:Bd5,e5:H6,7:R"},
	{"morris", "********/*******/*******O b p p 1 8 0 9",
	 "0: Sanmill's FEN starts with three rings of eight O, @ or *, and then w or b"},
	{"morris", "********/********/*******O b p p 1",
	 "0: the numbers of men on board and in hand are missing"},
	{"morris", "********/********/*******O b p p 2 7 0 9",
	 "0: it counts 2 men for White, but the rings show 1"},
};

static const struct row bad[] = {
	{"international", "",
	 "0: it starts with ''; write the side to move and two lists, as in W:W31,K32:B1-5"},
	{"international", "W31:B1",
	 "0: it starts with 'W31'; write the side to move and two lists, as in W:W31,K32:B1-5"},
	{"international", "W:W28,28:B1", "6: square 28 is used twice"},
	{"international", "W:W28:B20-30", "7: square 28 is used twice"},
	{"international", "W:W51:B1", "3: there is no square 51"},
	{"international", "W:W0:B1", "3: there is no square 0"},
	{"international", "W:W31,K:B1", "6: 'K' is not a square"},
	{"international", "W:W35-31:B1", "3: '35-31' is neither a square nor a range of numbers"},
	{"international", "W:31:B1", "2: the list '31' must start with W or B"},
	{"international", "W:W31:B1:W31", "10: square 31 is used twice"},
	{"international", "W:W31:B1:?2",
	 "9: nothing shows whose pieces '?2' are; write W or B for the '?'"},
	{"international", "W:?31:?1",
	 "2: nothing shows whose pieces '?31' are; write W or B for the '?'"},
	{"international", "W:W0100:B1", "4: there is no square 100"},
	{"international", "W:W31:B1:H7,7", "9: the field 'H7,7' means nothing in this game"},
	{"russian", "W:Wc2:Bh8", "3: there is no square c2"},
	{"russian", "W:Wa1-c1:Bh8", "3: 'a1-c1' is neither a square nor a range of numbers"},
	{"russian", "W:WCa1:Bh8", "3: this game has no such piece as Ca1"},
	{"chascona", "W:WKa1:B", "3: this game has no such piece as Ka1"},
	{"chascona", "W:Wd4:B", "3: there is no square d4"},
	{"chascona", "W:W:B:H9", "6: the field 'H9' means nothing in this game"},
	{"chascona", "W:Wa1:B:H8,9:R", "0: a removal is due, but no man can be removed"},
	{"liebre", "W:Wa1:Bc3,c4",
	 "0: there must be one hare, in Black's list; family leap allows more"},
	{"vucuna", "B:WKa1:Bc3", "3: this game has no such piece as Ka1"},
	{"buxuna", "B:Wa3:Bc3", "0: the man on a3 stands on the rim, where only leaders go"},
};

static void check(const struct row *rows, size_t count)
{
	struct pdn_buffer actual = {0};
	int wrong = 0;

	for (const struct row *row = rows; row < rows + count; row++) {
		const struct pdn_variant *const variant = test_variant(row->variant);
		struct pdn_error error = {0};
		struct pdn_error warning = {0};
		struct pdn_fen fen;

		if (pdn_fen_read(variant, pdn_text_of(row->text), &fen, &error, &warning))
			pdn_put_fen(&actual, variant, variant->notation, &fen.position);
		else
			pdn_putf(&actual, "%zu: %s", error.where, error.message);
		if (pdn_failed(&warning))
			pdn_putf(&actual, " (%s)", warning.message);
		wrong += test_differs(row->text, &actual, row->expected);
	}
	assert_int_equal(wrong, 0);
}

static void good_positions(void **state)
{
	(void)state;
	check(good, PDN_COUNT(good));
}

static void sanmill_positions(void **state)
{
	(void)state;
	check(sanmill, PDN_COUNT(sanmill));
}

static void bad_positions(void **state)
{
	(void)state;
	check(bad, PDN_COUNT(bad));
}

static struct pdn_fen scan(const char *variant, const char *text)
{
	struct pdn_error error = {0};
	struct pdn_fen fen;

	assert_true(pdn_fen_scan(test_variant(variant), pdn_text_of(text), &fen, &error));
	return fen;
}

static void what_else_a_fen_says(void **state)
{
	(void)state;
	assert_true(scan("international", "B::").turn_only);
	assert_false(scan("international", "B:W:B").turn_only);
	assert_true(scan("international", "?:W31:B1").turn_unknown);
	assert_int_equal(scan("international", "W:W31:B1:H0:F12").move_number, 12);
	assert_int_equal(scan("russian", "W:W29:Bh8").notations,
			 1 << PDN_NUMERIC | 1 << PDN_ALGEBRAIC);
	assert_int_equal(scan("frisian", "W:WK47,50:BK1,5:+21+0").position.streak[PDN_BLACK], 2);
}

static void respelling(void **state)
{
	const struct pdn_variant *const russian = test_variant("russian");
	struct pdn_buffer out = {0};

	(void)state;
	assert_false(pdn_put_fen_respelled(&out, russian, PDN_NUMERIC, pdn_text_of("W:W29:B1-4")));
	assert_true(pdn_put_fen_respelled(&out, russian, PDN_ALGEBRAIC,
					  pdn_text_of("?:W29:BK1:H0:F3")));
	assert_int_equal(test_differs("respelled", &out, "?:Wa1:BKb8:H0:F3"), 0);
	assert_true(pdn_put_fen_respelled(&out, test_variant("frisian"), PDN_ALGEBRAIC,
					  pdn_text_of("W:WK46,47:B5:H2:+0+246")));
	assert_int_equal(test_differs("a count", &out, "W:WKa1,c1:Bj10:H2:+0+2a1"), 0);
	assert_true(pdn_put_fen_respelled(&out, test_variant("kings-vucuna"), PDN_NUMERIC,
					  pdn_text_of("B:WCf9,Ca8:Bc6")));
	assert_int_equal(test_differs("a crown, not c6", &out, "B:WC 6,C10:B30"), 0);
}

static void note_positions(void *context, struct pdn_replay *replay,
			   const struct pdn_worker_context *worker)
{
	(void)worker;
	pdn_put_char(context, replay->game->has_positions ? 'y' : 'n');
}

static void a_game_knows_whether_its_moves_have_positions(void **state)
{
	static const char text[] = "<game><move to='a1' fen='B:Wa1:B:H8,9'/><move to='d1'/></game>"
				   "<game><move to='a1'/></game>\n"
				   "{\"moves\":[{\"move\":\"a1\",\"fen\":\"B:Wa1:B:H8,9\"}]}\n"
				   "{\"moves\":[{\"move\":\"a1\",\"fen\":null}]}\n";
	struct pdn_buffer found = {0};

	(void)state;
	assert_true(test_each_game_in(pdn_text_of(text), NULL, note_positions, &found));
	assert_int_equal(test_differs("has_positions", &found, "ynyn"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(good_positions),
		cmocka_unit_test(sanmill_positions),
		cmocka_unit_test(bad_positions),
		cmocka_unit_test(what_else_a_fen_says),
		cmocka_unit_test(respelling),
		cmocka_unit_test(a_game_knows_whether_its_moves_have_positions),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
