/* What the unit tests share. */
#ifndef PDN_TESTS_SUPPORT_H
#define PDN_TESTS_SUPPORT_H

#include "common/memory.h"

#include <setjmp.h>
#include <stdarg.h>

/* Needs the two above. */
#include <cmocka.h>

/* Each of these fails the test if it cannot. */
const struct pdn_variant *test_variant(const char *name);
struct pdn_position test_position(const struct pdn_variant *variant, const char *fen);

/* Whether a built-in variant has a rule that the format of archives does not define. */
bool test_needs_newer_rules(const struct pdn_variant *variant);

#endif
