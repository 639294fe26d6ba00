/* Handles on different threads need no locking. ThreadSanitizer sees more than the checks here. */
#include "api/samples.h"
#include "common/support.h"

#include <pthread.h>

enum { SAMPLES_MAX = 16, ROUNDS = 50 };

/*
 * iconv has glibc's loader load and unload code pages, under a lock that ThreadSanitizer cannot
 * see. This passes over the loader's own calls of malloc and free, and nothing else.
 */
const char *suppressions(void) __asm__("__tsan_default_suppressions");

const char *suppressions(void)
{
	return "called_from_lib:ld-linux\n";
}

static void *read_samples(void *digests)
{
	for (size_t i = 0; samples[i].name != NULL; i++)
		digest_sample(&samples[i], (struct digest *)digests + i);
	return NULL;
}

/* It comes first, so that the threads also meet whatever another library sets up on first use. */
static void a_reader_each(void **state)
{
	static struct digest digests[3][SAMPLES_MAX];
	pthread_t threads[2];

	(void)state;
	for (size_t i = 0; i < 2; i++)
		assert_int_equal(pthread_create(&threads[i], NULL, read_samples, digests[i]), 0);
	for (size_t i = 0; i < 2; i++)
		assert_int_equal(pthread_join(threads[i], NULL), 0);
	read_samples(digests[2]);
	for (size_t i = 0; samples[i].name != NULL; i++) {
		for (size_t thread = 0; thread < 2; thread++) {
			assert_int_equal(digests[thread][i].status, PDNKIT_OK);
			assert_true(digests[thread][i].games > 0);
			assert_true(digest_agrees(&digests[thread][i], &digests[2][i]));
		}
	}
}

struct errand {
	pdnkit_game *game;
	int right;
};

static void *write_and_free(void *argument)
{
	struct errand *const errand = argument;
	const char *text;

	for (int round = 0; round < ROUNDS; round++)
		errand->right += pdnkit_game_write(errand->game, "pdn", &text, NULL) == PDNKIT_OK &&
				 strstr(text, "1. 32-28 19-23") != NULL;
	pdnkit_game_free(errand->game);
	return NULL;
}

static void games_of_one_reader(void **state)
{
	static const char text[] = "1. 32-28 19-23 *\n\n1. 32-28 19-23 *\n";
	pdnkit_reader *const reader = pdnkit_open_memory(text, strlen(text), NULL, NULL);
	struct errand errands[2];
	pthread_t threads[2];

	(void)state;
	for (size_t i = 0; i < 2; i++) {
		errands[i] = (struct errand){.game = pdnkit_next(reader)};
		assert_non_null(errands[i].game);
		assert_int_equal(pthread_create(&threads[i], NULL, write_and_free, &errands[i]), 0);
	}
	pdnkit_close(reader);
	for (size_t i = 0; i < 2; i++) {
		assert_int_equal(pthread_join(threads[i], NULL), 0);
		assert_int_equal(errands[i].right, ROUNDS);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_reader_each),
		cmocka_unit_test(games_of_one_reader),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
