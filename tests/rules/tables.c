/* The generators against the whole reference tables, which are not part of the project. */
#include "rules/common.h"

#include <stdlib.h>

enum { SMALL_NODES = 1000000 };

static FILE *open_reference(const char *name)
{
	const bool named = getenv("PDN_SHARED") != NULL;
	char path[128];

	snprintf(path, sizeof path, "%srules/%s", named ? "" : "../shared/", name);
	return test_open_below(named ? "PDN_SHARED" : "PDN_SOURCE", path);
}

static int draughts_row(const char *const *field)
{
	if (strcmp(field[4], "kept") == 0 || test_number(field[3]) > SMALL_NODES)
		return 0;
	return test_perft_differs(field[0], strcmp(field[1], "start") == 0 ? "" : field[1],
				  field[2], field[3]);
}

static int other_row(const char *const *field)
{
	const char *const start = strcmp(field[1], "-") == 0 ? field[2] : field[1];
	const struct pdn_variant *const variant = test_variant(field[0]);
	const struct pdn_position named = test_start(variant, start);
	const struct pdn_position spelled = test_position(variant, field[2]);

	assert_true(pdn_position_equal(&named, &spelled));
	return test_perft_differs(field[0], start, field[3], field[4]);
}

static int kin_row(const char *const *field)
{
	return test_perft_differs(field[0], field[1], field[2], field[3]);
}

/* The table writes 28-22, or 15x2(8,19,20)K with the pieces taken and a K for a crowning. */
static int moves_row(const char *const *field)
{
	const struct pdn_variant *const variant = test_variant(field[0]);
	const struct pdn_position position = test_position(variant, field[1]);
	struct pdn_buffer actual = {0};
	struct pdn_moves moves;

	variant->family->moves(variant, &position, &moves);
	for (const struct pdn_move *move = moves.move; move < moves.move + moves.count; move++) {
		const bool takes = pdn_bits_any(move->taken);

		pdn_putf(&actual, " %s%c%s%s",
			 pdn_point_name(variant, variant->notation, move->from).text,
			 takes ? 'x' : '-',
			 pdn_point_name(variant, variant->notation, move->to).text,
			 takes ? "(" : "");
		pdn_put_points(&actual, variant, variant->notation, move->taken, ",");
		pdn_put_repeated(&actual, ')', takes);
		pdn_put_repeated(&actual, 'K', move->flags & PDN_MOVE_CROWNS);
	}
	return test_words_differ(field[1], &actual, field[2]);
}

static void reference_draughts_perft(void **state)
{
	(void)state;
	test_check_rows(open_reference("draughts-perft.tsv"), draughts_row);
}

static void reference_draughts_moves(void **state)
{
	(void)state;
	test_check_rows(open_reference("draughts-moves.tsv"), moves_row);
}

static void reference_morris_hunt_vucuna_perft(void **state)
{
	(void)state;
	test_check_rows(open_reference("morris-hunt-vucuna-perft.tsv"), other_row);
}

static void reference_kin_perft(void **state)
{
	(void)state;
	test_check_rows(open_reference("kin-perft.tsv"), kin_row);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reference_draughts_perft),
		cmocka_unit_test(reference_draughts_moves),
		cmocka_unit_test(reference_morris_hunt_vucuna_perft),
		cmocka_unit_test(reference_kin_perft),
	};
	FILE *const probe = open_reference("draughts-perft.tsv");

	/* cmocka 1.1 prints its own skips as "not ok", which the test driver counts as failures. */
	if (probe == NULL) {
		puts("1..0 # SKIP the reference tables are absent; PDN_SHARED names their place");
		return 0;
	}
	fclose(probe);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
