/*
 * The generators against tables that other programs made. perft.tsv is a selection of figures
 * from dctl, Scan, kish and a separate implementation of morris, the hunt and Vucuna.
 * Poddavki moves as Russian draughts does, and has its figure.
 */
#include "rules/common.h"
#include "rules/perft.h"

#include <stdlib.h>

enum { FIELDS = 6, LINE_BYTES = 4096, SMALL_NODES = 1000000 };

/* Skips the test if the reference tables are absent. */
static FILE *open_reference(const char *name)
{
	const bool named = getenv("PDN_SHARED") != NULL;
	char path[128];

	snprintf(path, sizeof path, "%srules/%s", named ? "" : "../shared/", name);

	FILE *const file = test_open_below(named ? "PDN_SHARED" : "PDN_SOURCE", path);

	if (file == NULL)
		skip();
	return file;
}

/* Checks every row but the first, and closes the file. */
static void check_rows(FILE *file, int (*differs)(const char *const *field))
{
	char line[LINE_BYTES];
	size_t rows = 0;
	int wrong = 0;

	assert_non_null(file);
	while (fgets(line, sizeof line, file) != NULL) {
		const char *field[FIELDS];
		char *rest = line;

		for (size_t i = 0; i < FIELDS; i++)
			field[i] = rest != NULL ? strsep(&rest, "\t\n") : "";
		if (rows++ > 0)
			wrong += differs(field);
	}
	fclose(file);
	assert_true(rows > 100);
	assert_int_equal(wrong, 0);
}

static uint64_t number_of(const char *text)
{
	uint64_t number = 0;

	assert_true(pdn_text_number(pdn_text_of(text), UINT64_MAX / 16, &number));
	return number;
}

static int perft_differs(const char *name, const char *start, const char *depth, const char *nodes)
{
	const struct pdn_variant *const variant = test_variant(name);
	const struct pdn_position position = test_start(variant, start);
	struct pdn_buffer actual = {0};
	struct pdn_fault fault = {0};
	char label[LINE_BYTES];
	uint64_t count;

	assert_true(pdn_perft(variant, &position, (unsigned)number_of(depth), &count, &fault));
	pdn_put_number(&actual, count);
	snprintf(label, sizeof label, "%s %s, depth %s", name, start, depth);
	return test_differs(label, &actual, nodes);
}

static int selected_row(const char *const *field)
{
	return perft_differs(field[0], field[1], field[2], field[3]);
}

static int draughts_row(const char *const *field)
{
	if (strcmp(field[4], "kept") == 0 || number_of(field[3]) > SMALL_NODES)
		return 0;
	return perft_differs(field[0], strcmp(field[1], "start") == 0 ? "" : field[1], field[2],
			     field[3]);
}

static int other_row(const char *const *field)
{
	const char *const start = strcmp(field[1], "-") == 0 ? field[2] : field[1];
	const struct pdn_variant *const variant = test_variant(field[0]);
	const struct pdn_position named = test_start(variant, start);
	const struct pdn_position spelled = test_position(variant, field[2]);

	assert_true(pdn_position_equal(&named, &spelled));
	return perft_differs(field[0], start, field[3], field[4]);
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

static void selected_perft(void **state)
{
	(void)state;
	check_rows(test_open_below("PDN_SOURCE", "tests/rules/perft.tsv"), selected_row);
}

static void reference_draughts_perft(void **state)
{
	(void)state;
	check_rows(open_reference("draughts-perft.tsv"), draughts_row);
}

static void reference_draughts_moves(void **state)
{
	(void)state;
	check_rows(open_reference("draughts-moves.tsv"), moves_row);
}

static void reference_morris_hunt_vucuna_perft(void **state)
{
	(void)state;
	check_rows(open_reference("morris-hunt-vucuna-perft.tsv"), other_row);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(selected_perft),
		cmocka_unit_test(reference_draughts_perft),
		cmocka_unit_test(reference_draughts_moves),
		cmocka_unit_test(reference_morris_hunt_vucuna_perft),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
