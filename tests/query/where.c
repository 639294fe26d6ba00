/* The language of queries: what each means, and where its mistakes are shown. */
#include "query/where.h"

#include "common/support.h"
#include "replay/referee.h"

enum { NEVER = -1, GAVE_UP = -2, LAST = 5 };

/* White takes a man at ply 3, and Black takes one back at ply 4. */
static const char exchange[] = "[Event \"Wörld\"][Date \"1970.06.??\"][EventDate "
			       "\"197?.??.??\"][Round \"10\"][White \"Łęcki\"][Black \"Йож\"]"
			       "[WhiteRating \"2250\"][BlackRating \"?\"][Score \"-1.5\"][Site "
			       "\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\"][GameType \"20\"]\n"
			       "1. 32-28 {a} 19-23 (1... 18-23) 2. 28x19 14x23 3. 37-32 2-0\n";

struct search {
	struct pdn_where *where;
	bool may_hold;
	int64_t ply;
};

static void visit(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct search *const search = context;
	struct pdn_subject subject = {.replay = replay,
				      .moves = pdn_referee_moves(worker->referee)};
	struct pdn_where_scratch scratch = {0};
	uint32_t ply;

	search->may_hold = pdn_where_may_hold(search->where, replay->game, &scratch);
	search->ply =
		pdn_where_find(search->where, &subject, &scratch, &ply) ? (int64_t)ply : NEVER;
	if (scratch.matcher.error_number != 0)
		search->ply = GAVE_UP;
	pdn_buffer_free(&subject.scratch);
	pdn_where_scratch_free(&scratch);
}

static struct search search_in(const char *game, const char *query, unsigned flags)
{
	struct pdn_error error = {0};
	struct search search = {.where = pdn_where_compile(pdn_text_of(query), flags, &error)};

	assert_string_equal(error.message, "");
	assert_true(test_each_game_in(pdn_text_of(game), NULL, visit, &search));
	assert_true(search.may_hold || search.ply == NEVER);
	pdn_where_free(search.where);
	return search;
}

static void queries_are_met_at_their_ply(void **state)
{
	static const struct {
		const char *query;
		int ply;
	} cases[] = {
		{"Round > 9 and Round == 10.0 and Score < -1 and Score == -1.5", LAST},
		{"WhiteRating - 250 == 2000 and 10 - 3 - 2 == 5 and 10 - (3 - 2) == 9", LAST},
		{"Event > 'W' and Event < \"X\" and Event != 5 and BlackRating == '?'", LAST},
		{"BlackRating < 1 or BlackRating >= 1 or BlackRating != 1 or Event > 1", NEVER},
		{"Absent == 1 or Absent != 1 or Absent ~ '' or Absent + 1 > 0", NEVER},
		{"not Absent == 1", LAST},
		{"1 == 1 or 1 == 2 and 1 == 2", LAST},
		{"(1 == 1 or 1 == 2) and 1 == 2", NEVER},
		{"not 1 == 2 and 1 == 2", NEVER},
		{"Date >= '1970' and Date <= 1970 and Date == '1970' and '1970-07' > Date", LAST},
		{"Date > '1970' or Date < '1970' or Date != '1970'", NEVER},
		{"Date >= '1970.06.15' or Date < '1970.06.15' or Date == '1970.06.15'", NEVER},
		{"Date > '31 May 1970' and EventDate < '1980' and not EventDate < '1975'", LAST},
		{"pieces == 40", 0},
		{"captures == 0", 1},
		{"ply == plies - 1 and year == 1970", 4},
		{"-balance == -1", 3},
		{"move == '28x19' and from == 28 and taken == 23 and from != to", 3},
		{"comment ~ 'a' or Round == 1", 1},
		{"white(28) == 1 and black(23) == 1 and empty(19, 32) == 2", 2},
		{"white(31..50, 31) == 20 and kings(1..50) == 0", 0},
		{"white(e5) == 1", 1},
		{"white(1..51) >= 0 or empty(a2) >= 0 or black(200) != 7", NEVER},
		{"pieces == 40 for 3", 2},
		{"pieces == 40 for 4", NEVER},
		{"balance == 0 for 2 then balance == 0 for 2", 2},
		{"balance == 1 then balance == 0 for 2", 5},
		{"captures == 1 then captures == 1", 4},
		{"captures == 1 then captures == 1 then captures == 1", NEVER},
		{"ply == 2 then pieces == 40", NEVER},
		{"year == 1970 for 2", 1},
		{"Site ~ '^(a|aa)+$'", GAVE_UP},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(cases); i++)
		if (search_in(exchange, cases[i].query, 0).ply != cases[i].ply)
			fail_msg("%s", cases[i].query);
}

static void squares_are_those_of_the_board(void **state)
{
	const char *const russian = "[GameType \"25\"]\n1. c3-d4 *\n";

	(void)state;
	assert_int_equal(search_in(russian, "white(d4) == 1 and from == 'c3'", 0).ply, 1);
	assert_int_equal(search_in(russian, "empty(1..32) == 8", 0).ply, 0);
	assert_int_equal(search_in(russian, "empty(1..33) >= 0", 0).ply, NEVER);
	assert_int_equal(
		search_in("[GameType \"20\"][FEN \"W:WK46,47:BK5\"] *", "kings(5, 46, 47) == 2", 0)
			.ply,
		0);
}

static void material_changes_without_a_capture(void **state)
{
	(void)state;
	assert_int_equal(
		search_in("[GameType \"20\"][FEN \"W:W12:B30\"] 1. 12-7 30-34 2. 7-1 34-39 *",
			  "white_kings == 1", 0)
			.ply,
		3);
	assert_int_equal(search_in("[GameType \"20\"] 1. 32-28 /FEN \"B:W50:B1\"/ 1-6 2. 50-45 *",
				   "pieces == 2", 0)
				 .ply,
			 2);
}

static void tags_rule_a_game_out_before_its_replay(void **state)
{
	(void)state;
	assert_false(search_in(exchange, "captures > 0 and not year == 1970", 0).may_hold);
	assert_false(search_in(exchange, "ply == 1 then White == 'Other'", 0).may_hold);
	assert_true(search_in(exchange, "captures > 9 or year == 1", 0).may_hold);
	assert_int_equal(
		search_in("[GameType \"21\"][Red \"A\"] 1. 11-15 *", "Black == 'A'", 0).ply, 1);
}

static void case_and_accents_can_be_ignored(void **state)
{
	const unsigned both = PDN_IGNORE_CASE | PDN_IGNORE_ACCENTS;

	(void)state;
	assert_int_equal(search_in(exchange, "White ~ 'Lecki'", PDN_IGNORE_CASE).ply, NEVER);
	assert_int_equal(search_in(exchange, "White ~ '^Lecki$'", PDN_IGNORE_ACCENTS).ply, LAST);
	assert_int_equal(search_in(exchange, "White ~ 'lecki'", PDN_IGNORE_ACCENTS).ply, NEVER);
	assert_int_equal(
		search_in(exchange, "White ~ 'l\\écki' and Event ~ 'wo\u0301rld'", both).ply, LAST);
	assert_int_equal(search_in(exchange, "Black ~ 'И\u0306ож' and not Black ~ 'Иож'", both).ply,
			 LAST);
}

static void a_mistake_has_an_offset_and_a_reason(void **state)
{
	static const struct {
		const char *query;
		size_t offset;
		const char *words;
	} cases[] = {
		{"", 0, "expected a field"},
		{"ply = 1", 4, "\"==\""},
		{"ply > 1 && ply < 3", 8, "\"and\""},
		{"ply > 1 AND ply < 3", 8, "lower case"},
		{"captuers > 1", 0, "captures"},
		{"Event == 'World", 9, "not closed"},
		{"turn == white", 8, "'white'"},
		{"status == valid", 10, "'valid'"},
		{"move == 32-28", 8, "quotes"},
		{"move == 32x23", 8, "quotes"},
		{"Date > 1970-01-01", 7, "quotes"},
		{"Date > 'soon'", 7, "a date"},
		{"Event ~ World", 8, "quotes"},
		{"Event ~ 'a[b'", 12, "]"},
		{"crowns", 6, "comparison"},
		{"1 < ply < 3", 8, "and"},
		{"(ply > 1", 0, "not closed"},
		{"ply > 1)", 7, "closes nothing"},
		{"(ply > 1 for 2)", 9, "parentheses"},
		{"ply > 1 for 0", 12, "from 1"},
		{"(ply > 1) + 1 > 0", 1, "not a condition"},
		{"ply + 'a' > 0", 6, "numbers"},
		{"white() > 0", 6, "a square"},
		{"white(9..2) > 0", 9, "before"},
		{"white(a1..a8) > 0", 6, "of numbers"},
		{"white(31-50) > 0", 8, "31..50"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(cases); i++) {
		struct pdn_error error = {0};

		assert_null(pdn_where_compile(pdn_text_of(cases[i].query), 0, &error));
		if (error.where != cases[i].offset || strstr(error.message, cases[i].words) == NULL)
			fail_msg("%s: at %zu: %s", cases[i].query, error.where, error.message);
	}
}

static const char *repeated(struct pdn_buffer *text, const char *start, size_t times,
			    const char *end)
{
	text->length = 0;
	for (size_t i = 0; i < times; i++)
		pdn_put_string(text, start);
	pdn_put_string(text, end);
	return pdn_buffer_string(text);
}

static void nesting_is_limited_and_chains_are_not(void **state)
{
	static const char *const openers[] = {"(", "not ", "-("};
	struct pdn_buffer text = {0};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(openers); i++) {
		struct pdn_error error = {0};

		assert_null(pdn_where_compile(pdn_text_of(repeated(&text, openers[i], 1000000, "")),
					      0, &error));
		assert_int_equal(error.kind, PDN_OVER_LIMIT);
	}
	assert_int_equal(
		search_in(exchange, repeated(&text, "not ", PDN_WHERE_NESTING, "ply == 2"), 0).ply,
		2);
	assert_int_equal(
		search_in(exchange, repeated(&text, "(ply < 0) or ", 50000, "ply == 2"), 0).ply, 2);
	assert_int_equal(
		search_in(exchange, repeated(&text, "1 + ", 100000, "ply == 100003"), 0).ply, 3);
	pdn_buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(queries_are_met_at_their_ply),
		cmocka_unit_test(squares_are_those_of_the_board),
		cmocka_unit_test(material_changes_without_a_capture),
		cmocka_unit_test(tags_rule_a_game_out_before_its_replay),
		cmocka_unit_test(case_and_accents_can_be_ignored),
		cmocka_unit_test(a_mistake_has_an_offset_and_a_reason),
		cmocka_unit_test(nesting_is_limited_and_chains_are_not),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
