/* What tag names mean, and changing a list of tags. */
#include "common/support.h"

#include "record/tag_list.h"

static const struct pdn_place nowhere = {0, 0};

static struct pdn_tag_key key(const char *name)
{
	return (struct pdn_tag_key){.tag_id = pdn_tag_id_of(pdn_text_of(name)),
				    .name = pdn_text_of(name)};
}

static struct pdn_tag tag(const char *name, const char *value)
{
	return (struct pdn_tag){
		.name = pdn_text_of(name), .value = pdn_text_of(value), .tag_id = key(name).tag_id};
}

static void assert_list(const struct pdn_tag_list *list, const char *expected)
{
	struct pdn_buffer text = {0};

	for (size_t i = 0; i < list->count; i++)
		pdn_putf(&text, "%.*s=%.*s;", PDN_SHOW(list->items[i].name),
			 PDN_SHOW(list->items[i].value));
	assert_string_equal(pdn_buffer_string(&text), expected);
	pdn_buffer_free(&text);
}

static void meanings(void **state)
{
	(void)state;
	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_OTHER; tag_id++)
		assert_int_equal(key(pdn_tag_name(tag_id)).tag_id, tag_id);
	assert_int_equal(key("RESULT").tag_id, PDN_TAG_RESULT);
	assert_int_equal(key("white").tag_id, PDN_TAG_WHITE);
	assert_int_equal(key("Blanc").tag_id, PDN_TAG_WHITE);
	assert_int_equal(key("Dati").tag_id, PDN_TAG_EVENT);
	assert_int_equal(key("Rules").tag_id, PDN_TAG_OTHER);
	assert_int_equal(key("").tag_id, PDN_TAG_OTHER);
}

static void changes_leave_the_game_alone(void **state)
{
	struct pdn_tag tags[] = {tag("Wit", "a"), tag("Club", "b"), tag("White", "c"),
				 tag("Team", "d")};
	const struct pdn_game game = {.tags = tags, .tag_count = PDN_COUNT(tags)};
	struct pdn_arena arena = {0};
	struct pdn_tag_list list = pdn_tag_list_of(&game, &arena);

	(void)state;
	assert_ptr_equal(pdn_tag_list_find(&list, key("Team")), &tags[3]);
	assert_null(pdn_tag_list_find(&list, key("Board")));
	assert_true(pdn_tag_list_set(&list, key("White"), pdn_text_of("e"), nowhere));
	assert_true(pdn_tag_list_set(&list, key("Board"), pdn_text_of("f"), nowhere));
	assert_list(&list, "Wit=e;Club=b;White=c;Team=d;Board=f;");
	assert_true(pdn_tag_list_remove(&list, pdn_tag_key_of(PDN_TAG_WHITE)));
	assert_list(&list, "Club=b;Team=d;Board=f;");
	assert_ptr_equal(pdn_tag_list_find(&list, key("Club")), list.items);
	list = pdn_tag_list_of(&game, &arena);
	assert_list(&list, "Wit=a;Club=b;White=c;Team=d;");
	pdn_arena_free(&arena);
}

static void a_list_grows(void **state)
{
	const struct pdn_game game = {0};
	struct pdn_arena arena = {0};
	struct pdn_tag_list list = pdn_tag_list_of(&game, &arena);

	(void)state;
	for (uint32_t i = 0; i < 1000; i++)
		assert_true(pdn_tag_list_add(&list, key("Note"), pdn_text_of(""),
					     (struct pdn_place){i, 1}));
	assert_int_equal(list.count, 1000);
	for (uint32_t i = 0; i < 1000; i++)
		assert_int_equal(list.items[i].place.line, i);
	pdn_arena_free(&arena);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(meanings),
					   cmocka_unit_test(changes_leave_the_game_alone),
					   cmocka_unit_test(a_list_grows)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
