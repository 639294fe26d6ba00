/*
 * Reads the archive of --reference. The games are read once more for that, ahead of the command's
 * own pass, so whatever comes through a pipe is first copied to a temporary file.
 */
#include "cli/tool.h"

#include <sys/stat.h>

enum { COPIED_AT_ONCE = 64 << 10 };

/* A pipe that cannot be opened is left for the command's own pass to report. */
static void copy_pipe(const struct cli_tool *tool, const char *name, struct pdn_spool *copy)
{
	struct pdn_error error = {0};
	struct pdn_source *const source = pdn_source_open(name, &error);
	struct pdn_buffer bytes = {0};

	if (source == NULL)
		return;
	*copy = (struct pdn_spool){.directory = cli_spill_directory(), .error = &error};
	while (pdn_source_append(source, &bytes, COPIED_AT_ONCE) > 0 &&
	       pdn_spool_add(copy, pdn_buffer_text(&bytes)))
		bytes.length = 0;
	if (pdn_failed(&error))
		cli_fatal(tool, "%s: keeping it in %s: %s", name, copy->directory, error.message);
	pdn_source_close(source);
	pdn_buffer_free(&bytes);
}

static void copy_pipes(struct cli_tool *tool, bool archive_is_piped)
{
	struct pdn_input_options *const input = &tool->input;
	struct stat status;

	input->copies = calloc(input->file_count, sizeof *input->copies);
	cli_demand_memory(tool, input->copies != NULL);
	for (size_t i = 0; i < input->file_count; i++) {
		const bool is_standard = strcmp(input->files[i], "-") == 0;

		if (is_standard && archive_is_piped)
			cli_fatal(tool, "standard input cannot be both the games and --reference");
		if (is_standard || (stat(input->files[i], &status) == 0 &&
				    !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
			copy_pipe(tool, input->files[i], &input->copies[i]);
	}
}

void cli_read_reference(struct cli_tool *tool)
{
	const size_t count = tool->reference_files.count;
	const char **const names = (const char **)calloc(count, sizeof *names);
	bool is_piped = false;
	struct stat output;

	cli_demand_memory(tool, names != NULL);
	if (tool->input.live)
		cli_fatal(tool, "--line-buffered does not go with --reference, which needs all the "
				"games first");
	for (size_t i = 0; i < count; i++) {
		names[i] = tool->reference_files.at[i].argument;
		is_piped |= strcmp(names[i], "-") == 0;
		cli_protect_file(tool, names[i], "reference");
	}
	copy_pipes(tool, is_piped);

	struct pdn_input_options games = tool->input;
	const struct pdn_input_options archive = {.files = names,
						  .file_count = count,
						  .catalogue = games.catalogue,
						  .variant = games.variant,
						  .threads = games.threads,
						  .date_order = games.date_order,
						  .recursive = true,
						  .output = cli_stat_output(tool, &output) ? &output
											   : NULL};

	/* The command's own pass has the last word on what was found. */
	games.findings = NULL;
	if (!pdn_reference_read(&tool->reference, &games, &archive))
		cli_fatal(tool, "--reference: %s", tool->reference.error.message);
	if (pdn_failed(&tool->reference.note))
		cli_warn(tool, "--reference: %s", tool->reference.note.message);
	if (!tool->reference.knows_any && tool->reference.known.count > 0)
		cli_warn(tool, "warning: --reference has none of these positions; is it of another "
			       "variant?");
	free((void *)names);
}

void cli_free_reference(struct cli_tool *tool)
{
	for (size_t i = 0; tool->input.copies != NULL && i < tool->input.file_count; i++)
		pdn_spool_free(&tool->input.copies[i]);
	free(tool->input.copies);
	PDN_VECTOR_FREE(&tool->reference_files);
	pdn_reference_free(&tool->reference);
}
