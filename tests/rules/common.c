#include "rules/common.h"

#include "rules/rulefile.h"

#include <stdlib.h>

enum { WORDS_MAX = 256, PATH_BYTES = 4096 };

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
	struct pdn_fault fault = {0};
	struct pdn_variant variant;

	if (strchr(name_and_lines, '\n') == NULL)
		return *test_variant(name_and_lines);
	pdn_putf(&text, "name test\nlike %s", name_and_lines);
	if (!pdn_rules_read(&variant, pdn_buffer_text(&text), test_catalogue(), &fault))
		fail_msg("%s: %s", name_and_lines, fault.message);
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
