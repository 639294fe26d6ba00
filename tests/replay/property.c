/* What holds of every random game, in every variant and arrangement. */
#include "common/player.h"
#include "common/support.h"
#include "repair/repair.h"

#include "pdz/filters.h"
#include "replay/referee.h"
#include "rules/path.h"

#include <stdlib.h>

enum { GAMES = 6, SHORT_GAME = 60, TERSE_GAMES = 3000 };

/* What became of the one game in a text. */
struct finding {
	unsigned games;
	uint32_t errors;
	uint32_t first_error_ply;
	uint32_t plies;
	bool end_in_doubt;
	struct pdn_position end;
	struct pdn_outcome outcome;
	uint32_t nodes[3];
	bool ambiguous;
};

static struct test_game game;

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct finding *const finding = context;
	const struct pdn_diagnostic *item = replay->diagnostics.first;

	(void)worker;
	while (item != NULL && item->severity != PDN_ERROR)
		item = item->next;
	*finding =
		(struct finding){finding->games + 1,
				 replay->diagnostics.count[PDN_ERROR],
				 item != NULL ? item->ply : 0,
				 replay->plies,
				 replay->end_in_doubt,
				 replay->end,
				 replay->outcome,
				 {0},
				 pdn_diagnostics_have(&replay->diagnostics, PDN_AMBIGUOUS_CAPTURE)};
	for (uint32_t i = 0; i < replay->game->node_count; i++) {
		finding->nodes[0] += replay->game->nodes[i].kind == PDN_NODE_MOVE;
		finding->nodes[1] += replay->game->nodes[i].kind == PDN_NODE_COMMENT;
		finding->nodes[2] += replay->game->nodes[i].kind == PDN_NODE_BEGIN;
	}
}

static struct finding read_one(const struct pdn_buffer *text)
{
	struct finding finding = {0};

	assert_true(test_each_game_in(pdn_buffer_text(text), NULL, note, &finding));
	assert_int_equal(finding.games, 1);
	return finding;
}

static void for_each_game(uint32_t plies, bool annotated, void (*check)(uint64_t *seed))
{
	uint64_t seed = plies;

	for (size_t i = 0; i < test_catalogue()->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(test_catalogue(), i);

		for (size_t round = 0; round < GAMES; round++) {
			game.variant = variant;
			game.start = round % variant->start_count;
			game.plies_max = plies;
			game.annotated = annotated;
			game.text.length = 0;
			pdn_putf(&game.text, "[Variant \"%s\"]\n[Arrangement \"%s\"]\n",
				 variant->name, variant->start[game.start].name);
			test_play_game(&game, &seed);
			check(&seed);
		}
	}
	pdn_buffer_free(&game.text);
}

static void assert_is_the_game(const struct pdn_buffer *text)
{
	const struct finding finding = read_one(text);

	if (finding.errors != 0)
		fail_msg("invalid at ply %u:\n%.*s", finding.first_error_ply,
			 PDN_SHOW(pdn_buffer_text(text)));
	assert_int_equal(finding.plies, game.plies);
	assert_false(finding.end_in_doubt);
	assert_memory_equal(&finding.end, &game.end, sizeof game.end);
	assert_memory_equal(finding.nodes, game.nodes, sizeof game.nodes);
	if (pdn_is_finished(game.outcome))
		assert_memory_equal(&finding.outcome, &game.outcome, sizeof game.outcome);
}

static void check_round_trip(uint64_t *seed)
{
	const enum pdn_notation other =
		game.variant->notation == PDN_NUMERIC ? PDN_ALGEBRAIC : PDN_NUMERIC;
	const struct pdn_write_options odd = {.format = test_random(seed, 2) == 0 ? PDN_TO_PDN
										  : PDN_TO_XML,
					      .sets_notation = true,
					      .notation = other,
					      .full_captures = true,
					      .ends_with_result = true};
	struct pdn_buffer pdn = {0};
	struct pdn_buffer xml = {0};
	struct pdn_buffer back = {0};

	assert_is_the_game(&game.text);
	assert_true(test_convert(&pdn, pdn_buffer_text(&game.text), NULL,
				 (struct pdn_write_options){0}));
	assert_true(test_convert(&xml, pdn_buffer_text(&game.text), NULL,
				 (struct pdn_write_options){.format = PDN_TO_XML}));
	assert_is_the_game(&pdn);
	assert_is_the_game(&xml);
	assert_true(
		test_convert(&back, pdn_buffer_text(&xml), NULL, (struct pdn_write_options){0}));
	assert_string_equal(pdn_buffer_string(&back), pdn_buffer_string(&pdn));
	assert_true(
		test_convert(&back, pdn_buffer_text(&pdn), NULL, (struct pdn_write_options){0}));
	assert_string_equal(pdn_buffer_string(&back), pdn_buffer_string(&pdn));
	assert_true(test_convert(&back, pdn_buffer_text(&game.text), NULL,
				 (struct pdn_write_options){.format = PDN_TO_JSON}));
	assert_is_the_game(&back);
	assert_true(test_convert(&back, pdn_buffer_text(&pdn), NULL, odd));
	assert_is_the_game(&back);
	pdn_buffer_free(&pdn);
	pdn_buffer_free(&xml);
	pdn_buffer_free(&back);
}

static void annotated_games_survive_every_format(void **state)
{
	(void)state;
	for_each_game(SHORT_GAME, true, check_round_trip);
}

static void games_played_to_the_end_survive_every_format(void **state)
{
	(void)state;
	for_each_game(TEST_PLIES_MAX, false, check_round_trip);
}

struct buffer_sink {
	struct pdn_sink sink;
	struct pdn_buffer *out;
};

static bool push_to_buffer(struct pdn_sink *sink, struct pdn_text bytes)
{
	pdn_put_text(((struct buffer_sink *)sink)->out, bytes);
	return true;
}

static bool finish_buffer(struct pdn_sink *sink)
{
	return !((struct buffer_sink *)sink)->out->failed;
}

static void assert_unpacks(struct pdn_text text, bool fast)
{
	const struct pdz_pack_options options = {
		.catalogue = test_catalogue(), .fast = fast, .threads = 1};
	struct buffer_sink *const below = malloc(sizeof *below);
	struct pdn_error error = {0};
	struct pdn_buffer archive = {0};
	struct pdn_buffer plain = {0};

	assert_non_null(below);
	*below = (struct buffer_sink){
		{.push = push_to_buffer, .finish = finish_buffer, .error = &error}, &archive};

	struct pdn_sink *const sink = pdz_sink_pack(&below->sink, &options);

	assert_true(pdn_sink_write(sink, text) && pdn_sink_finish(sink));
	pdn_sink_close(sink);

	struct pdn_source *const source =
		pdz_source_unpack(pdn_source_of_text(pdn_buffer_text(&archive), &error), 1);

	while (pdn_source_append(source, &plain, 4096) > 0)
		continue;
	pdn_source_close(source);
	assert_true(pdn_text_equal(pdn_buffer_text(&plain), text));
	assert_in_range(archive.length, 1, text.length / 2);
	pdn_buffer_free(&archive);
	pdn_buffer_free(&plain);
}

static struct pdn_buffer collection;

static void collect(uint64_t *seed)
{
	pdn_putf(&collection, "[Round \"%u\"]\n", test_random(seed, 9));
	pdn_put_text(&collection, pdn_buffer_text(&game.text));
}

/* Games that an archive models lie here among those that it packs as text. */
static void games_survive_both_kinds_of_archive(void **state)
{
	(void)state;
	for_each_game(SHORT_GAME, false, collect);
	assert_unpacks(pdn_buffer_text(&collection), false);
	assert_unpacks(pdn_buffer_text(&collection), true);
	pdn_buffer_free(&collection);
}

/* Whatever the later moves settle must be what was played. */
static void short_captures_are_never_misread(void **state)
{
	static const char *const names[] = {"english", "russian", "frisian", "turkish", "liebre"};
	struct pdn_buffer xml = {0};
	unsigned ambiguous = 0;
	uint64_t seed = 0;

	(void)state;
	for (size_t i = 0; i < TERSE_GAMES; i++) {
		game.variant = test_variant(names[i % PDN_COUNT(names)]);
		game.start = game.text.length = 0;
		game.plies_max = 2 * SHORT_GAME;
		game.annotated = false;
		game.terse = true;
		pdn_putf(&game.text, "[Variant \"%s\"]\n", game.variant->name);
		test_play_game(&game, &seed);

		const struct finding finding = read_one(&game.text);

		assert_int_equal(finding.errors, 0);
		assert_int_equal(finding.plies, game.plies);
		if (!finding.end_in_doubt)
			assert_memory_equal(&finding.end, &game.end, sizeof game.end);
		if (!finding.ambiguous)
			continue;
		ambiguous++;
		assert_true(test_convert(&xml, pdn_buffer_text(&game.text), NULL,
					 (struct pdn_write_options){.format = PDN_TO_XML}));
		assert_int_equal(read_one(&xml).errors, 0);
		assert_int_equal(read_one(&xml).end_in_doubt, finding.end_in_doubt);
	}
	assert_in_range(ambiguous, TERSE_GAMES / 100, TERSE_GAMES);
	game.terse = false;
	pdn_buffer_free(&game.text);
	pdn_buffer_free(&xml);
}

/* Two points that no legal move starts and ends on, as the generator alone tells. */
static struct pdn_path illegal_path(const struct pdn_position *position, uint64_t *seed)
{
	const struct pdn_board *const board = &game.variant->board;

	pdn_legal_moves(game.variant, position, &game.moves);
	for (;;) {
		const uint8_t from = board->order[0][test_random(seed, board->point_count)];
		const uint8_t to = board->order[0][test_random(seed, board->point_count)];
		size_t i = 0;

		while (i < game.moves.count &&
		       (game.moves.move[i].from != from || game.moves.move[i].to != to))
			i++;
		if (i == game.moves.count && from != to)
			return (struct pdn_path){.count = 2, .point = {from, to}};
	}
}

static void check_illegal_move(uint64_t *seed)
{
	const uint32_t index = test_random(seed, game.plies);
	const struct test_ply *const ply = &game.ply[index];
	const struct pdn_path path = illegal_path(&ply->before, seed);
	struct pdn_buffer spoilt = {0};
	struct pdn_buffer xml = {0};

	pdn_put(&spoilt, game.text.data, ply->offset);
	pdn_put_path(&spoilt, game.variant, game.variant->notation, &path);
	pdn_put_text(&spoilt,
		     pdn_text_after(pdn_buffer_text(&game.text), ply->offset + ply->length));
	assert_true(test_convert(&xml, pdn_buffer_text(&spoilt), NULL,
				 (struct pdn_write_options){.format = PDN_TO_XML}));
	for (size_t i = 0; i < 2; i++) {
		const struct finding finding = read_one(i == 0 ? &spoilt : &xml);

		assert_int_equal(finding.errors, 1);
		assert_int_equal(finding.first_error_ply, index + 1);
		assert_int_equal(finding.plies, index);
		assert_memory_equal(finding.nodes, game.nodes, sizeof game.nodes);
	}
	pdn_buffer_free(&spoilt);
	pdn_buffer_free(&xml);
}

static void an_illegal_move_is_caught_at_its_ply(void **state)
{
	(void)state;
	for_each_game(SHORT_GAME + 1, true, check_illegal_move);
}

static void repair(void *context, struct pdn_replay *replay,
		   const struct pdn_worker_context *worker)
{
	struct pdn_repair found;

	pdn_find_repair(&found, replay, worker->arena, pdn_referee_moves(worker->referee));
	assert_in_range(found.count, 1, PDN_SUGGESTIONS_MAX);

	struct pdn_replay *const mended = pdn_apply_repair(&found, worker->referee);

	assert_non_null(mended);
	note(context, mended, worker);
}

static void check_repair(uint64_t *seed)
{
	const struct test_ply *const ply = &game.ply[test_random(seed, game.plies)];
	struct pdn_buffer spoilt = {0};
	struct finding finding = {0};

	pdn_put(&spoilt, game.text.data, ply->offset + ply->length);
	pdn_put_char(&spoilt, ' ');
	pdn_put_text(&spoilt, pdn_text_after(pdn_buffer_text(&game.text), ply->offset));
	/* In morris a man may take the point that a removal has just freed, and so repeat a move.
	 */
	if (read_one(&spoilt).errors > 0) {
		assert_true(test_each_game_in(pdn_buffer_text(&spoilt), NULL, repair, &finding));
		assert_int_equal(finding.plies, game.plies);
		assert_memory_equal(&finding.end, &game.end, sizeof game.end);
	}
	pdn_buffer_free(&spoilt);
}

static void a_move_written_twice_is_repaired_in_every_variant(void **state)
{
	(void)state;
	for_each_game(SHORT_GAME / 3, false, check_repair);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(annotated_games_survive_every_format),
		cmocka_unit_test(games_played_to_the_end_survive_every_format),
		cmocka_unit_test(games_survive_both_kinds_of_archive),
		cmocka_unit_test(short_captures_are_never_misread),
		cmocka_unit_test(an_illegal_move_is_caught_at_its_ply),
		cmocka_unit_test(a_move_written_twice_is_repaired_in_every_variant),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
