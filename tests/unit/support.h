/* What the unit tests share. */
#ifndef PDN_TESTS_SUPPORT_H
#define PDN_TESTS_SUPPORT_H

#include "rules/catalogue.h"

#include <setjmp.h>
#include <stdarg.h>

/* Needs the two above. */
#include <cmocka.h>

/* The built-in variants, made at the first call. Each of these fails the test if it cannot. */
const struct pdn_catalogue *test_catalogue(void);
const struct pdn_variant *test_variant(const char *name);
struct pdn_position test_position(const struct pdn_variant *variant, const char *fen);

/* The next of a repeatable series of numbers, below limit. */
uint32_t test_random(uint64_t *seed, uint32_t limit);

#endif
