/*
 * The generators against counts that other programs made. perft.tsv is a selection of figures
 * from dctl, Scan, kish and a separate implementation of morris, the hunt and Vucuna.
 * Those of the games in pdn-kin(7) are from another; from the start they equal Ludii's own.
 * Poddavki moves as Russian draughts does, and has its figure.
 */
#include "rules/common.h"

static int selected_row(const char *const *field)
{
	return test_perft_differs(field[0], field[1], field[2], field[3]);
}

static void selected_perft(void **state)
{
	(void)state;
	test_check_rows(test_open_below("PDN_SOURCE", "tests/rules/perft.tsv"), selected_row);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(selected_perft)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
