/* What the tests of the rules share. Most are tables, and show every row that is wrong. */
#ifndef PDN_TESTS_RULES_COMMON_H
#define PDN_TESTS_RULES_COMMON_H

#include "common/support.h"
#include "rules/path.h"

#include <stdio.h>

/* Opens a file in the directory that an environment variable names; null if it cannot. */
FILE *test_open_below(const char *variable, const char *path);

/*
 * A built-in variant, with further rule-file lines after its name if there are any; or a rule file
 * that starts with its family and lacks only a name.
 */
struct pdn_variant test_rules(const char *name_and_lines);

/* A position by its FEN or by the name of a start; the first start for an empty text. */
struct pdn_position test_start(const struct pdn_variant *variant, const char *text);

struct pdn_path test_path(const struct pdn_variant *variant, struct pdn_text text);

/* Plays moves that are separated by blanks, each of which must be legal and clear. */
void test_play(const struct pdn_variant *variant, struct pdn_position *position, const char *moves);

/* Each reports a difference and returns one for it, else zero. Both empty the buffer. */
int test_differs(const char *label, struct pdn_buffer *actual, const char *expected);
int test_words_differ(const char *label, struct pdn_buffer *actual, const char *expected);

uint64_t test_number(const char *text);
int test_perft_differs(const char *name, const char *start, const char *depth, const char *nodes);

/* Checks every row of a TSV file but the first, and closes the file. */
void test_check_rows(FILE *file, int (*differs)(const char *const *field));

#endif
