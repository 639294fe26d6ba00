/* The cache stays within its bound, and gives back only what was written. */
#include "search/cache.h"

#include "common/support.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIZE = 10000 };

static char contents[SIZE];

static struct pdn_cache_key key_of(const char *name)
{
	return pdn_cache_key_add((struct pdn_cache_key){0}, pdn_text_of(name));
}

static bool has(struct pdn_cache *cache, const char *name)
{
	char byte;

	return pdn_cache_read(cache, key_of(name), SIZE, 0, 1, &byte);
}

static void put(struct pdn_cache *cache, const char *name)
{
	pdn_cache_write(cache, key_of(name), contents, SIZE);
	assert_false(pdn_failed(&cache->error));
}

static glob_t files_like(const char *pattern)
{
	glob_t found = {0};

	glob(pattern, 0, NULL, &found);
	return found;
}

static void make_old(const char *pattern)
{
	const struct timespec long_ago[] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
	glob_t found = files_like(pattern);

	assert_true(found.gl_pathc > 0);
	for (size_t i = 0; i < found.gl_pathc; i++)
		assert_int_equal(utimensat(AT_FDCWD, found.gl_pathv[i], long_ago, 0), 0);
	globfree(&found);
}

static void make_file(const char *name)
{
	assert_int_equal(close(creat(name, 0600)), 0);
}

static int enter_folder(void **state)
{
	static struct pdn_cache cache;
	const char *const root = getenv("TMPDIR");

	cache = (struct pdn_cache){.bytes_max = 2 * SIZE + 100};
	pdn_putf(&cache.folder, "%s/pdnkit-test-XXXXXX", root != NULL ? root : "/tmp");
	pdn_buffer_string(&cache.folder);
	for (size_t i = 0; i < SIZE; i++)
		contents[i] = (char)(i % 101);
	*state = &cache;
	return mkdtemp(cache.folder.data) != NULL ? chdir(cache.folder.data) : -1;
}

static int remove_folder(void **state)
{
	struct pdn_cache *const cache = *state;
	glob_t found = files_like("*");

	for (size_t i = 0; i < found.gl_pathc; i++)
		unlink(found.gl_pathv[i]);
	globfree(&found);

	const int status = chdir("/") | rmdir(cache->folder.data);

	pdn_buffer_free(&cache->folder);
	return status;
}

static void test_any_range_is_read(void **state)
{
	static const size_t ranges[][2] = {{0, SIZE}, {4095, 2}, {4096, 4096}, {SIZE - 1, 1}};
	static char got[SIZE];

	put(*state, "a");
	for (size_t i = 0; i < PDN_COUNT(ranges); i++) {
		assert_true(
			pdn_cache_read(*state, key_of("a"), SIZE, ranges[i][0], ranges[i][1], got));
		assert_memory_equal(got, contents + ranges[i][0], ranges[i][1]);
	}
	assert_false(has(*state, "b"));
}

static void test_the_files_used_longest_ago_go(void **state)
{
	put(*state, "used");
	put(*state, "unused");
	make_old("*");
	assert_true(has(*state, "used"));
	put(*state, "new");
	pdn_cache_trim(*state);
	assert_true(has(*state, "used") && has(*state, "new"));
	assert_false(has(*state, "unused"));
}

static void test_only_its_own_files_go(void **state)
{
	struct pdn_cache *const cache = *state;

	make_file("round-12-of-2026.scores");
	make_file(".pdnkit-1-abandoned");
	make_old("*");
	make_old(".pdnkit-*");
	make_file(".pdnkit-2-busy");
	put(cache, "a");
	cache->bytes_max = 0;
	pdn_cache_trim(cache);
	assert_false(has(cache, "a"));
	assert_int_equal(access("round-12-of-2026.scores", F_OK), 0);
	assert_int_equal(access(".pdnkit-1-abandoned", F_OK), -1);
	assert_int_equal(unlink(".pdnkit-2-busy"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(test_any_range_is_read, enter_folder,
						remove_folder),
		cmocka_unit_test_setup_teardown(test_the_files_used_longest_ago_go, enter_folder,
						remove_folder),
		cmocka_unit_test_setup_teardown(test_only_its_own_files_go, enter_folder,
						remove_folder),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
