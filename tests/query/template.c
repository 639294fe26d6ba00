/* Templates: fields in braces, a caller's own names, and where a mistake lies. */
#include "query/template.h"

#include "common/support.h"
#include "replay/referee.h"

struct filling {
	struct pdn_template template;
	const struct pdn_template_hooks *hooks;
	struct pdn_buffer out;
};

static void visit(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct filling *const filling = context;
	struct pdn_subject subject = {.replay = replay,
				      .moves = pdn_referee_moves(worker->referee)};

	pdn_put_template(&filling->out, &filling->template, &subject, filling->hooks);
	pdn_buffer_free(&subject.scratch);
}

static void expect(const char *text, const struct pdn_template_hooks *hooks, const char *filled)
{
	const char *const game = "[GameType \"20\"] [White \"A/{B}\"] [Date \"1967.05.03\"]\n"
				 "1. 32-28 19-23 2. 28x19 *\n";
	struct filling filling = {.hooks = hooks};
	struct pdn_error error = {0};

	assert_true(pdn_template_read(&filling.template, pdn_text_of(text), "n|part", &error));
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

static struct pdn_value tenfold(void *context, unsigned index)
{
	(void)context;
	return (struct pdn_value){.kind = PDN_VALUE_NUMBER, .number = 10.0 * index};
}

static void put_bracketed(void *context, struct pdn_buffer *out, struct pdn_value value)
{
	(void)context;
	pdn_put_char(out, '<');
	pdn_put_value(out, value);
	pdn_put_char(out, '>');
}

static void a_caller_adds_names_and_sees_each_value(void **state)
{
	const struct pdn_template_hooks hooks = {.own = tenfold, .put = put_bracketed};

	(void)state;
	expect("a/{part}-{year}{Event}", &hooks, "a/<10>-<1967><>");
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
		cmocka_unit_test(a_caller_adds_names_and_sees_each_value),
		cmocka_unit_test(a_mistake_has_an_offset),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
