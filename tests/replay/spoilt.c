/* Random annotated games of every variant, spoilt as people and disks spoil them. */
#include "common/player.h"
#include "common/support.h"

#include "replay/players.h"

enum { GAMES = 3, PLIES = 24, SPOILINGS = 8 };

/* What became of all the games in a text. */
struct findings {
	struct pdn_buffer verdicts; /* a letter for each */
	struct pdn_buffer moves;    /* of all lines, as they were read */
	bool all_valid;
	bool fails_in_variation;
	bool silent; /* every game is complete, and has no diagnostic */
};

static struct test_game game;

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct findings *const findings = context;

	(void)worker;
	pdn_put_char(&findings->verdicts, !pdn_is_invalid(replay) ? 'v' : 'i');
	findings->all_valid &= !pdn_is_invalid(replay);
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next)
		findings->fails_in_variation |= item->severity == PDN_ERROR && item->in_variation;
	findings->silent &= replay->complete && replay->diagnostics.first == NULL;
	for (uint32_t i = 0; i < replay->game->node_count; i++)
		if (replay->game->nodes[i].kind == PDN_NODE_MOVE)
			pdn_put_text(&findings->moves, pdn_node_text(&replay->game->nodes[i]));
}

static struct findings read_all(const struct pdn_buffer *text)
{
	struct findings findings = {.all_valid = true, .silent = true};

	assert_true(test_each_game_in(pdn_buffer_text(text), NULL, note, &findings));
	return findings;
}

static void forget(struct findings *findings)
{
	pdn_buffer_free(&findings->verdicts);
	pdn_buffer_free(&findings->moves);
}

static const char *skip_past(const char *at, const char *stops)
{
	at += strcspn(at, stops);
	return at + (*at != '\0');
}

/* The moves that a person sees: every word of the body that is no number, mark, glyph or result. */
static void put_moves_shown(struct pdn_buffer *out, const char *at)
{
	while (*at != '\0') {
		const size_t digits = strspn(at + (*at == '$'), "0123456789") + (*at == '$');
		const struct pdn_text word = {at, strcspn(at, " \n{}()[!?$*%.")};

		if (pdn_is_among(*at, "{[%")) {
			at = skip_past(at, *at == '{' ? "}" : "\n");
		} else if (digits > 0 && (*at == '$' || at[digits] == '.')) {
			at += digits;
		} else {
			if (!pdn_is_standard_result(word))
				pdn_put_text(out, word);
			at += word.length + (word.length == 0);
		}
	}
}

static void assert_verdicts_last(const struct pdn_buffer *text, struct findings *before)
{
	static const struct pdn_write_options styles[] = {
		{.format = PDN_TO_PDN},
		{.format = PDN_TO_XML},
		{.format = PDN_TO_JSON},
		{.tidy = true, .strip = PDN_STRIP_COMMENTS | PDN_STRIP_VARIATIONS},
		{.sets_notation = true, .notation = PDN_ALGEBRAIC, .ends_with_result = true},
	};
	struct pdn_buffer once = {0};
	struct pdn_buffer twice = {0};

	for (size_t i = 0; i < PDN_COUNT(styles); i++) {
		if (before->fails_in_variation && (styles[i].strip & PDN_STRIP_VARIATIONS))
			continue;
		assert_true(test_convert(&once, pdn_buffer_text(text), NULL, styles[i]));
		assert_true(test_convert(&twice, pdn_buffer_text(&once), NULL, styles[0]));

		struct findings after = read_all(&twice);

		if (!pdn_text_equal(pdn_buffer_text(&after.verdicts),
				    pdn_buffer_text(&before->verdicts)))
			fail_msg("style %zu makes %s of %s:\n%.*s\n%s", i,
				 pdn_buffer_string(&after.verdicts),
				 pdn_buffer_string(&before->verdicts),
				 PDN_SHOW(pdn_buffer_text(text)), pdn_buffer_string(&once));
		forget(&after);
	}
	pdn_buffer_free(&once);
	pdn_buffer_free(&twice);
}

enum demand { NO_SILENT_MISREAD, SOME_DIAGNOSTIC, INVALID };

static void judge(struct pdn_buffer *spoilt, enum demand demand)
{
	struct findings findings = read_all(spoilt);
	struct pdn_buffer shown = {0};

	put_moves_shown(&shown, pdn_buffer_string(spoilt));
	if ((demand == INVALID && findings.all_valid) ||
	    (findings.silent &&
	     (demand == SOME_DIAGNOSTIC ||
	      !pdn_text_equal(pdn_buffer_text(&shown), pdn_buffer_text(&findings.moves)))))
		fail_msg("this passes:\n%s", pdn_buffer_string(spoilt));
	assert_verdicts_last(spoilt, &findings);
	forget(&findings);
	pdn_buffer_free(&shown);
}

/* The game's text with one byte replaced by a string. */
static void replace(struct pdn_buffer *spoilt, size_t offset, const char *with)
{
	pdn_put(spoilt, game.text.data, offset);
	pdn_put_string(spoilt, with);
	pdn_put_text(spoilt, pdn_text_after(pdn_buffer_text(&game.text), offset + 1));
}

static void change_a_character(struct pdn_buffer *spoilt, uint64_t *seed)
{
	static const char *const slips[] = {"",	 "0", "1", "7", "a",  "c", "l", "O",
					    "x", "-", "%", ";", "$",  "/", "=", "[",
					    "]", "{", "}", "(", "\"", "З", "_"};
	const struct test_ply *const ply = &game.ply[test_random(seed, game.plies)];

	replace(spoilt, ply->offset + test_random(seed, (uint32_t)ply->length),
		slips[test_random(seed, PDN_COUNT(slips))]);
	judge(spoilt, NO_SILENT_MISREAD);
}

/* Whether a move of the main line stands between the offset and the next opening brace. */
static bool move_follows(size_t offset)
{
	const size_t next = offset + strcspn(pdn_buffer_string(&game.text) + offset, "{");

	for (uint32_t i = 0; i < game.plies; i++)
		if (game.ply[i].offset > offset && game.ply[i].offset < next &&
		    game.ply[i].length > 2)
			return true;
	return false;
}

static void lose_a_bracket(struct pdn_buffer *spoilt, uint64_t *seed)
{
	size_t offset;

	do
		offset = test_random(seed, (uint32_t)game.text.length);
	while (!pdn_is_among(game.text.data[offset], "{}()\""));
	replace(spoilt, offset, "");
	judge(spoilt,
	      game.text.data[offset] == '}' && move_follows(offset) ? INVALID : NO_SILENT_MISREAD);
}

static void cut_the_file(struct pdn_buffer *spoilt, uint64_t *seed)
{
	const size_t first = game.ply[0].offset;
	const size_t last = game.ply[game.plies - 1].offset;

	pdn_put(spoilt, game.text.data, first + test_random(seed, (uint32_t)(last - first + 1)));
	judge(spoilt, SOME_DIAGNOSTIC);
}

static void spoil_games(void (*spoil)(struct pdn_buffer *spoilt, uint64_t *seed))
{
	struct pdn_buffer spoilt = {0};
	uint64_t seed = 1;

	for (size_t i = 0; i < GAMES * test_catalogue()->count; i++) {
		game.variant = pdn_catalogue_at(test_catalogue(), i / GAMES);
		game.plies_max = PLIES;
		game.annotated = true;
		game.text.length = 0;
		pdn_put_string(&game.text, "[Result \"1-0\"]\n[Termination \"time\"]\n");
		if (i % GAMES != 0)
			pdn_putf(&game.text, "[Variant \"%s\"]\n\n", game.variant->name);
		test_play_game(&game, &seed);
		for (size_t j = 0; j < SPOILINGS; j++) {
			spoilt.length = 0;
			spoil(&spoilt, &seed);
		}
	}
	pdn_buffer_free(&spoilt);
	pdn_buffer_free(&game.text);
}

static void a_changed_character_is_never_misread(void **state)
{
	(void)state;
	spoil_games(change_a_character);
}

static void a_lost_brace_quote_or_parenthesis_hides_no_move(void **state)
{
	(void)state;
	spoil_games(lose_a_bracket);
}

static void a_cut_is_always_noticed(void **state)
{
	(void)state;
	spoil_games(cut_the_file);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_changed_character_is_never_misread),
		cmocka_unit_test(a_lost_brace_quote_or_parenthesis_hides_no_move),
		cmocka_unit_test(a_cut_is_always_noticed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
