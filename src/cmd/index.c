/* pdn-index: write FILE.pdx, with which a search for a position skips most of FILE. */
#include "cli/loop.h"
#include "input/files.h"

#include <errno.h>
#include <fcntl.h>

/* The coarsest file systems date a file to two seconds. */
enum { PAUSE_NANOSECONDS = 5000000, PAUSES_MAX = 500 };

struct indexer {
	struct cli_tool tool;

	/* Of the file in hand. */
	const char *name;
	struct pdx_maker maker;
	struct cli_output out;
	bool has_begun;
	bool is_unfit; /* it is not of a kind that can be indexed */
};

static const struct cli_command command = {
	.name = "pdn-index",
	.operands = "FILE...",
	.purpose = "Writes FILE.pdx, which makes the search for a position in FILE quick.",
	.example = "pdn-index archive.pdn",
	.shared = CLI_READING | CLI_JOBS | CLI_NO_OUTPUT,
};

static void drain(struct indexer *indexer)
{
	struct pdn_buffer *const out = &indexer->maker.out;

	cli_demand_memory(&indexer->tool, !out->failed);
	cli_output_write(&indexer->out, pdn_buffer_text(out));
	out->length = 0;
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	(void)context;
	pdx_put_keys(worker->out, entry->replay);
}

static enum pdn_flow begin_batch(void *context, const struct pdn_batch_start *start)
{
	struct indexer *const indexer = context;

	indexer->is_unfit = !start->can_be_indexed && indexer->maker.file.st_size > 0;
	if (indexer->is_unfit || pdn_failed(&indexer->out.error))
		return PDN_STOP;
	if (!indexer->has_begun)
		pdx_begin(&indexer->maker, start->encoding);
	indexer->has_begun = true;
	pdx_add_batch(&indexer->maker, &start->place, start->has_notices);
	drain(indexer);
	return PDN_GO_ON;
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	pdx_add_game(&((struct indexer *)context)->maker, entry->replay, entry->output);
	return PDN_GO_ON;
}

/*
 * A file system's clock ticks, and a change within the tick of the last one would leave the file's
 * times as they are. So the reading waits until a new file beside it gets a later time.
 */
static void wait_for_next_tick(const struct stat *file, const char *new_file)
{
	struct stat now;

	for (unsigned i = 0;
	     i < PAUSES_MAX && stat(new_file, &now) == 0 && now.st_ctime == file->st_ctime &&
	     now.st_ctim.tv_nsec <= file->st_ctim.tv_nsec;
	     i++) {
		nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
		utimensat(AT_FDCWD, new_file, NULL, 0);
	}
}

/* Reads the file into the open output. False if that is then no whole index of it. */
static bool read_games(struct indexer *indexer)
{
	struct cli_tool *const tool = &indexer->tool;
	const enum cli_status status = tool->status;
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = indexer,
					      .begin_batch = begin_batch,
					      .work = work,
					      .deliver = deliver},
				.report_level = CLI_REPORT_LOSSES};
	struct stat after;

	wait_for_next_tick(&indexer->maker.file, cli_output_temporary(&indexer->out));
	tool->status = CLI_SUCCESS;
	cli_loop_run(&loop);
	if (stat(indexer->name, &after) != 0 || !pdx_is_unchanged(&indexer->maker.file, &after))
		cli_error(tool, "%s: not indexed, since it changed while it was read",
			  indexer->name);

	const bool is_whole = tool->status != CLI_TROUBLE && loop.games > 0 && !indexer->is_unfit;

	cli_raise(tool, status);
	return is_whole;
}

static void write_index(struct indexer *indexer, const char *index_name)
{
	struct cli_output *const out = &indexer->out;
	const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, indexer->maker.file.st_mtim};

	if (cli_output_open(out, index_name,
			    &(struct cli_output_options){.model = indexer->name, .force = true}) &&
	    cli_output_temporary(out) == NULL)
		pdn_fail(&out->error, "this is not a regular file");
	if (!pdn_failed(&out->error) && read_games(indexer)) {
		pdx_end(&indexer->maker);
		drain(indexer);
		if (cli_output_finish(out))
			utimensat(AT_FDCWD, cli_output_temporary(out), times, 0);
		cli_output_commit(out);
	}
	if (pdn_failed(&out->error))
		cli_error(&indexer->tool, "%s: %s", index_name, out->error.message);
	cli_output_close(out);
}

/* Whether a file starts as an index does. */
static bool is_index(const char *name)
{
	struct pdn_error error = {0};
	struct pdn_source *const source = pdn_source_open(name, &error);
	const bool found = source != NULL && pdx_is_index(source);

	pdn_source_close(source);
	return found;
}

/* A file that was only found in a folder may be unfit without being a mistake. */
static void index_file(struct indexer *indexer, const char *name, bool was_found)
{
	struct cli_tool *const tool = &indexer->tool;
	struct pdn_buffer index_name = {0};

	indexer->name = name;
	indexer->maker = (struct pdx_maker){.options = &tool->input};
	indexer->has_begun = indexer->is_unfit = false;
	tool->input.files = &indexer->name;
	tool->input.file_count = 1;
	pdn_putf(&index_name, "%s" PDX_ENDING, name);
	cli_demand_memory(tool, !index_name.failed);
	if (strcmp(name, "-") != 0 && stat(name, &indexer->maker.file) != 0)
		cli_error(tool, "%s: %s", name, strerror(errno));
	else if (S_ISDIR(indexer->maker.file.st_mode))
		cli_error(tool, "%s: Is a directory; --recursive indexes its files", name);
	else if (!S_ISREG(indexer->maker.file.st_mode))
		cli_error(tool, "%s: only a file with a name can be indexed, and no pipe", name);
	else if (!is_index(name))
		write_index(indexer, pdn_buffer_string(&index_name));
	if (indexer->is_unfit) {
		cli_warn(tool,
			 "%s: not indexed, since it is not plain PDN or a .pdz of that; "
			 "pdn-convert --fast -o NAME.pdz makes one",
			 name);
		cli_raise(tool, was_found ? CLI_SUCCESS : CLI_TROUBLE);
	}
	pdx_maker_free(&indexer->maker);
	pdn_buffer_free(&index_name);
}

static void index_folder(struct indexer *indexer, const char *name)
{
	struct pdn_input_options options = indexer->tool.input;
	struct pdn_files files = {0};
	const char *archive = NULL;

	options.files = &name;
	options.file_count = 1;
	options.findings = NULL;
	while (pdn_files_next(&files, &options)) {
		pdn_source_close(files.text);
		if (files.has_no_games) {
			cli_warn(&indexer->tool, "%s: there is no game in it", name);
			cli_raise(&indexer->tool, CLI_FINDING);
		} else if (files.archive == NULL && pdn_failed(files.error)) {
			cli_error(&indexer->tool, "%s: %s", files.name, files.error->message);
		} else if (files.archive == NULL || files.archive_name != archive) {
			archive = files.archive_name;
			index_file(indexer, files.archive == NULL ? files.name : archive, true);
		}
	}
	pdn_files_free(&files);
}

int main(int argc, char **argv)
{
	static struct indexer indexer;
	struct cli_tool *const tool = &indexer.tool;
	struct stat status;

	cli_start(tool, &command, (const struct cli_option[]){{0}}, argc, argv);
	if (tool->operand_count == 0)
		cli_fatal(tool, "name the files to index; see --help");
	cli_open(tool);
	for (size_t i = 1; i <= tool->operand_count; i++)
		if (tool->input.recursive && stat(argv[i], &status) == 0 && S_ISDIR(status.st_mode))
			index_folder(&indexer, argv[i]);
		else
			index_file(&indexer, argv[i], false);
	return cli_finish(tool);
}
