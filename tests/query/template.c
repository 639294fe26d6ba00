/* Templates: fields in braces, a caller's own name, and where a mistake lies. */
#include "query/template.h"

#include "common/support.h"
#include "replay/referee.h"

typedef void putter(struct pdn_buffer *out, const struct pdn_value *value);

struct filling {
	struct pdn_template template;
	putter *put;
	struct pdn_buffer out;
};

static void visit(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct filling *const filling = context;
	struct pdn_subject subject = {.replay = replay,
				      .moves = pdn_referee_moves(worker->referee)};

	pdn_put_template(&filling->out, &filling->template, &subject, filling->put);
	pdn_buffer_free(&subject.scratch);
}

static void expect(const char *text, putter *put, const char *filled)
{
	const char *const game = "[GameType \"20\"] [White \"A/{B}\"] [Date \"1967.05.03\"]\n"
				 "1. 32-28 19-23 2. 28x19 *\n";
	struct filling filling = {.put = put};
	struct pdn_error error = {0};

	assert_true(pdn_template_read(&filling.template, pdn_text_of(text), "part", &error));
	assert_true(test_each_game_in(pdn_text_of(game), NULL, visit, &filling));
	assert_string_equal(pdn_buffer_string(&filling.out), filled);
	pdn_buffer_free(&filling.out);
	pdn_template_free(&filling.template);
}

static void fields_and_braces_are_filled_in(void **state)
{
	(void)state;
	expect("{White}-{year}.pdn", NULL, "A/{B}-1967.pdn");
	expect("{move}{taken} {balance}{Event}", NULL, "28x1923 1");
	expect("{{year}} {{{year}}} }", NULL, "{year} {1967} }");
	expect("", NULL, "");
}

static void put_bracketed(struct pdn_buffer *out, const struct pdn_value *value)
{
	pdn_put_char(out, '<');
	if (value != NULL)
		pdn_put_value(out, *value);
	else
		pdn_put_string(out, "own");
	pdn_put_char(out, '>');
}

static void a_caller_adds_a_name_and_sees_each_value(void **state)
{
	(void)state;
	expect("a/{part}-{year}{Event}", put_bracketed, "a/<own>-<1967><>");
}

static size_t offset_of_mistake(const char *text)
{
	struct pdn_template template;
	struct pdn_error error = {0};

	assert_false(pdn_template_read(&template, pdn_text_of(text), NULL, &error));
	return error.where;
}

static void a_mistake_has_an_offset(void **state)
{
	(void)state;
	assert_int_equal(offset_of_mistake("ab{year"), 2);
	assert_int_equal(offset_of_mistake("{year}-{part}"), 8);
	assert_int_equal(offset_of_mistake("a{}"), 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(fields_and_braces_are_filled_in),
		cmocka_unit_test(a_caller_adds_a_name_and_sees_each_value),
		cmocka_unit_test(a_mistake_has_an_offset),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
