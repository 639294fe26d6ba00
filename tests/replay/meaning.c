/*
 * Once a game has been written, it reads the same wherever it stands. Untagged games of every
 * variant, in every state, are read in files of their own. They are then written, shuffled and
 * joined several times over, each time in another style.
 */
#include "common/player.h"
#include "common/support.h"

#include "rules/fen.h"

enum kind { WHOLE, ILLEGAL, GAP, HIDDEN, POSITION, BARE, CUT, FOREIGN, REPLIES, KINDS };
enum { ROUNDS = 4, GAMES_MAX = 1024, PLIES_MAX = 40 };

static const struct pdn_write_options styles[] = {
	{.format = PDN_TO_PDN},
	{.format = PDN_TO_XML},
	{.format = PDN_TO_JSON, .with_fen = true},
	{.format = PDN_TO_PDN, .tidy = true},
	{.format = PDN_TO_XML, .strip = PDN_STRIP_COMMENTS},
	{.format = PDN_TO_PDN, .sets_notation = true, .notation = PDN_ALGEBRAIC},
	{.format = PDN_TO_JSON, .sets_notation = true, .notation = PDN_NUMERIC, .tidy = true},
	{.format = PDN_TO_PDN, .full_captures = true, .ends_with_result = true},
};

struct record {
	struct pdn_buffer meaning; /* as it was in its own file */
	struct pdn_buffer text;	   /* as it was last written */
};

struct pool {
	struct record record[GAMES_MAX];
	size_t count;
	struct pdn_write_options style;
};

static struct test_game game;

/* The game's text with something in place of so many bytes. */
static void put_changed(struct pdn_buffer *out, size_t offset, size_t length, const char *with)
{
	pdn_put(out, game.text.data, offset);
	pdn_put_string(out, with);
	pdn_put_text(out, pdn_text_after(pdn_buffer_text(&game.text), offset + length));
}

static void put_replies(struct pdn_buffer *out)
{
	for (uint32_t i = 0; i < game.plies; i++) {
		const struct test_ply *const ply = &game.ply[i];

		if (i % 2 == 0)
			pdn_putf(out, "%u. ", i / 2 + 1);
		pdn_putf(out, i % 2 == 0 ? "%.*s " : "(%.*s)\n", (int)ply->length,
			 game.text.data + ply->offset);
	}
	pdn_put_string(out, "*\n");
}

static void type_game(struct pdn_buffer *out, enum kind kind, uint64_t *seed)
{
	const struct pdn_variant *const variant = game.variant;

	game.text.length = 0;
	game.plies_max = 2 + test_random(seed, PLIES_MAX);
	game.annotated = test_random(seed, 2) == 0;
	test_play_game(&game, seed);

	const struct test_ply *const ply = &game.ply[test_random(seed, game.plies)];

	if (kind == CUT || kind == BARE || test_random(seed, 2) == 0)
		pdn_putf(out, "[Result \"%s\"]\n", test_random(seed, 2) == 0 ? "1-0" : "0-1");
	if (kind == FOREIGN)
		pdn_put_string(out, "[Variant \"Fanorona\"]\n");
	if (kind == POSITION) {
		pdn_put_string(out, "[FEN \"");
		pdn_put_fen(out, variant, variant->notation, &ply->before);
		pdn_put_string(out, "\"]\n");
	}
	if (kind == POSITION || kind == BARE)
		pdn_put_string(out, "*\n");
	else if (kind == ILLEGAL || kind == GAP)
		put_changed(out, ply->offset, ply->length, kind == GAP ? "--" : "12-12");
	else if (kind == HIDDEN)
		put_changed(out, ply->offset, 0, "% 11-15 23-19\n");
	else if (kind == CUT)
		pdn_put(out, game.text.data, ply->offset + ply->length);
	else if (kind == REPLIES)
		put_replies(out);
	else
		pdn_put_text(out, pdn_buffer_text(&game.text));
	pdn_put_string(out, "\n\n");
}

static void write_game(void *context, struct pdn_replay *replay,
		       const struct pdn_worker_context *worker)
{
	struct pool *const pool = context;

	assert_true(pool->count < GAMES_MAX);

	struct pdn_buffer *const text = &pool->record[pool->count++].text;

	text->length = 0;
	pdn_put_game(text, replay, &pool->style, worker->referee);
}

/* Writes the games of a file to the next records, and appends their meanings. */
static void take_file(struct pool *pool, const struct pdn_buffer *file, struct pdn_buffer *meanings)
{
	assert_true(test_put_meanings(meanings, pdn_buffer_text(file)));
	assert_true(test_each_game_in(pdn_buffer_text(file), NULL, write_game, pool));
}

static void use_style(struct pool *pool, size_t style)
{
	pool->style = styles[style];
	pool->style.catalogue = test_catalogue();
	pool->count = 0;
}

/* A file has one game, or two of one variant. */
static void fill(struct pool *pool, uint64_t *seed, struct pdn_buffer *meanings)
{
	struct pdn_buffer file = {0};

	for (size_t i = 0; i < test_catalogue()->count * KINDS; i++) {
		game.variant = pdn_catalogue_at(test_catalogue(), i / KINDS);
		file.length = 0;
		if (test_random(seed, 3) == 0)
			type_game(&file, WHOLE, seed);
		type_game(&file, (enum kind)(i % KINDS), seed);
		take_file(pool, &file, meanings);
	}

	struct pdn_text rest = pdn_buffer_text(meanings);

	for (size_t i = 0; i < pool->count; i++)
		pdn_put_text(&pool->record[i].meaning, pdn_text_cut(&rest, '\n'));
	pdn_buffer_free(&file);
}

static void shuffle(struct pool *pool, uint64_t *seed)
{
	for (size_t i = pool->count; i > 1; i--) {
		struct record *const other = &pool->record[test_random(seed, (uint32_t)i)];
		const struct record last = pool->record[i - 1];

		pool->record[i - 1] = *other;
		*other = last;
	}
}

static void join_and_write_again(struct pool *pool, uint64_t *seed)
{
	const size_t count = pool->count;
	struct pdn_buffer file = {0};
	struct pdn_buffer meanings = {0};

	shuffle(pool, seed);
	pdn_put_string(&file, pdn_writers[pool->style.format]->head);
	for (size_t i = 0; i < count; i++)
		pdn_put_text(&file, pdn_buffer_text(&pool->record[i].text));
	pdn_put_string(&file, pdn_writers[pool->style.format]->foot);
	use_style(pool, test_random(seed, PDN_COUNT(styles)));
	take_file(pool, &file, &meanings);
	assert_int_equal(pool->count, count);

	struct pdn_text rest = pdn_buffer_text(&meanings);

	for (struct record *record = pool->record; record < pool->record + count; record++) {
		const struct pdn_text now = pdn_text_cut(&rest, '\n');

		if (!pdn_text_equal(now, pdn_buffer_text(&record->meaning)))
			fail_msg("'%s' has become '%.*s':\n%s", pdn_buffer_string(&record->meaning),
				 PDN_SHOW(now), pdn_buffer_string(&record->text));
	}
	pdn_buffer_free(&file);
	pdn_buffer_free(&meanings);
}

static void joined_games_keep_their_meaning(void **state)
{
	static const char *const states[] = {
		"english valid", "russian? invalid",   "vucuna incomplete",
		"liebre valid",	 "morris? incomplete", "? valid, 0 plies",
		", cut"};
	static struct pool pool;
	struct pdn_buffer met = {0};
	uint64_t seed = 20;

	(void)state;
	for (size_t style = 0; style < PDN_COUNT(styles); style++) {
		struct pdn_buffer meanings = {0};

		use_style(&pool, style);
		fill(&pool, &seed, &meanings);
		for (unsigned round = 0; round < ROUNDS; round++)
			join_and_write_again(&pool, &seed);
		for (size_t i = 0; i < pool.count; i++) {
			pdn_buffer_free(&pool.record[i].meaning);
			pdn_buffer_free(&pool.record[i].text);
		}
		pdn_put_text(&met, pdn_buffer_text(&meanings));
		pdn_buffer_free(&meanings);
	}
	for (size_t i = 0; i < PDN_COUNT(states); i++)
		if (strstr(pdn_buffer_string(&met), states[i]) == NULL)
			fail_msg("no game was '%s'", states[i]);
	pdn_buffer_free(&met);
	pdn_buffer_free(&game.text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(joined_games_keep_their_meaning),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
