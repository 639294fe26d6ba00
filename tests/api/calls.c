/* Each function of pdnkit.h does what its page says. */
#include "api/pdnkit.h"
#include "common/support.h"

#include <stdio.h>
#include <stdlib.h>

static pdnkit_reader *open_text(const char *text, const char *option, const char *value)
{
	pdnkit_options *const options = pdnkit_options_new();

	if (option != NULL)
		pdnkit_options_set(options, option, value);

	pdnkit_reader *const reader = pdnkit_open_memory(text, strlen(text), "a.pdn", options);

	pdnkit_options_free(options);
	return reader;
}

/* The last game, after its reader has gone. */
static pdnkit_game *game_of(pdnkit_reader *reader)
{
	pdnkit_game *last = NULL;

	for (pdnkit_game *game; (game = pdnkit_next(reader)) != NULL; last = game)
		pdnkit_game_free(last);
	assert_int_equal(pdnkit_reader_status(reader), PDNKIT_OK);
	assert_string_equal(pdnkit_reader_message(reader), "");
	pdnkit_close(reader);
	assert_non_null(last);
	return last;
}

static void expect_failure(pdnkit_reader *reader, int status, const char *words)
{
	assert_null(pdnkit_next(reader));
	assert_null(pdnkit_next(reader));
	assert_int_equal(pdnkit_reader_status(reader), status);
	assert_non_null(strstr(pdnkit_reader_message(reader), words));
	pdnkit_close(reader);
}

static void tags(void **state)
{
	static const char text[] = "[Wit \" Otter \"]\n[Hall \"a\0b\"]\n1. 32-28 19-23 0-2\n";
	pdnkit_game *const game = game_of(pdnkit_open_memory(text, sizeof text - 1, NULL, NULL));

	(void)state;
	assert_string_equal(pdnkit_game_file(game), "-");
	assert_string_equal(pdnkit_game_tag(game, "White"), "Otter");
	assert_string_equal(pdnkit_game_tag(game, "Black"), "");
	assert_string_equal(pdnkit_game_tag(game, "HALL"), "a\uFFFDb");
	assert_string_equal(pdnkit_game_tag(game, "Result"), "0-2");
	assert_string_equal(pdnkit_game_tag(game, "Variant"), "international");
	assert_string_equal(pdnkit_game_tag_name(game, 0), "Wit");
	assert_string_equal(pdnkit_game_tag_value(game, 0), "Otter");
	assert_null(pdnkit_game_tag_name(game, 2));
	assert_null(pdnkit_game_tag_value(game, -1));
	pdnkit_game_free(game);
}

static void other_notations(void **state)
{
	pdnkit_game *const game = game_of(open_text("1. 33-28 (18-23) *", "layout", "replies"));
	pdnkit_position *const position = pdnkit_position_new("russian", NULL, NULL);

	(void)state;
	assert_true(pdnkit_game_valid(game));
	assert_string_equal(pdnkit_game_status(game), "valid");
	assert_int_equal(pdnkit_game_plies(game), 2);
	assert_int_equal(pdnkit_position_play(position, "cd4"), PDNKIT_OK);
	assert_non_null(strstr(pdnkit_position_fen(position), "d4"));
	assert_null(strstr(pdnkit_position_fen(position), "c3"));
	pdnkit_position_free(position);
	pdnkit_game_free(game);
}

static void verdict(void **state)
{
	pdnkit_game *const game = game_of(open_text(
		"1. 32-28 *\n\n[GameType \"20\"]\n1. 32-28 19-23 2. 37-32 *\n", NULL, NULL));
	const pdnkit_diagnostic *const item = pdnkit_game_diagnostic(game, 0);

	(void)state;
	assert_int_equal(pdnkit_game_number(game), 2);
	assert_int_equal(pdnkit_game_line(game), 3);
	assert_false(pdnkit_game_valid(game));
	assert_false(pdnkit_game_complete(game));
	assert_int_equal(pdnkit_game_plies(game), 2);
	assert_int_equal(pdnkit_diagnostic_severity(item), PDNKIT_ERROR);
	assert_string_equal(pdnkit_diagnostic_code(item), "must-capture");
	assert_non_null(strstr(pdnkit_diagnostic_message(item), "28x19"));
	assert_string_equal(pdnkit_diagnostic_move(item), "2. 37-32");
	assert_string_equal(pdnkit_diagnostic_file(item), "a.pdn");
	assert_int_equal(pdnkit_diagnostic_line(item), 4);
	assert_int_equal(pdnkit_diagnostic_column(item), 19);
	assert_null(pdnkit_game_diagnostic(game, 1));
	pdnkit_game_free(game);
}

static void an_unchecked_game_is_not_valid(void **state)
{
	pdnkit_game *const game = game_of(open_text("1. 32-28 -- -- 2. 46-5 *", NULL, NULL));

	(void)state;
	assert_string_equal(pdnkit_game_status(game), "incomplete");
	assert_false(pdnkit_game_valid(game));
	pdnkit_game_free(game);
}

static void plies(void **state)
{
	pdnkit_game *const game = game_of(open_text("[FEN \"W:W32:B19\"]\n{Start} 1. 32-28 {a} (1. "
						    "32-27 {no}) {b} 19-23 2. 28x19 2-0\n",
						    "variant", "international"));

	(void)state;
	assert_true(pdnkit_game_valid(game) && pdnkit_game_complete(game));
	assert_int_equal(pdnkit_game_outcome(game), PDNKIT_WHITE_WINS);
	assert_string_equal(pdnkit_game_move(game, 3), "28x19");
	assert_string_equal(pdnkit_game_move(game, 0), "");
	assert_string_equal(pdnkit_game_fen(game, 0), "W:W32:B19");
	assert_string_equal(pdnkit_game_fen(game, 2), "W:W28:B23");
	assert_string_equal(pdnkit_game_comment(game, 0), "Start");
	assert_string_equal(pdnkit_game_comment(game, 1), "a b");
	assert_string_equal(pdnkit_game_comment(game, 2), "");
	assert_null(pdnkit_game_move(game, 4));
	assert_null(pdnkit_game_fen(game, -1));
	pdnkit_game_free(game);
}

static void a_game_of_no_variant(void **state)
{
	pdnkit_game *const game = game_of(open_text("[GameType \"0\"]\n1. e4 *\n", NULL, NULL));
	const char *text;

	(void)state;
	assert_string_equal(pdnkit_game_variant(game), "");
	assert_string_equal(pdnkit_game_fen(game, 0), "");
	assert_int_equal(pdnkit_game_write(game, "pdn", &text, NULL), PDNKIT_OK);
	assert_non_null(strstr(text, "e4"));
	assert_int_equal(pdnkit_game_write(game, "html", &text, NULL), PDNKIT_UNSUPPORTED);
	assert_non_null(strstr(text, "pdnkit_write"));
	assert_null(pdnkit_format_head("html"));
	assert_int_equal(pdnkit_game_write(game, "doc", &text, NULL), PDNKIT_UNSUPPORTED);
	assert_null(pdnkit_format_head("doc"));
	pdnkit_game_free(game);
}

static void a_game_beyond_a_limit(void **state)
{
	char deep[4096] = "1. 32-28 ";
	const char *text;

	(void)state;
	for (size_t i = 1; i <= 201; i++)
		memcpy(deep + 9 * i, "(1.32-28 ", sizeof "(1.32-28 ");

	pdnkit_game *const game = game_of(open_text(deep, NULL, NULL));

	assert_false(pdnkit_game_valid(game));
	assert_int_equal(pdnkit_game_write(game, "pdn", &text, NULL), PDNKIT_OVER_LIMIT);
	pdnkit_game_free(game);
}

static void options(void **state)
{
	pdnkit_game *game = game_of(open_text("[White \"\xE8\"]\n*\n", "encoding", "CP1250"));

	(void)state;
	assert_string_equal(pdnkit_game_tag(game, "White"), "\u010D");
	pdnkit_game_free(game);
	game = game_of(open_text("1. 3228 *\n", "strict", "yes"));
	assert_false(pdnkit_game_valid(game));
	pdnkit_game_free(game);
	game = game_of(open_text("1. 3228 *\n", "strict", "no"));
	assert_true(pdnkit_game_valid(game));
	pdnkit_game_free(game);
}

static void failures(void **state)
{
	(void)state;
	expect_failure(NULL, PDNKIT_NO_MEMORY, "memory");
	expect_failure(pdnkit_open("absent/a.pdn", NULL), PDNKIT_IO_ERROR, "absent/a.pdn: ");
	expect_failure(pdnkit_open_memory(NULL, 0, NULL, NULL), PDNKIT_OK, "");
	expect_failure(open_text("Dear reader\n", NULL, NULL), PDNKIT_MALFORMED, "no game");
	expect_failure(open_text("\x1F\x8B\x08", NULL, NULL), PDNKIT_MALFORMED, "a.pdn: ");
	expect_failure(open_text("*", "colour", "red"), PDNKIT_UNSUPPORTED, "'colour'");
	expect_failure(open_text("*", "variant", "go"), PDNKIT_UNSUPPORTED, "'go'");
	expect_failure(open_text("*", "encoding", "runes"), PDNKIT_UNSUPPORTED, "'runes'");
	expect_failure(open_text("*", "strict", "very"), PDNKIT_MALFORMED, "'very'");
	expect_failure(open_text("*", "rules", "absent/a.rules"), PDNKIT_IO_ERROR, "a.rules: ");
}

static void a_warning_about_the_file(void **state)
{
	pdnkit_reader *const reader =
		open_text("[White \"Ren\xE9 M\xFCller\"]\n1. 32-28 *\n", NULL, NULL);

	(void)state;
	pdnkit_game_free(pdnkit_next(reader));
	assert_null(pdnkit_next(reader));
	assert_int_equal(pdnkit_reader_status(reader), PDNKIT_OK);

	const pdnkit_diagnostic *const item = pdnkit_reader_diagnostic(reader, 0);

	assert_non_null(item);
	assert_int_equal(pdnkit_diagnostic_severity(item), PDNKIT_WARNING);
	assert_string_equal(pdnkit_diagnostic_code(item), "encoding");
	assert_string_equal(pdnkit_diagnostic_file(item), "a.pdn");
	assert_null(pdnkit_reader_diagnostic(reader, 1));
	pdnkit_close(reader);
}

static long perft(const pdnkit_position *position, int depth)
{
	const char *move;
	long count = 0;

	if (depth == 0)
		return 1;
	for (int i = 0; (move = pdnkit_position_move(position, i)) != NULL; i++) {
		pdnkit_position *const next = pdnkit_position_copy(position);

		assert_int_equal(pdnkit_position_play(next, move), PDNKIT_OK);
		count += perft(next, depth - 1);
		pdnkit_position_free(next);
	}
	return count;
}

/* The published counts. */
static void legal_moves(void **state)
{
	pdnkit_position *const international = pdnkit_position_new("international", NULL, NULL);
	pdnkit_position *const english = pdnkit_position_new("english", NULL, NULL);

	(void)state;
	assert_int_equal(perft(international, 4), 4265);
	assert_int_equal(perft(english, 4), 1469);
	pdnkit_position_free(international);
	pdnkit_position_free(english);
}

static void playing(void **state)
{
	pdnkit_position *const position = pdnkit_position_new("russian", "B:Wc3:Bd4", NULL);

	(void)state;
	assert_int_equal(pdnkit_position_play(position, "d4-e3"), PDNKIT_MALFORMED);
	assert_non_null(strstr(pdnkit_position_message(position), "must capture"));
	assert_string_equal(pdnkit_position_fen(position), "B:Wc3:Bd4");
	assert_int_equal(pdnkit_position_play(position, pdnkit_position_move(position, 0)),
			 PDNKIT_OK);
	assert_string_equal(pdnkit_position_fen(position), "W:W:Bb2");
	assert_int_equal(pdnkit_position_outcome(position), PDNKIT_BLACK_WINS);
	assert_string_equal(pdnkit_position_reason(position), "no-pieces");
	assert_null(pdnkit_position_move(position, 0));
	pdnkit_position_free(position);
}

static void passing(void **state)
{
	const char *const source = getenv("PDN_SOURCE");
	pdnkit_options *const options = pdnkit_options_new();
	char rules[4096];

	(void)state;
	snprintf(rules, sizeof rules, "%s/tests/samples/lane.rules", source != NULL ? source : ".");
	assert_int_equal(pdnkit_options_set(options, "rules", rules), PDNKIT_OK);

	pdnkit_position *const position = pdnkit_position_new(NULL, NULL, options);
	pdnkit_game *const game = game_of(open_text("1. PASS g1-f1 *", "rules", rules));

	assert_string_equal(pdnkit_position_move(position, 0), "pass");
	assert_null(pdnkit_position_move(position, 1));
	assert_int_equal(pdnkit_position_play(position, "Pass"), PDNKIT_OK);
	assert_string_equal(pdnkit_position_fen(position), "B:Wa1:Bb1,g1");
	assert_int_equal(pdnkit_position_play(position, "pass"), PDNKIT_MALFORMED);
	assert_non_null(strstr(pdnkit_position_message(position), "Black can play"));
	assert_string_equal(pdnkit_game_move(game, 1), "pass");
	assert_string_equal(pdnkit_game_fen(game, 1), "B:Wa1:Bb1,g1");
	pdnkit_game_free(game);
	pdnkit_position_free(position);
	pdnkit_options_free(options);
}

static void a_draw_by_repetition(void **state)
{
	static const char *const moves[] = {"47-42", "1-7", "42-47", "7-1"};
	pdnkit_position *const position =
		pdnkit_position_new("international", "W:WK47,46,48,49:BK1,3,4,5", NULL);

	(void)state;
	for (size_t ply = 0; ply < 8; ply++) {
		assert_int_equal(pdnkit_position_outcome(position), PDNKIT_GOING_ON);
		assert_int_equal(pdnkit_position_play(position, moves[ply % 4]), PDNKIT_OK);
	}
	assert_int_equal(pdnkit_position_outcome(position), PDNKIT_DRAWN);
	assert_string_equal(pdnkit_position_reason(position), "repetition");
	assert_non_null(pdnkit_position_move(position, 0));
	pdnkit_position_free(position);
}

static void expect_no_position(pdnkit_position *position, int status)
{
	assert_int_equal(pdnkit_position_play(position, "32-28"), status);
	assert_string_not_equal(pdnkit_position_message(position), "");
	assert_string_equal(pdnkit_position_fen(position), "");
	assert_null(pdnkit_position_move(position, 0));
	pdnkit_position_free(position);
}

static void positions_that_cannot_be_made(void **state)
{
	(void)state;
	expect_no_position(NULL, PDNKIT_NO_MEMORY);
	expect_no_position(pdnkit_position_new("go", NULL, NULL), PDNKIT_UNSUPPORTED);
	expect_no_position(pdnkit_position_new(NULL, NULL, NULL), PDNKIT_MALFORMED);
	expect_no_position(pdnkit_position_new("english", "W:W33:B1", NULL), PDNKIT_MALFORMED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tags),
		cmocka_unit_test(other_notations),
		cmocka_unit_test(verdict),
		cmocka_unit_test(an_unchecked_game_is_not_valid),
		cmocka_unit_test(plies),
		cmocka_unit_test(a_game_of_no_variant),
		cmocka_unit_test(a_game_beyond_a_limit),
		cmocka_unit_test(options),
		cmocka_unit_test(failures),
		cmocka_unit_test(a_warning_about_the_file),
		cmocka_unit_test(legal_moves),
		cmocka_unit_test(playing),
		cmocka_unit_test(passing),
		cmocka_unit_test(a_draw_by_repetition),
		cmocka_unit_test(positions_that_cannot_be_made),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
