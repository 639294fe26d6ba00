/*
 * Each allocation fails in turn: alone, and with all that follow it. The answer must be right, or
 * be that memory ran out. The linker sends our own allocations here, and libxml2 is told to.
 */
#include "api/samples.h"
#include "common/support.h"

#include <errno.h>
#include <libxml/xmlmemory.h>
#include <stdlib.h>

/* Allocations are counted from 1. */
static size_t allocations;
static size_t first_failing;
static size_t last_failing;

static bool fails(void)
{
	allocations++;
	if (allocations < first_failing || allocations > last_failing)
		return false;
	errno = ENOMEM;
	return true;
}

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
char *real_strdup(const char *string) __asm__("__real_strdup");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *old, size_t size) __asm__("__wrap_realloc");
char *failing_strdup(const char *string) __asm__("__wrap_strdup");

void *failing_malloc(size_t size)
{
	return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
	return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *old, size_t size)
{
	return fails() ? NULL : real_realloc(old, size);
}

char *failing_strdup(const char *string)
{
	return fails() ? NULL : real_strdup(string);
}

/* A null sample stands for a position. */
static void attempt(const struct sample *sample, size_t first, size_t last, struct digest *digest)
{
	allocations = 0;
	first_failing = first;
	last_failing = last;
	if (sample != NULL)
		digest_sample(sample, digest);
	else
		digest_position(digest);
	last_failing = 0;
}

static int count_wrong_answers(const struct sample *sample, bool alone)
{
	struct digest whole;
	struct digest digest;
	int failures = 0;
	int wrong = 0;

	attempt(sample, 0, 0, &whole);
	assert_int_equal(whole.status, PDNKIT_OK);
	for (size_t at = 1; at <= allocations; at++) {
		attempt(sample, at, alone ? at : SIZE_MAX, &digest);
		failures += digest.status == PDNKIT_NO_MEMORY;
		if ((digest.status != PDNKIT_OK && digest.status != PDNKIT_NO_MEMORY) ||
		    !digest_agrees(&digest, &whole)) {
			print_error("%s: allocation %zu%s: status %d, %zu games\n",
				    sample != NULL ? sample->name : "a position", at,
				    alone ? "" : " on", digest.status, digest.games);
			wrong++;
		}
		/* A failure cuts the run short; only one that was not reached ends the search. */
		allocations += allocations == at;
	}
	assert_true(failures > 0);
	return wrong;
}

static void reading_and_writing(void **state)
{
	int wrong = 0;

	(void)state;
	for (const struct sample *sample = samples; sample->name != NULL; sample++)
		wrong += count_wrong_answers(sample, true) + count_wrong_answers(sample, false);
	assert_int_equal(wrong, 0);
}

static void playing(void **state)
{
	(void)state;
	assert_int_equal(count_wrong_answers(NULL, true) + count_wrong_answers(NULL, false), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reading_and_writing),
		cmocka_unit_test(playing),
	};

	xmlMemSetup(free, failing_malloc, failing_realloc, failing_strdup);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
