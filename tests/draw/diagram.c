/* Boards for the terminal, and SVG. */
#include "draw/diagram.h"
#include "base/utf8.h"
#include "draw/svg.h"
#include "rules/common.h"
#include "rules/play.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdlib.h>

enum medium { PLAIN, COLOUR, SVG };
enum { FLIPPED = 1, NO_MOVE = 2, MONO = 4, GUESSED = 8 };

struct subject {
	const char *variant;
	const char *start;
	const char *move; /* or empty */
};

static void put(struct pdn_buffer *out, const struct pdn_diagram *diagram, enum medium medium)
{
	if (medium == SVG)
		pdn_put_svg(out, diagram);
	else
		pdn_put_board(out, diagram, medium == COLOUR);
}

static struct pdn_buffer draw_with(struct subject subject, struct pdn_text caption,
				   enum medium medium, unsigned options)
{
	const struct pdn_variant variant = test_rules(subject.variant);
	const struct pdn_position before = test_start(&variant, subject.start);
	struct pdn_position after = before;
	struct pdn_diagram diagram = {.variant = &variant,
				      .position = &after,
				      .notation = variant.notation,
				      .caption = caption,
				      .flipped = options & FLIPPED,
				      .plain = options & NO_MOVE,
				      .mono = options & MONO,
				      .guessed = options & GUESSED};
	struct pdn_buffer out = {0};
	struct pdn_moves moves;

	if (subject.move[0] != '\0') {
		const struct pdn_path path = test_path(&variant, pdn_text_of(subject.move));

		test_play(&variant, &after, subject.move);
		pdn_match_moves(&variant, &before, &path, &moves);
		diagram.notation = path.notation;
		diagram.before = &before;
		diagram.move = &moves.move[0];
	}
	put(&out, &diagram, medium);
	return out;
}

static struct pdn_buffer draw(struct subject subject, struct pdn_text caption, enum medium medium)
{
	return draw_with(subject, caption, medium, 0);
}

static void assert_board(struct subject subject, const char *expected)
{
	struct pdn_buffer out = draw(subject, pdn_text_of(""), PLAIN);

	assert_int_equal(test_differs(subject.variant, &out, expected), 0);
}

/* Parses and frees a document, and compares the value of an XPath expression. */
static void assert_svg(struct pdn_buffer svg, const char *expression, const char *expected)
{
	xmlDoc *const document =
		xmlReadMemory(svg.data, (int)svg.length, NULL, NULL, XML_PARSE_NONET);

	assert_non_null(document);

	xmlXPathContext *const context = xmlXPathNewContext(document);
	xmlXPathObject *const found = xmlXPathEval((const xmlChar *)expression, context);
	xmlChar *const text = xmlXPathCastToString(found);

	assert_string_equal((const char *)text, expected);
	xmlFree(text);
	xmlXPathFreeObject(found);
	xmlXPathFreeContext(context);
	xmlFreeDoc(document);
	pdn_buffer_free(&svg);
}

static void numbered_squares(void **state)
{
	(void)state;
	assert_board((struct subject){"international\nboard 6x6", "W:W16,K18:B13,8,K1", "16x6"},
		     "+------------------+  +------------------+\n"
		     "|    B     .     . |  |    1     2     3 |\n"
		     "| .     .    [w]   |  | 4     5     6    |\n"
		     "|    .     x     . |  |    7     8     9 |\n"
		     "| .    (.)    .    |  |10    11    12    |\n"
		     "|    x     .     . |  |   13    14    15 |\n"
		     "|(.)    .     W    |  |16    17    18    |\n"
		     "+------------------+  +------------------+\n"
		     "Last move 16x11x6, taking 8, 13. Black to move.\n");
}

static void a1_lies_at_the_lower_left_for_black_too(void **state)
{
	(void)state;
	assert_board((struct subject){"english\nboard 4x4\nnotation algebraic", "", ""},
		     "   +------------+\n"
		     " 4 |    w     w |\n"
		     " 3 | .     .    |\n"
		     " 2 |    .     . |\n"
		     " 1 | b     b    |\n"
		     "   +------------+\n"
		     "     a  b  c  d\n"
		     "Black to move.\n");
}

static void flipped_and_plain(void **state)
{
	const struct subject subject = {"russian\nboard 4x4", "", "a1-b2"};
	struct pdn_buffer out = draw_with(subject, pdn_text_of(""), PLAIN, FLIPPED | NO_MOVE);

	(void)state;
	assert_int_equal(test_differs(subject.variant, &out,
				      "   +------------+\n"
				      " 1 |    w     . |\n"
				      " 2 | .     w    |\n"
				      " 3 |    .     . |\n"
				      " 4 | b     b    |\n"
				      "   +------------+\n"
				      "     d  c  b  a\n"
				      "Black to move.\n"),
			 0);
}

static void morris_with_men_in_hand(void **state)
{
	(void)state;
	assert_board((struct subject){"chascona", "W:Wa1,d1:Bb4,g7:H7,7", "g1xb4"},
		     "  7  .-----------.-----------b\n"
		     "     |           |           |\n"
		     "  6  |   .-------.-------.   |\n"
		     "     |   |       |       |   |\n"
		     "  5  |   |   .---.---.   |   |\n"
		     "     |   |   |       |   |   |\n"
		     "  4  .---x---.       .---.---.\n"
		     "     |   |   |       |   |   |\n"
		     "  3  |   |   .---.---.   |   |\n"
		     "     |   |       |       |   |\n"
		     "  2  |   .-------.-------.   |\n"
		     "     |           |           |\n"
		     "  1  w-----------w----------[w]\n"
		     "     a   b   c   d   e   f   g\n"
		     "In hand: White 6, Black 7.\n"
		     "Last move g1xb4. Black to move.\n");
}

static void the_hunt(void **state)
{
	(void)state;
	assert_board((struct subject){"liebre", "", "c3-d4"},
		     "  5  .---.---.---.---.\n"
		     "     | \\ | / | \\ | / |\n"
		     "  4  .---.---.--[b]--.\n"
		     "     | / | \\ | / | \\ |\n"
		     "  3  w---.--(.)--.---w\n"
		     "     | \\ | / | \\ | / |\n"
		     "  2  w---w---w---w---w\n"
		     "     | / | \\ | / | \\ |\n"
		     "  1  w---w---w---w---w\n"
		     "     a   b   c   d   e\n"
		     "w: the hunters; b: the hare.\n"
		     "Last move c3-d4. The hunters to move.\n");
}

static void rim_centre_riders_and_crowns(void **state)
{
	(void)state;
	assert_board(
		(struct subject){"buxuna\nloose-crowns yes", "B:WKd6,c7:BKa9,Cb2,Re1", "a9xc7"},
		"   +------------------------------------+\n"
		" 9 |(:)  :   :   :   :   :   :   :   :  |\n"
		" 8 | :   .       .       .       .   :  |\n"
		" 7 | :      [B]      .       .       :  |\n"
		" 6 | :   .       W       .       .   :  |\n"
		" 5 | :       .       +       .       :  |\n"
		" 4 | :   .       .       .       .   :  |\n"
		" 3 | :       .       .       .       :  |\n"
		" 2 | :   ^b      .       .       .   :  |\n"
		" 1 | :   :   :   :   Bw  :   :   :   :  |\n"
		"   +------------------------------------+\n"
		"     a   b   c   d   e   f   g   h   i\n"
		"w: Red; b: Green; ^: a loose crown; Wb, Bw: a leader and its rider.\n"
		"Last move a9xc7. Red to move.\n");
}

static void a_board_away_from_a1_keeps_its_names(void **state)
{
	const struct subject subject = {"nine-mens-morris\nline c2 e2 f2\nline c2 c4\nline c4 e2",
					"W:Wc2:Bf2:H3,3", ""};
	struct pdn_buffer out = draw_with(subject, pdn_text_of(""), PLAIN, FLIPPED);

	(void)state;
	assert_int_equal(test_differs(subject.variant, &out,
				      "  2  b---.-------w\n"
				      "           \\     |\n"
				      "  3          \\   |\n"
				      "               \\ |\n"
				      "  4              .\n"
				      "     f   e   d   c\n"
				      "In hand: White 3, Black 3.\n"
				      "White to move.\n"),
			 0);
	assert_svg(draw(subject, pdn_text_of(""), SVG),
		   "normalize-space(//*[@class='coordinates'])", "4 3 2 c d e f");
}

static void lines_cross_and_slope_or_are_named(void **state)
{
	(void)state;
	assert_board((struct subject){"nine-mens-morris\nline a1 b2\nline a2 b1\nline c1 d3\n"
				      "line c2 d2\nline a2 c3\nline d1 e4\nline d1 e1",
				      "W:W:B:H3,3", ""},
		     "  4                  .\n"
		     "\n"
		     "  3          .   .\n"
		     "                /\n"
		     "  2  .   .   .-/-.\n"
		     "       X      /\n"
		     "  1  .   .   .   .---.\n"
		     "     a   b   c   d   e\n"
		     "Lines not drawn: a2-c3, d1-e4.\n"
		     "In hand: White 3, Black 3.\n"
		     "White to move.\n");
}

static void a_line_bends_round_a_point_that_is_not_on_it(void **state)
{
	const struct subject subject = {"nine-mens-morris\nline a1 c1\nline b1 b2\nline b2 c1",
					"W:W:B:H3,3", ""};

	(void)state;
	assert_board(subject, "  2      .\n"
			      "         | \\\n"
			      "  1  .   .   .\n"
			      "     a   b   c\n"
			      "Lines not drawn: a1-c1.\n"
			      "In hand: White 3, Black 3.\n"
			      "White to move.\n");
	assert_svg(draw(subject, pdn_text_of(""), SVG),
		   "count(//*[@fill='none'][contains(@d, 'C')])", "1");
}

static void goals_and_one_side_in_hand(void **state)
{
	const struct subject subject = {"hare-and-hounds\nstart ?:Wb1,c3:B:H0,1", "", ""};

	(void)state;
	assert_board(subject, "  5      .\n"
			      "       / | \\\n"
			      "  4  .---.---.\n"
			      "     | \\ | / |\n"
			      "  3  .---.---w\n"
			      "     | / | \\ |\n"
			      "  2  +---.---+\n"
			      "       \\ | /\n"
			      "  1      w\n"
			      "     a   b   c\n"
			      "w: the hounds; b: the hare; +: a goal.\n"
			      "In hand: 1 for the hare.\n"
			      "The hare to move.\n");
	assert_svg(draw(subject, pdn_text_of(""), SVG),
		   "concat(count(//*[@class='goal']), count(//*[@class='black hare']), "
		   "count(//*[contains(text(), 'in hand')]))",
		   "311");
}

static void a_caption_cannot_steer_the_terminal(void **state)
{
	const struct subject subject = {"english", "", ""};
	struct pdn_buffer out = draw(subject, pdn_text_of("A\033]0;b\a\xC2\x9B\nc"), PLAIN);

	(void)state;
	assert_int_equal(out.data[0], 'A');
	assert_null(strpbrk(pdn_buffer_string(&out), "\033\a\x9B"));
	assert_int_equal(strchr(out.data, '\n')[-1], 'c');
	pdn_buffer_free(&out);
}

static void colour_ends_with_each_line(void **state)
{
	const struct subject subject = {"russian", "", "c3-d4"};
	struct pdn_buffer out = draw(subject, pdn_text_of(""), COLOUR);
	unsigned coloured = 0;

	(void)state;
	for (struct pdn_text rest = pdn_buffer_text(&out); rest.length > 0;) {
		const struct pdn_text line = pdn_text_cut(&rest, '\n');
		const char *const last = pdn_text_last(line, '\033');

		coloured += last != NULL;
		assert_true(last == NULL || memcmp(last, "\033[0m", 4) == 0);
	}
	assert_int_equal(coloured, 8);
	pdn_buffer_free(&out);
}

static void svg_shows_the_position_and_the_move(void **state)
{
	static const struct {
		struct subject subject;
		const char *expression;
		const char *expected;
	} rows[] = {
		{{"canadian", "", ""}, "count(//*[@class='white man'])", "30"},
		{{"international", "W:WK46:B1", ""},
		 "//*[@class='white king']/@transform",
		 "translate(50 950)"},
		{{"international", "", ""},
		 "normalize-space(//*[@class='coordinates'])",
		 "1 2 3 4 5 6 15 16 25 26 35 36 45 46 47 48 49 50"},
		{{"spantsiretti", "", ""},
		 "normalize-space(//*[@class='coordinates'])",
		 "8 7 6 5 4 3 2 1 a b c d e f g h i j"},
		{{"international", "W:WK47:B9,12,33", "47x21"},
		 "count(//*[@class='taken']/*)",
		 "3"},
		{{"international", "W:WK47:B9,12,33", "47x21"},
		 "starts-with(//*[@class='route']/*/@points, '250,950 850,350 550,50 ')",
		 "true"},
		{{"english", "", "11-15"}, "//*[@class='turn']", "White to move"},
		{{"chascona", "", "a1"}, "count(//*[@class='black man'])", "9"},
		{{"chascona", "W:Wa1,d1,g1:Bb4:H6,7:R", "xb4"}, "count(//*[@class='route'])", "0"},
		{{"kings-vucuna", "", ""}, "count(//*[@class='black crown'])", "3"},
		{{"buxuna", "B:WKd4:Bc3,h2", "c3xd4"}, "count(//*[@class='white ridden'])", "1"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++)
		assert_svg(draw(rows[i].subject, pdn_text_of(""), SVG), rows[i].expression,
			   rows[i].expected);
}

static void svg_follows_its_options(void **state)
{
	static const struct subject capture = {"international", "W:WK47:B9,12,33", "47x21"};
	static const struct subject english = {"english", "W:WK1:B9", ""};
	static const struct subject hunt = {"liebre", "", ""};
	static const struct subject vucuna = {"vucuna", "", ""};
	static const struct {
		const struct subject *subject;
		unsigned options;
		const char *expression;
		const char *expected;
	} rows[] = {
		{&capture, 0, "//*[@class='white king']/@transform", "translate(150 450)"},
		{&capture, FLIPPED, "//*[@class='white king']/@transform", "translate(850 550)"},
		{&english, FLIPPED, "//*[@class='white king']/@transform", "translate(650 750)"},
		{&capture, NO_MOVE, "count(//*[@class='route' or @class='taken' or @class='move'])",
		 "0"},
		{&capture, NO_MOVE, "//*[@class='turn']", "Black to move"},
		{&capture, MONO, "count(//*[@class='taken']/*)", "3"},
		{&capture, GUESSED, "starts-with(//*[@class='guess'], 'The board is a guess: Int')",
		 "true"},
		{&capture, 0, "count(//*[@class='guess'])", "0"},
		{&hunt, 0,
		 "concat(count(//*[@class='black hare']), count(//*[@class='white man']))", "112"},
		{&vucuna, MONO, "concat(//*[@class='key'][1], //*[@class='key'][2])", "RedGreen"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++)
		assert_svg(draw_with(*rows[i].subject, pdn_text_of(""), SVG, rows[i].options),
			   rows[i].expression, rows[i].expected);
}

static void line_art_has_no_grey(void **state)
{
	static const struct subject subjects[] = {
		{"international", "W:WK47:B9,12,33", "47x21"},
		{"turkish", "", "a3-a4"},
		{"chascona", "W:Wa1,d1:Bb4,g7:H7,7", "g1xb4"},
		{"liebre", "", "c3-d4"},
		{"buxuna\nloose-crowns yes", "B:WKd6,c7:BKa9,Cb2,Re1", "a9xc7"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(subjects); i++)
		assert_svg(draw_with(subjects[i], pdn_text_of("A"), SVG, MONO),
			   "count(//@id | //@opacity | //@style | (//@fill | //@stroke)"
			   "[. != '#000000' and . != '#ffffff' and . != 'none'])",
			   "0");
}

/* What is drawn, without the class that names it. */
static const char *drawing_of(struct pdn_buffer *figure)
{
	return strstr(pdn_buffer_string(figure), "transform");
}

static void no_two_pieces_look_alike(void **state)
{
	(void)state;
	for (size_t i = 0; i < 2 * test_catalogue()->count; i++) {
		const struct pdn_diagram diagram = {
			.variant = pdn_catalogue_at(test_catalogue(), i / 2), .mono = i % 2};
		const struct pdn_scene scene = pdn_scene_of(&diagram);
		struct pdn_figure figures[PDN_FIGURES_MAX];
		struct pdn_buffer drawn[PDN_FIGURES_MAX] = {0};
		const size_t count = pdn_variant_figures(diagram.variant, figures);

		assert_in_range(count, 2, PDN_FIGURES_MAX);
		for (size_t k = 0; k < count; k++) {
			pdn_put_svg_figure(&drawn[k], &scene, figures[k]);
			for (size_t other = 0; other < k; other++)
				assert_string_not_equal(drawing_of(&drawn[k]),
							drawing_of(&drawn[other]));
		}
		for (size_t k = 0; k < count; k++)
			pdn_buffer_free(&drawn[k]);
	}
}

static void flipping_turns_each_point_about_the_middle(void **state)
{
	(void)state;
	for (size_t i = 0; i < test_catalogue()->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(test_catalogue(), i);
		const struct pdn_diagram upright = {.variant = variant};
		const struct pdn_diagram flipped = {.variant = variant, .flipped = true};
		const struct pdn_svg_layout views[] = {pdn_svg_layout_of(&upright),
						       pdn_svg_layout_of(&flipped)};
		const struct pdn_svg_box box = pdn_svg_view_box(&views[0]);

		for (struct pdn_bits rest = variant->board.points; pdn_bits_any(rest);) {
			const unsigned point = pdn_bits_pop(&rest);
			const struct pdn_svg_at a = pdn_svg_place(&views[0], point);
			const struct pdn_svg_at b = pdn_svg_place(&views[1], point);

			assert_int_equal(a.x + b.x, 2 * box.x + box.width);
			assert_int_equal(a.y + b.y, 2 * box.y + box.height);
		}
	}
}

static void pieces_have_room_on_any_board(void **state)
{
	static const char *const boards[] = {"a1 a2 a3", "a1 b1 l1", "a1 a2 a12", "j10 k11 l12"};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(boards); i++) {
		char rules[80];

		snprintf(rules, sizeof rules, "nine-mens-morris\nmen 1\nlose-with none\nline %s",
			 boards[i]);

		const struct pdn_variant variant = test_rules(rules);
		const struct pdn_diagram diagram = {.variant = &variant};
		const struct pdn_svg_layout layout = pdn_svg_layout_of(&diagram);
		const struct pdn_svg_box box = pdn_svg_view_box(&layout);
		const struct pdn_svg_at a = pdn_svg_place(&layout, variant.board.line[0][0]);
		const struct pdn_svg_at b = pdn_svg_place(&layout, variant.board.line_second[0]);

		assert_in_range(abs(a.x - b.x) + abs(a.y - b.y), PDN_SVG_SQUARE,
				4 * PDN_SVG_SQUARE);
		assert_in_range(a.x, PDN_SVG_RADIUS, box.width + 2 * box.x - PDN_SVG_RADIUS);
		assert_in_range(a.y, PDN_SVG_RADIUS, box.height + 2 * box.y - PDN_SVG_RADIUS);
	}
}

/* In Helvetica Bold a W is 0.944 of the size wide, and this picture is 936 units wide. */
static void a_long_caption_fits_and_is_whole(void **state)
{
	const struct subject subject = {"english", "", ""};
	struct pdn_buffer words = {0};

	(void)state;
	pdn_put_repeated(&words, 'W', 500);
	pdn_put_string(&words, " end");
	assert_svg(draw(subject, pdn_buffer_text(&words), SVG),
		   "count(//*[@class='caption'][not(string-length() * @font-size * 0.944 < 936)])",
		   "0");
	assert_svg(draw(subject, pdn_buffer_text(&words), SVG),
		   "contains(//*[@class='caption'][last()], 'end') and "
		   "//*[@class='turn']/@y < /*/@height * 2 - 68",
		   "true");
	pdn_buffer_free(&words);
}

static void a_caption_stays_text(void **state)
{
	static const char odd[] = "</text><a>&amp;]]>\n\0\xFF\xEF\xBF\xBF\xC4\x85";
	const struct subject subject = {"english", "", ""};

	(void)state;
	assert_svg(draw(subject, (struct pdn_text){odd, sizeof odd - 1}, SVG),
		   "//*[@class='caption']",
		   "</text><a>&amp;]]> \xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\xC4\x85");
}

static void every_board_in_both_notations(void **state)
{
	(void)state;
	for (size_t i = 0; i < 2 * test_catalogue()->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(test_catalogue(), i / 2);
		const struct pdn_diagram diagram = {.variant = variant,
						    .position = &variant->start[0].position,
						    .notation = (enum pdn_notation)(i % 2)};
		struct pdn_buffer out = {0};

		put(&out, &diagram, PLAIN);
		assert_int_equal(pdn_ascii_prefix(pdn_buffer_text(&out)), out.length);
		for (struct pdn_text rest = pdn_buffer_text(&out); rest.length > 0;)
			assert_in_range(pdn_text_cut(&rest, '\n').length, 1, 80);
		out.length = 0;
		put(&out, &diagram, SVG);
		assert_svg(out, "/*/*[1]", variant->title);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(numbered_squares),
		cmocka_unit_test(a1_lies_at_the_lower_left_for_black_too),
		cmocka_unit_test(morris_with_men_in_hand),
		cmocka_unit_test(the_hunt),
		cmocka_unit_test(rim_centre_riders_and_crowns),
		cmocka_unit_test(a_board_away_from_a1_keeps_its_names),
		cmocka_unit_test(lines_cross_and_slope_or_are_named),
		cmocka_unit_test(pieces_have_room_on_any_board),
		cmocka_unit_test(a_line_bends_round_a_point_that_is_not_on_it),
		cmocka_unit_test(goals_and_one_side_in_hand),
		cmocka_unit_test(a_caption_cannot_steer_the_terminal),
		cmocka_unit_test(colour_ends_with_each_line),
		cmocka_unit_test(svg_shows_the_position_and_the_move),
		cmocka_unit_test(flipped_and_plain),
		cmocka_unit_test(svg_follows_its_options),
		cmocka_unit_test(line_art_has_no_grey),
		cmocka_unit_test(no_two_pieces_look_alike),
		cmocka_unit_test(flipping_turns_each_point_about_the_middle),
		cmocka_unit_test(a_long_caption_fits_and_is_whole),
		cmocka_unit_test(a_caption_stays_text),
		cmocka_unit_test(every_board_in_both_notations),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
