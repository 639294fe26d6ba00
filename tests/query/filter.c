/* Reading conditions, and the ply at which a game meets them. */
#include "query/filter.h"

#include "common/support.h"
#include "replay/referee.h"

struct search {
	struct pdn_filter filter;
	struct pdn_match match;
};

static bool add(struct pdn_filter *filter, enum pdn_condition_kind kind, const char *text,
		struct pdn_error *error)
{
	const struct pdn_condition_options options = {.catalogue = test_catalogue()};

	return pdn_filter_add(filter, kind, text, &options, error);
}

static void visit(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct search *const search = context;
	struct pdn_filter_scratch scratch = {0};
	struct pdn_subject subject = {.replay = replay,
				      .moves = pdn_referee_moves(worker->referee)};

	search->match = pdn_filter_match(&search->filter, &subject, &scratch);
	pdn_filter_scratch_free(&scratch);
}

/* The ply of the match, or -1. */
static int64_t ply_of(enum pdn_condition_kind kind, const char *text)
{
	const char *const game =
		"[GameType \"20\"]\n1. 32-28 {a} 19-23 (1... 18-23) 2. 28x19 14x23 3. 37-32 *\n";
	struct search search = {0};
	struct pdn_error error = {0};

	assert_true(add(&search.filter, kind, text, &error));
	assert_false(pdn_failed(&error));
	assert_true(test_each_game_in(pdn_text_of(game), NULL, visit, &search));
	pdn_filter_free(&search.filter);
	return search.match.holds ? (int64_t)search.match.ply : -1;
}

static void a_match_tells_its_ply(void **state)
{
	(void)state;
	assert_int_equal(ply_of(PDN_IF_MATERIAL, "20+0:20+0"), 0);
	assert_int_equal(ply_of(PDN_IF_PATTERN, "W:W28:B23"), 2);
	assert_int_equal(ply_of(PDN_IF_MATERIAL, "20+0:19+0"), 3);
	assert_int_equal(ply_of(PDN_IF_MATERIAL, "19+0:19+0"), 4);
	assert_int_equal(ply_of(PDN_IF_COMMENT, "a"), 5);
	assert_int_equal(ply_of(PDN_IF_MATERIAL, "1+0:1+0"), -1);
}

static size_t offset_of_mistake(enum pdn_condition_kind kind, const char *text)
{
	struct pdn_filter filter = {0};
	struct pdn_error error = {0};

	assert_false(add(&filter, kind, text, &error));
	assert_int_equal(error.kind, PDN_MALFORMED_INPUT);
	assert_int_equal(filter.count, 0);
	pdn_filter_free(&filter);
	return error.where;
}

static void a_mistake_has_an_offset(void **state)
{
	(void)state;
	assert_int_equal(offset_of_mistake(PDN_IF_GAMES, "3,7x"), 3);
	assert_int_equal(offset_of_mistake(PDN_IF_PLIES, "9..2"), 3);
	assert_int_equal(offset_of_mistake(PDN_IF_TAG, "Event=[a"), 8);
	assert_int_equal(offset_of_mistake(PDN_IF_MATERIAL, "3+1;2+0"), 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_match_tells_its_ply),
		cmocka_unit_test(a_mistake_has_an_offset),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
