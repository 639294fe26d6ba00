/* Reading and writing rule files, and finding the built-in ones. */
#include "rules/common.h"
#include "rules/rulefile/key.h"
#include "rules/rulefile/read.h"

#include <pthread.h>
#include <stdlib.h>

static const char *const mistakes[][2] = {
	{"", "1: a rule file needs either 'like' or 'family'"},
	{"name x\nfamily morris\nlike chascona", "3: a rule file needs either 'like' or 'family'"},
	{"like english", "1: a rule file needs a 'name'"},
	{"name x\n\n# note\nlike chess", "4: there is no variant 'chess' to be like"},
	{"name x\r\nfamily chess\r\n", "2: family takes draughts, morris, leap, hunt or vucuna"},
	{"like english\rname my game\r", "2: a name is one word, such as my-variant"},
	{"name x\nlike english\nkings-fly", "3: 'kings-fly' has no value"},
	{"name x\nlike english\nkings-fly maybe",
	 "3: kings-fly cannot be 'maybe'; it takes no|yes"},
	{"name x\nlike english\nfly-with 3",
	 "3: the draughts family has no setting 'fly-with'; see pdn-rules(5)"},
	{"name x\nlike english\nfirst white\nfirst black", "4: first is already set on line 3"},
	{"name x\nlike english\ntitle a\033b", "3: the value must be printable UTF-8"},
	{"name x\nlike english\nboard 14x14", "3: board takes WIDTHxHEIGHT, from 4x4 to 12x12"},
	{"name x\nlike english\nboard 9x9\nfirst white",
	 "3: a draughts board has an even width and height"},
	{"name x\nlike turkish\nboard 10x10", "3: a board may have at most 99 squares in play"},
	{"name x\nlike english\nboard 8x8\nmen-rows 5\nfirst white",
	 "4: the rows of men do not fit on the board"},
	{"name x\nlike english\nprecedence most-kings most-kings",
	 "3: 'most-kings' is given twice"},
	{"name x\nlike english\ngame-type B", "3: game-type takes up to four numbers"},
	{"name x\nlike english\ndraw-repetition 1\nfirst white",
	 "3: draw-repetition must be at least 2"},
	{"name x\nlike english\ndraw-ending kings=3", "3: draw-ending needs plies=N or moves=N"},
	{"name x\nlike english\ndraw-ending kings=3-1 plies=4", "3: 'kings=3-1' has a bad value"},
	{"name x\nlike english\nstart B:W33:B1\ntitle X", "3: there is no square 33"},
	{"name x\nlike english\nfirst white\nstart B:W32:B1",
	 "4: the side to move is not the one that 'first' names"},
	{"name x\nlike frisian\nstart W:WK47,50:B1:+0+347",
	 "3: no king has moved yet at the start"},
	{"name x\nlike chascona\nmen 13", "3: men takes a number up to 12 on the usual board"},
	{"name x\nlike chascona\nmen 2\ndiagonals yes", "3: men must be more than lose-with"},
	{"name x\nlike chascona\nboard 8x8\nmen 9", "3: the board of this family is 7x7"},
	{"name x\nfamily hunt\nmust-jump yes", "2: a hunt needs a start or an arrangement"},
	{"name x\nlike liebre\narrangement B:Wa1:Bc3", "3: arrangement takes NAME = FEN"},
	{"name x\nlike liebre\narrangement A = B:Wa1:Bc3\narrangement a = B:Wb1:Bc3",
	 "4: there is already a start called a"},
	{"name x\nlike vucuna\nriders yes\ntitle X",
	 "3: riders and double-move need 'capture displace'"},
	{"name x\nlike kings-vucuna\nloose-crowns no\ntitle X",
	 "3: the start of kings-vucuna has pieces that this game lacks"},
};

static void mistakes_name_their_line(void **state)
{
	struct pdn_buffer actual = {0};
	struct pdn_variant variant;
	int wrong = 0;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(mistakes); i++) {
		struct pdn_error error = {0};

		if (!pdn_rules_read(&variant, pdn_text_of(mistakes[i][0]), test_catalogue(),
				    &error))
			pdn_putf(&actual, "%zu: %s", error.where, error.message);
		wrong += test_differs(mistakes[i][0], &actual, mistakes[i][1]);
	}
	assert_int_equal(wrong, 0);
}

static struct pdn_variant through(void (*put)(struct pdn_buffer *, const struct pdn_variant *),
				  const struct pdn_variant *variant)
{
	struct pdn_buffer first = {0};
	struct pdn_buffer second = {0};
	struct pdn_error error = {0};
	struct pdn_variant copy;

	put(&first, variant);
	if (!pdn_rules_read(&copy, pdn_buffer_text(&first), NULL, &error))
		fail_msg("%s:%zu: %s", variant->name, error.where, error.message);
	put(&second, &copy);
	assert_int_equal(test_differs(variant->name, &second, pdn_buffer_string(&first)), 0);
	pdn_buffer_free(&first);
	return copy;
}

static void assert_same_play(const struct pdn_variant *variant, const struct pdn_variant *copy)
{
	struct pdn_position position = variant->start[0].position;
	struct pdn_moves moves[2];
	uint64_t seed = 0;

	assert_int_equal(copy->start_count, variant->start_count);
	assert_memory_equal(copy->board.point, variant->board.point, sizeof copy->board.point);
	for (size_t i = 0; i < variant->start_count; i++)
		assert_true(
			pdn_position_equal(&copy->start[i].position, &variant->start[i].position));
	for (unsigned ply = 0; ply < 300; ply++) {
		variant->family->moves(variant, &position, &moves[0]);
		copy->family->moves(copy, &position, &moves[1]);
		assert_int_equal(moves[0].count, moves[1].count);
		if (moves[0].count == 0)
			return;
		variant->family->play(variant, &position,
				      &moves[0].move[test_random(&seed, (uint32_t)moves[0].count)]);
	}
}

static void written_rules_are_read_back(void **state)
{
	(void)state;
	for (size_t i = 0; i < test_catalogue()->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(test_catalogue(), i);
		const struct pdn_variant whole = through(pdn_put_rules, variant);
		const struct pdn_variant lean = through(pdn_put_move_rules, variant);

		assert_same_play(variant, &whole);
		assert_same_play(variant, &lean);
		assert_string_equal(whole.title, variant->title);
		assert_int_equal(whole.ending_count, variant->ending_count);
		assert_int_equal(whole.draw_quiet_plies, variant->draw_quiet_plies);
		assert_int_equal(whole.game_type_count, variant->game_type_count);
	}
}

static void a_child_inherits_all_but_its_names(void **state)
{
	const struct pdn_variant child = test_rules("russian\n\tstart B:Wa1:Bh8 # a comment\r\n");

	(void)state;
	assert_string_equal(child.title, "test");
	assert_int_equal(child.game_type_count + child.detect_rank, 0);
	assert_int_equal(child.first, PDN_BLACK);
	assert_int_equal(child.draw_quiet_plies, 30);
	assert_true(pdn_variant_descends(&child, test_variant("international")));
	assert_false(pdn_variant_descends(&child, test_variant("english")));
}

static void names_and_numbers(void **state)
{
	static const char *const names[][2] = {
		{"American/English", "english"},
		{"CHECKERS", "english"},
		{"Nine Men's Morris", "nine-mens-morris"},
		{"La Chascona", "chascona"},
		{"Buxun\xC4\x85", "buxuna"},
		{"Frysk!", "frysk"},
		{"From Position", "international"},
	};
	struct pdn_buffer near = {0};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(names); i++)
		assert_string_equal(test_variant(names[i][0])->name, names[i][1]);
	assert_string_equal(pdn_catalogue_find_type(test_catalogue(), 70)->name,
			    "nine-mens-morris");
	assert_string_equal(pdn_catalogue_find_type(test_catalogue(), 99)->name, "international");
	assert_null(pdn_catalogue_find_type(test_catalogue(), 0));
	assert_null(pdn_catalogue_find(test_catalogue(), pdn_text_of("rusian")));
	pdn_put_near_names(&near, test_catalogue(), pdn_text_of("italain"));
	assert_int_equal(test_differs("near names", &near, "italian"), 0);
}

/* The catalogue relies on both: it cannot report a mistake, and it finds a file by the copies. */
static void built_in_files_parse_and_agree_with_their_index(void **state)
{
	(void)state;
	for (size_t i = 0; i < pdn_builtin_count; i++) {
		const struct pdn_builtin_rules *const rules = &pdn_builtin_rules[i];
		struct pdn_error error = {0};
		struct pdn_variant variant;

		assert_true(pdn_rules_read(&variant, pdn_text_of(rules->text), test_catalogue(),
					   &error));
		assert_string_equal(variant.name, rules->name);
		assert_string_equal(variant.title, rules->title);
		assert_string_equal(variant.aliases, rules->aliases);
		assert_int_equal(variant.detect_rank, rules->detect_rank);
		for (size_t j = 0; j < PDN_GAME_TYPES_MAX; j++)
			assert_int_equal(j < variant.game_type_count ? variant.game_type[j] : 0,
					 rules->game_type[j]);
		/* Parents come first, so no two variants can wait for each other's locks. */
		assert_true(variant.parent == NULL ||
			    variant.parent < pdn_catalogue_at(test_catalogue(), i));
	}
}

/* Backwards, so that a variant is asked for before the one that it is like. */
static void *find_every_variant(void *catalogue)
{
	for (size_t i = pdn_builtin_count; i-- > 0;) {
		const char *const name = pdn_builtin_rules[i].name;
		const struct pdn_variant *const variant =
			pdn_catalogue_find(catalogue, pdn_text_of(name));

		if (variant == NULL || strcmp(variant->name, name) != 0 ||
		    variant->start_count == 0)
			return NULL;
	}
	return catalogue;
}

static void threads_share_a_new_catalogue(void **state)
{
	struct pdn_error error = {0};
	struct pdn_catalogue *const catalogue = pdn_catalogue_new(&error);
	pthread_t threads[4];

	(void)state;
	assert_non_null(catalogue);
	for (size_t i = 0; i < PDN_COUNT(threads); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, find_every_variant, catalogue),
				 0);
	for (size_t i = 0; i < PDN_COUNT(threads); i++) {
		void *found;

		assert_int_equal(pthread_join(threads[i], &found), 0);
		assert_non_null(found);
	}
	pdn_catalogue_free(catalogue);
}

/* Looks for the key's entry in a part of the manual, and for its values in that entry. */
static bool is_documented(const struct pdn_key *key, const char *part)
{
	char heading[64];

	snprintf(heading, sizeof heading, " Ic %s ", key->name);

	const char *const entry = strstr(part, heading);

	if (entry == NULL)
		return false;

	const char *const next = strstr(entry, "\n.It Ic ");
	struct pdn_text rest = pdn_text_of(key->choices != NULL ? key->choices : "");

	while (rest.length > 0) {
		const struct pdn_text choice = pdn_text_cut(&rest, '|');

		if (memmem(entry, (size_t)(next - entry), choice.at, choice.length) == NULL)
			return false;
	}
	return true;
}

static void the_manual_has_every_key_and_value(void **state)
{
	const struct {
		const char *heading;
		const struct pdn_key *keys;
	} parts[] = {
		{".Ss Every family", pdn_common_keys}, {".Ss Draughts", pdn_draughts.keys},
		{".Ss Morris", pdn_morris.keys},       {".Ss The hunt", pdn_hunt.keys},
		{".Ss Leap", pdn_leap.keys},	       {".Ss Vucuna", pdn_vucuna.keys},
	};
	FILE *const file = test_open_below("PDN_SOURCE", "man/pdn-rules.5");
	char *page = NULL;
	size_t size = 0;

	(void)state;
	assert_non_null(file);
	assert_true(getdelim(&page, &size, '\0', file) > 0);
	fclose(file);
	for (size_t i = 0; i < PDN_COUNT(parts); i++) {
		const char *const part = strstr(page, parts[i].heading);

		for (const struct pdn_key *key = parts[i].keys; key->name != NULL; key++)
			if (part == NULL || !is_documented(key, part))
				fail_msg("%s: %s", parts[i].heading, key->name);
	}
	free(page);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(mistakes_name_their_line),
		cmocka_unit_test(written_rules_are_read_back),
		cmocka_unit_test(a_child_inherits_all_but_its_names),
		cmocka_unit_test(names_and_numbers),
		cmocka_unit_test(built_in_files_parse_and_agree_with_their_index),
		cmocka_unit_test(threads_share_a_new_catalogue),
		cmocka_unit_test(the_manual_has_every_key_and_value),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
