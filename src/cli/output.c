/* One output: a temporary file on the clean-up list, under a sink that may compress. */
#include "cli/output.h"

#include "io/gzip.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const compressed_endings[] = {
	[CLI_PLAIN] = "", [CLI_GZIP] = ".gz", [CLI_PDZ] = ".pdz"};

enum cli_compression cli_compression_of(const char *name)
{
	for (enum cli_compression kind = CLI_GZIP; name != NULL && kind <= CLI_PDZ; kind++)
		if (pdn_text_ends_like(pdn_text_of(name), compressed_endings[kind]))
			return kind;
	return CLI_PLAIN;
}

bool cli_name_ends(const char *name, const char *ending)
{
	const size_t length = strlen(name) - strlen(compressed_endings[cli_compression_of(name)]);

	return pdn_text_ends_like((struct pdn_text){name, length}, ending);
}

const char *cli_ending_among(const char *name, const char *const *list)
{
	while (*list != NULL && !cli_name_ends(name, *list))
		list++;
	return *list;
}

static int descriptor_of(const struct cli_output *output)
{
	return output->file.name != NULL ? output->file.descriptor : STDOUT_FILENO;
}

const char *cli_spill_directory(void)
{
	const char *const directory = getenv("TMPDIR");

	return directory != NULL && directory[0] != '\0' ? directory : "/tmp";
}

struct pdn_sink *cli_sink(int descriptor, const struct cli_output_options *options,
			  struct pdn_error *error)
{
	struct pdn_sink *const sink = pdn_sink_descriptor(descriptor, error);

	if (sink != NULL && options->compression == CLI_GZIP)
		return pdn_sink_gzip(sink);
	if (sink != NULL && options->compression == CLI_PDZ)
		return pdz_sink_pack(sink, &options->pack);
	return sink;
}

static bool open_file(struct cli_output *output, const char *name,
		      const struct cli_output_options *options)
{
	cli_cleanup_lock();

	const bool opened = pdn_replacement_open(&output->file, name, options->model,
						 options->force, &output->error);

	if (output->file.temporary != NULL)
		cli_cleanup_add(&output->cleanup, output->file.temporary, false);
	cli_cleanup_unlock();
	return opened;
}

bool cli_output_open(struct cli_output *output, const char *name,
		     const struct cli_output_options *options)
{
	*output = (struct cli_output){.is_open = true, .compression = options->compression};
	if (name == NULL || open_file(output, name, options))
		output->sink = cli_sink(descriptor_of(output), options, &output->error);
	if (output->sink == NULL)
		cli_output_close(output);
	return output->is_open;
}

bool cli_output_write(struct cli_output *output, struct pdn_text bytes)
{
	return output->sink != NULL && pdn_sink_write(output->sink, bytes);
}

bool cli_output_flush(struct cli_output *output)
{
	return output->sink != NULL ? pdn_sink_flush(output->sink) : !pdn_failed(&output->error);
}

bool cli_output_finish(struct cli_output *output)
{
	const bool finished = pdn_sink_finish(output->sink);

	pdn_sink_close(output->sink);
	output->sink = NULL;
	return finished && !pdn_failed(&output->error) &&
	       pdn_replacement_sync(&output->file, &output->error);
}

bool cli_output_commit(struct cli_output *output)
{
	if (pdn_failed(&output->error))
		return false;
	if (output->file.temporary == NULL)
		return true;
	cli_cleanup_lock();

	const bool committed = pdn_replacement_commit(&output->file, &output->error);

	if (committed)
		cli_cleanup_drop(&output->cleanup);
	cli_cleanup_unlock();
	return committed;
}

void cli_output_close(struct cli_output *output)
{
	pdn_sink_close(output->sink);
	output->sink = NULL;
	output->is_open = false;
	if (output->file.name == NULL)
		return;
	cli_cleanup_lock();
	cli_cleanup_drop(&output->cleanup);
	pdn_replacement_free(&output->file);
	cli_cleanup_unlock();
}

bool cli_output_is_terminal(const struct cli_output *output)
{
	return output->compression == CLI_PLAIN && output->file.temporary == NULL &&
	       isatty(descriptor_of(output));
}
