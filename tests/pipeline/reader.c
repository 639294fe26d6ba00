/* The pull reader, and what the pipeline carries from work to deliver. */
#include "pipeline/pipeline.h"

#include "common/support.h"

#include <errno.h>

/* Enough for many batches. Every seventh game has an illegal second move. */
enum { GAMES = 9000, BAD_EVERY = 7 };

static const char *const names[] = {"first", "second"};

static void put_games(struct pdn_buffer *text)
{
	for (unsigned i = 1; i <= GAMES; i++)
		pdn_putf(text, "[Round \"%u\"]\n1. 32-28 %s 2. 28x19 14x23 *\n\n", i,
			 i % BAD_EVERY == 0 ? "19-33" : "19-23");
	assert_false(text->failed);
}

static struct pdn_input_options options_for(const struct pdn_text *content)
{
	return (struct pdn_input_options){.files = names,
					  .file_count = PDN_COUNT(names),
					  .content = content,
					  .catalogue = test_catalogue(),
					  .threads = 1};
}

static struct pdn_event expect(struct pdn_reader *reader, enum pdn_event_kind kind)
{
	struct pdn_event event;

	assert_true(pdn_reader_next(reader, &event));
	assert_int_equal(event.kind, kind);
	return event;
}

static void expect_games(struct pdn_reader *reader, const char *file)
{
	for (uint64_t i = 1; i <= GAMES; i++) {
		const struct pdn_event event = expect(reader, PDN_EVENT_GAME);
		const struct pdn_game *const game = event.replay->game;

		assert_string_equal(event.file, file);
		assert_int_equal(event.replay->number, i);
		assert_int_equal(pdn_line_of(game, game->place), 3 * i - 2);
		assert_string_equal(event.replay->variant->name, "international");
		assert_int_equal(event.replay->plies, i % BAD_EVERY == 0 ? 1 : 4);
	}
	assert_false(pdn_failed(expect(reader, PDN_EVENT_FILE_END).error));
}

static void games_come_in_order(void **state)
{
	struct pdn_buffer text = {0};

	(void)state;
	put_games(&text);

	const struct pdn_text content = pdn_buffer_text(&text);
	const struct pdn_input_options options = options_for(&content);
	struct pdn_reader *const reader = pdn_reader_new(&options);
	struct pdn_reader *const abandoned = pdn_reader_new(&options);
	struct pdn_event event;

	expect(abandoned, PDN_EVENT_GAME);
	expect_games(reader, "first");
	pdn_reader_free(abandoned);
	expect_games(reader, "second");
	assert_false(pdn_reader_next(reader, &event));
	assert_false(pdn_reader_next(reader, &event));
	pdn_reader_free(reader);
	pdn_buffer_free(&text);
}

static void notices_come_before_the_end(void **state)
{
	const struct pdn_text content = pdn_text_of("Dear Sir, the games will follow.\n");
	const struct pdn_input_options options = options_for(&content);
	struct pdn_reader *const reader = pdn_reader_new(&options);

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(names); i++) {
		assert_int_equal(expect(reader, PDN_EVENT_NOTICE).notice->code, PDN_NO_GAMES);
		assert_string_equal(expect(reader, PDN_EVENT_FILE_END).file, names[i]);
	}
	pdn_reader_free(reader);
}

static void failures_have_a_class(void **state)
{
	static const char *const files[] = {"/dev/null/games.pdn", "/dev/null"};
	static const struct pdn_text cut_gzip = {"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10};
	struct pdn_input_options options = options_for(&cut_gzip);
	struct pdn_reader *reader = pdn_reader_new(&options);
	const struct pdn_error *error = expect(reader, PDN_EVENT_FILE_END).error;

	(void)state;
	assert_true(pdn_failed(error));
	assert_int_equal(error->kind, PDN_MALFORMED_INPUT);
	pdn_reader_free(reader);

	options.files = files;
	options.content = NULL;
	reader = pdn_reader_new(&options);
	error = expect(reader, PDN_EVENT_FILE_END).error;
	assert_int_equal(error->kind, PDN_IO_FAILURE);
	assert_int_equal(error->error_number, ENOTDIR);
	assert_false(pdn_failed(expect(reader, PDN_EVENT_FILE_END).error));
	pdn_reader_free(reader);
}

/* The callbacks run on other threads, where an assertion must not fail; so they count. */
struct tally {
	unsigned right;
	unsigned wrong;
};

static void square_odd_numbers(void *context, const struct pdn_entry *entry,
			       const struct pdn_worker_context *worker)
{
	const uint64_t number = entry->replay->number;
	uint64_t *const square = number % 2 == 1 ? pdn_new_result(worker, sizeof *square) : NULL;

	(void)context;
	if (square != NULL)
		*square = number * number;
}

static enum pdn_flow check_square(void *context, const struct pdn_entry *entry)
{
	struct tally *const tally = context;
	const uint64_t number = entry->replay->number;
	const uint64_t *const square = entry->result;

	if (number % 2 == 1 ? square != NULL && *square == number * number : square == NULL)
		tally->right++;
	else
		tally->wrong++;
	return PDN_GO_ON;
}

static void count_notice(void *context, const char *file, const struct pdn_diagnostic *notice)
{
	(void)file;
	(void)notice;
	((struct tally *)context)->wrong++;
}

static enum pdn_flow count_error(void *context, const char *file, const struct pdn_error *error)
{
	(void)file;
	((struct tally *)context)->wrong += pdn_failed(error);
	return PDN_GO_ON;
}

static void results_reach_their_games(void **state)
{
	struct pdn_buffer text = {0};
	struct tally tally = {0};
	const struct pdn_callbacks callbacks = {.context = &tally,
						.work = square_odd_numbers,
						.deliver = check_square,
						.notice = count_notice,
						.end_file = count_error};

	(void)state;
	put_games(&text);

	const struct pdn_text content = pdn_buffer_text(&text);
	struct pdn_input_options options = options_for(&content);

	options.threads = 3;
	assert_true(pdn_run_pipeline(&options, &callbacks));
	assert_int_equal(tally.right, GAMES * PDN_COUNT(names));
	assert_int_equal(tally.wrong, 0);
	pdn_buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(games_come_in_order),
					   cmocka_unit_test(notices_come_before_the_end),
					   cmocka_unit_test(failures_have_a_class),
					   cmocka_unit_test(results_reach_their_games)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
