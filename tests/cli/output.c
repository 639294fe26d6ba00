/* Several outputs at once, none of them named before its commit. */
#include "cli/output.h"

#include "common/support.h"
#include "io/gzip.h"
#include "pdz/filters.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUTS = 10, NAME_SIZE = 64 };

struct folder {
	char path[NAME_SIZE];
	char names[OUTPUTS][2 * NAME_SIZE];
	struct cli_output outputs[OUTPUTS];
};

static int make_folder(void **state)
{
	static const char *const endings[] = {".pdn", ".pdn.gz", ".pdn.pdz"};
	struct folder *const folder = *state = calloc(1, sizeof *folder);

	assert_non_null(folder);
	snprintf(folder->path, sizeof folder->path, "outputs-XXXXXX");
	assert_non_null(mkdtemp(folder->path));
	for (size_t i = 0; i < OUTPUTS; i++)
		snprintf(folder->names[i], sizeof folder->names[i], "%.20s/%zu%s", folder->path, i,
			 endings[i < PDN_COUNT(endings) ? i : i % 2]);
	return 0;
}

/* Fails if a temporary file is left. */
static int remove_folder(void **state)
{
	struct folder *const folder = *state;

	for (size_t i = 0; i < OUTPUTS; i++)
		unlink(folder->names[i]);

	const int result = rmdir(folder->path);

	free(folder);
	return result;
}

static size_t count_files(const struct folder *folder)
{
	DIR *const directory = opendir(folder->path);
	size_t count = 0;

	if (directory == NULL)
		return SIZE_MAX;
	for (const struct dirent *entry; (entry = readdir(directory)) != NULL;)
		count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
	closedir(directory);
	return count;
}

/* Writes its own name to each output. */
static bool open_all(struct folder *folder)
{
	for (size_t i = 0; i < OUTPUTS; i++) {
		struct cli_output *const output = &folder->outputs[i];
		const char *const name = folder->names[i];
		const struct cli_output_options options = {.compression = cli_compression_of(name),
							   .pack.catalogue = test_catalogue(),
							   .pack.threads = 1};

		if (!cli_output_open(output, name, &options) ||
		    !cli_output_write(output, pdn_text_of(name)))
			return false;
	}
	return true;
}

static void expect_contents(const char *name, const char *after_name)
{
	struct pdn_error error = {0};
	struct pdn_source *source = pdn_source_open(name, &error);
	char bytes[4 * NAME_SIZE] = {0};

	assert_non_null(source);
	if (cli_compression_of(name) == CLI_GZIP)
		source = pdn_source_gunzip(source);
	else if (cli_compression_of(name) == CLI_PDZ)
		source = pdz_source_unpack(source, 1);
	pdn_source_read(source, bytes, sizeof bytes - 1);
	pdn_source_close(source);
	assert_false(pdn_failed(&error));
	assert_memory_equal(bytes, name, strlen(name));
	assert_string_equal(bytes + strlen(name), after_name);
}

static void named_only_by_the_commit(void **state)
{
	struct folder *const folder = *state;

	assert_true(open_all(folder));
	for (size_t i = 0; i < OUTPUTS; i++) {
		if (i < OUTPUTS / 2)
			assert_true(cli_output_write(&folder->outputs[i], pdn_text_of(" again")));
		assert_true(cli_output_finish(&folder->outputs[i]));
		assert_int_not_equal(access(folder->names[i], F_OK), 0);
	}
	for (size_t i = 0; i < OUTPUTS; i++) {
		assert_true(cli_output_commit(&folder->outputs[i]));
		cli_output_close(&folder->outputs[i]);
		expect_contents(folder->names[i], i < OUTPUTS / 2 ? " again" : "");
	}
	assert_int_equal(count_files(folder), OUTPUTS);
}

static void a_lost_temporary_file_is_an_error(void **state)
{
	struct folder *const folder = *state;
	struct cli_output *const output = &folder->outputs[0];

	assert_true(open_all(folder));
	assert_int_equal(unlink(cli_output_temporary(output)), 0);
	assert_false(cli_output_finish(output) && cli_output_commit(output));
	assert_int_equal(output->error.kind, PDN_IO_FAILURE);
	for (size_t i = 0; i < OUTPUTS; i++)
		cli_output_close(&folder->outputs[i]);
	assert_int_equal(count_files(folder), 0);
}

/* Commits one output from the middle of the list, and is then stopped. */
_Noreturn static void run_until_signal(struct folder *folder, bool while_locked)
{
	struct cli_output *const kept = &folder->outputs[OUTPUTS / 2];

	if (!open_all(folder) || !cli_output_finish(kept) || !cli_output_commit(kept))
		_Exit(EXIT_FAILURE);
	if (while_locked)
		cli_cleanup_lock();
	raise(SIGTERM);
	if (while_locked && count_files(folder) == OUTPUTS)
		cli_cleanup_unlock();
	_Exit(EXIT_FAILURE);
}

static void a_signal_removes_the_temporary_files(void **state)
{
	struct folder *const folder = *state;

	for (int while_locked = 0; while_locked < 2; while_locked++) {
		const pid_t child = fork();
		int status = 0;

		if (child == 0)
			run_until_signal(folder, while_locked);
		assert_int_equal(waitpid(child, &status, 0), child);
		assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
		assert_int_equal(count_files(folder), 1);
		expect_contents(folder->names[OUTPUTS / 2], "");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(named_only_by_the_commit, make_folder,
						remove_folder),
		cmocka_unit_test_setup_teardown(a_lost_temporary_file_is_an_error, make_folder,
						remove_folder),
		cmocka_unit_test_setup_teardown(a_signal_removes_the_temporary_files, make_folder,
						remove_folder)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
