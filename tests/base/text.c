/* Folding, widths and fixed buffers. */
#include "base/utf8.h"
#include "common/support.h"

static void check_folded(const char *text, const char *expected)
{
	struct pdn_buffer out = {0};

	pdn_put_folded(&out, pdn_text_of(text), ' ');
	assert_string_equal(pdn_buffer_string(&out), expected);
	pdn_buffer_free(&out);
}

static void folding_drops_case_and_accents(void **state)
{
	(void)state;
	check_folded(" O'Neil,  J.-P. 2 ", "o neil j p 2");
	check_folded("Łoś Søren Đorđe Groß", "los soren dorde gross");
	check_folded("Ștefan Ǿ İı", "stefan o ii");
	check_folded("ЁЛКИН Королёв", "елкин королев");
	check_folded("Цой ЇЎ", "цой їў");
	check_folded("ΝΊΚΟΣ Νίκος", "νικοσ νικοσ");
}

static void composed_and_decomposed_fold_alike(void **state)
{
	(void)state;
	check_folded("Nguy\u1EC5n Nguye\u0302\u0303n", "nguyen nguyen");
	check_folded("\u0419 \u0418\u0306 \u0415\u0308", "\u0439 \u0439 \u0435");
	check_folded("\uAE40 \u1100\u1175\u11B7", "\u1100\u1175\u11B7 \u1100\u1175\u11B7");
}

static void widths_are_columns(void **state)
{
	(void)state;
	assert_int_equal(pdn_utf8_width(pdn_text_of("He\u0301ron")), 5);
	assert_int_equal(pdn_utf8_width(pdn_text_of("a\u9DFA")), 3);
	assert_int_equal(pdn_utf8_width(pdn_text_of("\u0E19\u0E49\u200D")), 1);
}

static void a_fixed_buffer_keeps_whole_characters(void **state)
{
	(void)state;
	for (int way = 0; way < 3; way++) {
		char bytes[6];
		struct pdn_buffer out = pdn_buffer_fixed(bytes, sizeof bytes);

		if (way == 0)
			pdn_put_string(&out, "аист");
		else if (way == 1)
			pdn_putf(&out, "%s", "аист");
		else
			pdn_put_folded(&out, pdn_text_of("АИСТ"), ' ');
		pdn_put_char(&out, 'x');
		assert_true(out.failed);
		assert_ptr_equal(pdn_buffer_string(&out), bytes);
		assert_string_equal(bytes, "аи");
	}
}

static void a_fixed_buffer_can_be_filled(void **state)
{
	char bytes[6];
	struct pdn_buffer out = pdn_buffer_fixed(bytes, sizeof bytes);

	(void)state;
	pdn_put_number(&out, 123);
	pdn_put_repeated(&out, '-', 1);
	pdn_putf(&out, "%d", 4);
	assert_string_equal(pdn_buffer_string(&out), "123-4");
	assert_false(out.failed);
}

static void texts_are_searched_from_the_end(void **state)
{
	const struct pdn_text name = pdn_text_of("a.pdn.GZ");

	(void)state;
	assert_ptr_equal(pdn_text_last(name, '.'), name.at + 5);
	assert_null(pdn_text_last(name, '/'));
	assert_true(pdn_text_ends_like(name, ".gz"));
	assert_false(pdn_text_ends_like(name, "/a.pdn.gz"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(folding_drops_case_and_accents),
		cmocka_unit_test(composed_and_decomposed_fold_alike),
		cmocka_unit_test(widths_are_columns),
		cmocka_unit_test(a_fixed_buffer_keeps_whole_characters),
		cmocka_unit_test(a_fixed_buffer_can_be_filled),
		cmocka_unit_test(texts_are_searched_from_the_end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
