/* Boards that rule files describe by lines, and morris on them. */
#include "rules/common.h"
#include "rules/explain.h"
#include "rules/family.h"
#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/read.h"

#define MORRIS "name x\nfamily morris\n"
#define LEAP "name x\nfamily leap\n"

#define THREE_SQUARES                                                                              \
	"line a1 d1 g1\nline f2 d2 b2\nline c3 d3 e3\nline a4 b4 c4\nline e4 f4 g4\n"              \
	"line c5 d5 e5\nline b6 d6 f6\nline a7 d7 g7\nline a7 a4 a1\nline b2 b4 b6\n"              \
	"line c3 c4 c5\nline d1 d2 d3\nline d5 d6 d7\nline e3 e4 e5\nline f2 f4 f6\n"              \
	"line g1 g4 g7\n"

#define GRID                                                                                       \
	"line a1 b1 c1\nline a2 b2 c2\nline a3 b3 c3\nline a1 a2 a3\nline b1 b2 b3\n"              \
	"line c1 c2 c3\n"

/* Steep slopes, short lines, uneven steps and a joint at j2, away from the first file and rank. */
#define TRIANGLES                                                                                  \
	"line b2 d2 f2 h2 j2\nline b2 c4 d6 e8 f10\nline j2 i4 h6 g8 f10\nline c4 e4 g4 i4\n"      \
	"line d6 f6 h6\nline e8 g8\nline h6 g4 f2\nline f2 e4 d6\nline d2 e4 f6 g8\n"              \
	"line h2 g4 f6 e8\nline d2 c4\nline h2 i4\nline j2 k2 l2\nline f10 f6 f2\n"

#define IN_A_ROW "men 3\nthree wins\nlose-with none\n"

static bool read_rules(struct pdn_variant *variant, const char *text, struct pdn_buffer *fault)
{
	struct pdn_error error = {0};

	if (pdn_rules_read(variant, pdn_text_of(text), test_catalogue(), &error))
		return true;
	pdn_putf(fault, "%zu: %s", error.where, error.message);
	return false;
}

/* The variant as it is after being written out and read again, which must change nothing. */
static struct pdn_variant rules_of(const char *text)
{
	struct pdn_buffer written[2] = {{0}, {0}};
	struct pdn_buffer fault = {0};
	struct pdn_variant variant;

	for (size_t i = 0; i < 2; i++) {
		if (!read_rules(&variant, text, &fault))
			fail_msg("%s\n%s", text, pdn_buffer_string(&fault));
		pdn_put_rules(&written[i], &variant);
		text = pdn_buffer_string(&written[i]);
	}
	assert_int_equal(test_differs("read back", &written[0], text), 0);
	pdn_buffer_free(&written[1]);
	return variant;
}

static int fault_differs(const char *text, const char *expected)
{
	struct pdn_buffer fault = {0};
	struct pdn_variant variant;

	read_rules(&variant, text, &fault);
	return test_differs(text, &fault, expected);
}

static void mistakes_name_their_line(void **state)
{
	static const char *const mistakes[][2] = {
		{MORRIS "line a1 b1 c2\nmen 3",
		 "3: the line bends at b1; c2 is not in line with a1"},
		{MORRIS "line a1 b3 c5 d6", "3: the line bends at c5; d6 is not in line with b3"},
		{MORRIS "line a1 c1 b1", "3: the line turns back at c1; name its points in order"},
		{MORRIS "line a1 b1\nline a1 a2 a1", "4: a1 is named twice"},
		{MORRIS "line a1", "3: a line needs two points or more"},
		{MORRIS "line", "3: 'line' has no value"},
		{MORRIS "line l1 m1", "3: 'm1' is not a point from a1 to l12"},
		{MORRIS "line a12 a13", "3: 'a13' is not a point from a1 to l12"},
		{MORRIS "line a0 a1", "3: 'a0' is not a point from a1 to l12"},
		{MORRIS "line 1 2 3", "3: '1' is not a point from a1 to l12"},
		{MORRIS "line a1,b1", "3: 'a1,b1' is not a point from a1 to l12"},
		{MORRIS "line a1 b1 c1\nline c1 b1 a1\nline a1 a2",
		 "4: another line already joins c1 and b1; give each line once, from end to end"},
		{MORRIS "line a1 b1 c1\nline b1 c1 d1",
		 "4: another line already joins b1 and c1; give each line once, from end to end"},
		{MORRIS "board 7x7\n" GRID,
		 "3: board cannot be set for a board that is given by 'line'"},
		{MORRIS "diagonals yes\n" GRID,
		 "3: diagonals cannot be set for a board that is given by 'line'"},
		{MORRIS "start W:Wa1:Bd4:H3,3\n" GRID, "3: there is no square d4"},
		{MORRIS "fly-with 13\nmen 9",
		 "3: fly-with takes a number up to 12 on the usual board"},
		{MORRIS GRID "men 100", "9: men takes a number up to 99, or none"},
		{"name x\nlike english\nline a1 b2",
		 "3: the draughts family is played on squares, and takes no 'line'"},
		{"name x\nlike vucuna\nno-move passes\ntitle X",
		 "3: the vucuna family has no pass; no-move takes loses or wins"},
		{MORRIS "line a1 b1\nludii-sites a1 b1 c1\nludii-game X",
		 "4: ludii-sites names c1, which is not on the board"},
		{MORRIS "line a1 b1\nludii-sites a1 a1\nludii-game X", "4: a1 is named twice"},
		{MORRIS "line a1 b1\nludii-sites b1\nludii-game X",
		 "4: ludii-sites must name every point, and lacks a1"},
		{MORRIS "ludii-game X\nmen 8", "3: ludii-game and ludii-sites need each other"},
		{"name x\nlike english\nludii-game X",
		 "3: Ludii's records are not read for the draughts family"},
		{LEAP "white-goal any a1 d4\n" GRID "start W:Wa2:Bc2\nblack-jumps once",
		 "3: white-goal names d4, which is not on the board"},
		{LEAP "start W:Wa1:Bd1\n" GRID, "3: there is no square d1"},
		{"name x\nlike liebre\n" GRID, "2: the start of liebre has a piece on d1, which is "
					       "not on this board; give a start"},
	};
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(mistakes); i++)
		wrong += fault_differs(mistakes[i][0], mistakes[i][1]);
	assert_int_equal(wrong, 0);
}

static const int ways[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static bool is_within(int x, int y, int width, int height)
{
	return x >= 0 && y >= 0 && x < width && y < height;
}

/* Every row, column and diagonal of a grid, each as one line. */
static void put_full_grid(struct pdn_buffer *out, int width, int height)
{
	for (int i = 0; i < 4 * width * height; i++) {
		const int *const way = ways[i / (width * height)];
		int x = i % width;
		int y = i / width % height;

		if (is_within(x - way[0], y - way[1], width, height) ||
		    !is_within(x + way[0], y + way[1], width, height))
			continue;
		pdn_put_string(out, "line");
		for (; is_within(x, y, width, height); x += way[0], y += way[1])
			pdn_putf(out, " %c%d", 'a' + x, y + 1);
		pdn_put_char(out, '\n');
	}
}

static void check_limit(struct pdn_buffer *text, const char *expected)
{
	assert_int_equal(fault_differs(pdn_buffer_string(text), expected), 0);
	text->length = strlen(MORRIS);
}

static void limits(void **state)
{
	struct pdn_buffer text = {0};

	(void)state;
	pdn_put_string(&text, MORRIS);
	put_full_grid(&text, 11, 9);
	check_limit(&text, "");
	put_full_grid(&text, 10, 10);
	check_limit(&text, "12: a board may have at most 99 points");
	for (int i = 0; i < 17; i++)
		pdn_putf(&text, "line a1 %c%d\n", 'a' + i % 12, 11 + i / 12);
	check_limit(&text, "19: a1 has more neighbours than the limit of 16");
	for (int i = 0; i < 251; i++)
		pdn_putf(&text, "line %c%d %c%d\n", 'a' + i % 8, 1 + i / 8 % 2, 'a' + i / 16 % 8,
			 3 + i / 128);
	check_limit(&text, "253: a board may have at most 250 lines");
	pdn_buffer_free(&text);
}

static uint64_t count(const struct pdn_variant *variant, const char *start, unsigned depth)
{
	const struct pdn_position position = test_start(variant, start);
	struct pdn_error error = {0};
	uint64_t found = 0;

	assert_true(pdn_perft(variant, &position, depth, &found, &error));
	return found;
}

/* The counts are those of the built-in variant in perft.tsv. */
static void the_usual_board_written_afresh(void **state)
{
	const struct pdn_variant variant = rules_of(
		MORRIS THREE_SQUARES "three removes\nslide yes\nno-move loses\nlose-with 2");

	(void)state;
	assert_int_equal(count(&variant, "", 3), 12144);
	assert_int_equal(count(&variant, "W:Wd2,a4,d5,a7:Bg1,f2,g4,b6,d6,f6,g7", 4), 6955);
	assert_int_equal(count(&variant, "W:Wa1,b4,a7:Bc3,e3,c5,d5,d6,g7", 4), 6152);
	assert_int_equal(count(&variant, "B:Wg1,d2,f2,g4,b6,d6,f6:Be3,a4,d7", 4), 4786);
}

/* These counts and the next come from a separate program, written from the rules alone. */
static void triangles(void **state)
{
	struct pdn_variant variant = rules_of(MORRIS TRIANGLES);

	(void)state;
	assert_int_equal(count(&variant, "W:Wb2,d2,e4:Bf6,h6,j2:H2,2", 4), 30689);
	variant = rules_of(MORRIS TRIANGLES "take-from-mill always");
	assert_int_equal(count(&variant, "W:Wb2,d2,e4,g4,l2,g8:Bf6,h6,j2,e8,h2", 5), 1045518);
	variant = rules_of(MORRIS TRIANGLES "fly-with 3");
	assert_int_equal(count(&variant, "B:Wb2,d2,e4:Bf6,h6,j2", 4), 1082405);
	variant = rules_of(MORRIS TRIANGLES "three wins\nlose-with none\nno-move passes");
	assert_int_equal(count(&variant, "W:Wb2,d2,e4,k2:Bf6,h6,j2,f10", 6), 491618);
}

static void eighty_one_points(void **state)
{
	struct pdn_buffer text = {0};

	(void)state;
	pdn_put_string(&text, MORRIS "men 40\n");
	put_full_grid(&text, 9, 9);

	struct pdn_variant variant = rules_of(pdn_buffer_string(&text));

	assert_int_equal(count(&variant, "W:Wa8,b8,i7,h7,e9:Ba9,b9,c9,h9,i8,a1:H30,30", 2), 5459);
	assert_int_equal(count(&variant, "W:Wa8,b8,d7,h7,i7,g8:Ba9,b9,c9,h9,i8,f9", 3), 14255);
	pdn_put_string(&text, "three wins\nlose-with none");
	variant = rules_of(pdn_buffer_string(&text));
	assert_int_equal(count(&variant, "B:Wa8,b8,d7,h7,i7,g8:Ba9,b9,d9,h9,i8,f9", 3), 6342);
	pdn_buffer_free(&text);
}

/* Appends why a FEN is refused, how the game has ended, or else the legal moves. */
static void put_standing(struct pdn_buffer *out, const struct pdn_variant *variant,
			 const char *text)
{
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_moves moves;
	struct pdn_fen fen;

	if (!pdn_fen_read(variant, pdn_text_of(text), &fen, &error, &warning)) {
		pdn_put_string(out, error.message);
		return;
	}

	const struct pdn_outcome outcome = variant->family->outcome(variant, &fen.position, &moves);

	if (outcome.state != PDN_GOING_ON)
		pdn_putf(out, "%s %s ",
			 outcome.state == PDN_WON ? variant->side_name[outcome.winner] : "drawn",
			 pdn_reason_name(outcome));
	variant->family->moves(variant, &fen.position, &moves);
	for (size_t i = 0; i < moves.count; i++) {
		struct pdn_path path;

		pdn_path_short(&moves.move[i], &path);
		pdn_put_path(out, variant, PDN_ALGEBRAIC, &path);
		pdn_put_char(out, ' ');
	}
	pdn_put_string(out, warning.message);
}

#define LONG_LINE "line a1 b1 c1 d1 e1 f1\n"
#define JOINT "line a1 b1\nline b1 c1 d1\nline d1 d2\n"
#define BRIDGE "line a1 c1 d1\nline b1 b2\n"
#define FULL_GRID "Wa1,c1,b2,a3,c3:Bb1,a2,c2,b3"
#define SANMILL "O*******/********/*******@ w p p 1 0 1 0"

static void moves_and_endings(void **state)
{
	static const char *const rows[][3] = {
		{MORRIS IN_A_ROW LONG_LINE, "B:Wc1,d1,e1:Ba1:H0,2", "White three"},
		{MORRIS IN_A_ROW LONG_LINE, "B:Wb1,d1,e1:Ba1:H0,2", "c1 f1"},
		{MORRIS IN_A_ROW LONG_LINE, "W:Wa1,b1:Bf1:H1,2", "c1 d1 e1"},
		{MORRIS IN_A_ROW LONG_LINE, "W:Wc1,d1,e1:Ba1:H0,2",
		 "White three there is three in a row for White, who is to move"},
		{MORRIS IN_A_ROW LONG_LINE, "W:Wa1,b1,c1:Bd1,e1,f1",
		 "both sides have three in a row"},
		{MORRIS IN_A_ROW LONG_LINE, "W:Wa1:Bd1:H2,2:R", "nothing is captured in this game"},
		{MORRIS "three wins\n" LONG_LINE, "B:Wa1,b1,c1:Bf1", "White three"},
		{MORRIS LONG_LINE, "W:Wa1,b1,c1:Bf1:H2,4", "d1xf1 e1"},
		{MORRIS JOINT, "W:Wb1:Bd2:H3,3", "a1 c1 d1"},
		{MORRIS JOINT, "W:Wb1,c1:Bd2:H3,3", "a1 d1xd2"},
		{MORRIS "lose-with none\n" BRIDGE, "W:Wa1:Bd1", "a1-c1"},
		{MORRIS "lose-with none\n" BRIDGE, "W:Wa1:Bb1", "a1-c1"},
		{MORRIS "lose-with none\n" BRIDGE, "B:Wd1:Bb1", "b1-b2"},
		{MORRIS IN_A_ROW LONG_LINE, "W:Wa1:Bb1", "Black no-moves"},
		{MORRIS IN_A_ROW LONG_LINE "no-move passes", "W:Wa1:Bb1", "pass"},
		{MORRIS IN_A_ROW LONG_LINE "no-move passes\nslide no", "W:Wa1:Bd1:H0,1", "pass"},
		{MORRIS IN_A_ROW LONG_LINE "no-move passes\nslide no\nfly-with 3", "W:Wa1:Bd1",
		 "drawn both-stuck"},
		{MORRIS GRID "no-move passes", "B:" FULL_GRID ":H1,2", "drawn both-stuck"},
		{MORRIS GRID, "B:" FULL_GRID ":H1,2", "White no-moves"},
		{LEAP JOINT "white-jumps once\nstart W:Wa1,d2:Bb1,d1", "W:Wa1,d2:Bb1,d1",
		 "Black no-moves"},
		{LEAP BRIDGE "white-jumps once\nstart W:Wa1:Bb1", "W:Wa1:Bc1", "a1xd1"},
		{MORRIS GRID "lose-with none", "W:W1:B2", "a3-a2"},
		{MORRIS THREE_SQUARES "lose-with none", SANMILL, "d5-c5 d5-e5 d5-d6"},
		{MORRIS GRID, SANMILL, "Sanmill's FEN is only for the board of three squares"},
		{MORRIS THREE_SQUARES "line d3 d4", SANMILL,
		 "Sanmill's FEN is only for the board of three squares"},
	};
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant variant = rules_of(rows[i][0]);
		struct pdn_buffer actual = {0};

		put_standing(&actual, &variant, rows[i][1]);
		wrong += test_words_differ(rows[i][1], &actual, rows[i][2]);
	}
	assert_int_equal(wrong, 0);
}

static void illegal_moves_get_reasons(void **state)
{
	static const char *const rows[][4] = {
		{MORRIS IN_A_ROW GRID, "W:Wa1,b1:Ba3,b3:H1,1", "c1xa3",
		 "nothing is captured in this game"},
		{MORRIS IN_A_ROW GRID "slide no", "W:Wa1:Ba3:H2,2", "a1-b1",
		 "men do not move in this game"},
		{MORRIS IN_A_ROW TRIANGLES, "W:Wb2:Bf6", "b2-d6",
		 "a man slides only to the next point"},
		{MORRIS IN_A_ROW TRIANGLES "white-piece cow", "W:Wb2:Bf6", "b2-d6",
		 "a cow slides only to the next point"},
		{MORRIS IN_A_ROW JOINT, "W:Wa1:Bd2", "a1-c1", "there is no line between a1 and c1"},
		{MORRIS IN_A_ROW BRIDGE, "W:Wa1:Bd1", "a1-b1",
		 "there is no line between a1 and b1"},
		{MORRIS LONG_LINE "black-piece cow", "W:Wa1,b1:Bf1:H3,3", "c1xe1",
		 "Black has no cow on e1; remove f1"},
	};
	struct pdn_moves moves;
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant variant = rules_of(rows[i][0]);
		const struct pdn_position position = test_start(&variant, rows[i][1]);
		const struct pdn_path path = test_path(&variant, pdn_text_of(rows[i][2]));
		struct pdn_buffer why = {0};

		variant.family->match(&variant, &position, &path, &moves);
		assert_int_equal(moves.count, 0);
		pdn_explain(&(struct pdn_move_check){&variant, &position, &path, &why}, &moves);
		wrong += test_differs(rows[i][2], &why, rows[i][3]);
	}
	assert_int_equal(wrong, 0);
}

static void own_lines_replace_the_parents(void **state)
{
	const struct pdn_variant small = rules_of("name x\nlike twelve-mens-morris\n" GRID);
	const struct pdn_variant wide =
		rules_of("name x\nlike liebre\nline a1 b1 c1 d1 e1 f1\nline a2 b2 c2 d2 e2\n"
			 "line a3 c3 e3\n");
	struct pdn_buffer fen = {0};

	(void)state;
	assert_int_equal(small.board.point_count, 9);
	assert_int_equal(small.board.line_count, 6);
	assert_int_equal(wide.start_count, 3);
	pdn_put_fen(&fen, &wide, PDN_ALGEBRAIC, &wide.start[0].position);
	assert_int_equal(test_differs("start", &fen, "B:Wa1,b1,c1,d1,e1,a2,b2,c2,d2,e2,a3,e3:Bc3"),
			 0);
	assert_string_equal(wide.ludii_game, "");
	assert_int_equal(wide.ludii_sites.count, 0);
}

#define FROZEN                                                                                     \
	"men 9\ndiagonals no\nfly-with none\nslide-while-placing no\ntake-from-mill never\n"       \
	"lose-with 2\n"
#define HEAD "name x\nfamily morris\nboard 7x7\nfirst white\nnotation algebraic\n"

/* Archives hold this text, and refuse whatever formats/pdz.txt does not define. */
static void archives_hear_only_of_what_changes_the_moves(void **state)
{
	static const char *const rows[][2] = {
		{MORRIS "no-move wins\nthree removes\nslide yes\nwhite-piece cow", HEAD FROZEN},
		{MORRIS "no-move passes", HEAD "no-move passes\n" FROZEN},
		{MORRIS "three wins", HEAD FROZEN "three wins\n"},
		{MORRIS "slide no", HEAD FROZEN "slide no\n"},
	};
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant variant = rules_of(rows[i][0]);
		struct pdn_buffer text = {0};

		pdn_put_move_rules(&text, &variant);
		wrong += test_differs(rows[i][0], &text, rows[i][1]);
	}
	assert_int_equal(wrong, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(mistakes_name_their_line),
		cmocka_unit_test(limits),
		cmocka_unit_test(the_usual_board_written_afresh),
		cmocka_unit_test(triangles),
		cmocka_unit_test(eighty_one_points),
		cmocka_unit_test(moves_and_endings),
		cmocka_unit_test(illegal_moves_get_reasons),
		cmocka_unit_test(own_lines_replace_the_parents),
		cmocka_unit_test(archives_hear_only_of_what_changes_the_moves),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
