#include "rules/common.h"

#include "rules/play.h"
#include "rules/rulefile/read.h"

#include <stdlib.h>

enum { WORDS_MAX = 256, PATH_BYTES = 4096, LINE_BYTES = 4096, FIELDS = 6 };

FILE *test_open_below(const char *variable, const char *path)
{
	const char *const root = getenv(variable);
	char name[PATH_BYTES];

	snprintf(name, sizeof name, "%s/%s", root != NULL ? root : ".", path);
	return fopen(name, "r");
}

struct pdn_variant test_rules(const char *name_and_lines)
{
	struct pdn_buffer text = {0};
	struct pdn_error error = {0};
	struct pdn_variant variant;

	if (strchr(name_and_lines, '\n') == NULL)
		return *test_variant(name_and_lines);
	pdn_putf(&text, "name test\n%s%s",
		 pdn_text_starts(pdn_text_of(name_and_lines), "family ") ? "" : "like ",
		 name_and_lines);
	if (!pdn_rules_read(&variant, pdn_buffer_text(&text), test_catalogue(), &error))
		fail_msg("%s: %s", name_and_lines, error.message);
	pdn_buffer_free(&text);
	return variant;
}

struct pdn_position test_start(const struct pdn_variant *variant, const char *text)
{
	const struct pdn_start *const start =
		text[0] == '\0' ? variant->start : pdn_variant_start(variant, pdn_text_of(text));

	return start != NULL ? start->position : test_position(variant, text);
}

struct pdn_path test_path(const struct pdn_variant *variant, struct pdn_text text)
{
	struct pdn_written written;
	struct pdn_path path = {0};

	if (pdn_is_pass_word(text))
		return pdn_pass_path();
	if (pdn_scan_move(text, &written) != text.length ||
	    !pdn_path_read(variant, &written, &path))
		fail_msg("%.*s is no move on the board of %s", PDN_SHOW(text), variant->name);
	return path;
}

void test_play(const struct pdn_variant *variant, struct pdn_position *position, const char *moves)
{
	struct pdn_moves found;

	for (struct pdn_text rest = pdn_text_of(moves); rest.length > 0;) {
		const struct pdn_text word = pdn_text_word(&rest);
		const struct pdn_path path = test_path(variant, word);

		variant->family->match(variant, position, &path, &found);
		if (found.count != 1)
			fail_msg("%.*s in %s means %zu moves", PDN_SHOW(word), moves, found.count);
		variant->family->play(variant, position, &found.move[0]);
	}
}

int test_differs(const char *label, struct pdn_buffer *actual, const char *expected)
{
	const bool differs = !pdn_text_is(pdn_buffer_text(actual), expected);

	if (differs)
		print_error("%s\n  expected: %s\n       got: %s\n", label, expected,
			    pdn_buffer_string(actual));
	pdn_buffer_free(actual);
	*actual = (struct pdn_buffer){0};
	return differs;
}

static int compare_words(const void *a, const void *b)
{
	return pdn_text_compare(*(const struct pdn_text *)a, *(const struct pdn_text *)b);
}

static struct pdn_buffer sort_words(struct pdn_text text)
{
	struct pdn_text words[WORDS_MAX];
	struct pdn_buffer sorted = {0};
	size_t count = 0;

	for (text = pdn_text_trim(text); text.length > 0; count++) {
		assert_true(count < WORDS_MAX);
		words[count] = pdn_text_word(&text);
	}
	qsort(words, count, sizeof words[0], compare_words);
	for (size_t i = 0; i < count; i++)
		pdn_putf(&sorted, "%.*s ", PDN_SHOW(words[i]));
	return sorted;
}

int test_words_differ(const char *label, struct pdn_buffer *actual, const char *expected)
{
	struct pdn_buffer got = sort_words(pdn_buffer_text(actual));
	struct pdn_buffer wanted = sort_words(pdn_text_of(expected));
	const int differs = test_differs(label, &got, pdn_buffer_string(&wanted));

	pdn_buffer_free(&wanted);
	pdn_buffer_free(actual);
	*actual = (struct pdn_buffer){0};
	return differs;
}

void test_check_rows(FILE *file, int (*differs)(const char *const *field))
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

uint64_t test_number(const char *text)
{
	uint64_t number = 0;

	assert_true(pdn_text_number(pdn_text_of(text), UINT64_MAX / 16, &number));
	return number;
}

int test_perft_differs(const char *name, const char *start, const char *depth, const char *nodes)
{
	const struct pdn_variant *const variant = test_variant(name);
	const struct pdn_position position = test_start(variant, start);
	struct pdn_buffer actual = {0};
	struct pdn_error error = {0};
	char label[LINE_BYTES];
	uint64_t count;

	assert_true(pdn_perft(variant, &position, (unsigned)test_number(depth), &count, &error));
	pdn_put_number(&actual, count);
	snprintf(label, sizeof label, "%s %s, depth %s", name, start, depth);
	return test_differs(label, &actual, nodes);
}
