/*
 * Decides whether an output may be written. Files are compared by device and inode, so that no link
 * or other spelling of a name hides that an input is also the output.
 */
#include "cli/tool.h"

#include "input/filters.h"
#include "pdz/container.h"
#include "read/readers.h"

#include <sys/stat.h>
#include <unistd.h>

/* Endings other than those of the writers of games. */
static const struct {
	const char *ending;
	unsigned kind;
} endings[] = {
	{".json", CLI_WRITES_TABLE}, {".jsonl", CLI_WRITES_TABLE}, {".csv", CLI_WRITES_TABLE},
	{".tsv", CLI_WRITES_TABLE},  {".svg", CLI_WRITES_SVG},	   {".html", CLI_WRITES_SHEET},
	{".htm", CLI_WRITES_SHEET},
};

/* No command writes these. */
static const char *const foreign_endings[] = {".trl",  ".png", ".jpg", ".jpeg", ".gif", ".webp",
					      ".bmp",  ".pdf", ".doc", ".docx", ".odt", ".xls",
					      ".xlsx", ".ods", ".zip", ".tar",	".tgz", ".xz",
					      ".bz2",  ".zst", ".7z",  ".rar",	NULL};

void cli_demand_ending(const struct cli_tool *tool, const char *name, unsigned kinds)
{
	if (name == NULL || tool->replaced.is_known)
		return;

	const char *found = cli_ending_among(name, foreign_endings);
	unsigned named_kinds = 0;

	for (size_t i = 0; i < PDN_COUNT(endings); i++)
		if (cli_name_ends(name, endings[i].ending)) {
			found = endings[i].ending;
			named_kinds |= endings[i].kind;
		}
	for (size_t i = 0; i < PDN_FORMATS; i++) {
		const char *const ending = cli_ending_among(name, pdn_writers[i]->endings);

		if (ending != NULL) {
			found = ending;
			named_kinds |= cli_kind_of_output(pdn_writers[i]);
		}
	}
	if (found != NULL && !(named_kinds & kinds))
		cli_fatal(tool, "%s: this output cannot be written as %s", name, found);
}

bool cli_stat_output(const struct cli_tool *tool, struct stat *output)
{
	return (tool->output != NULL ? stat(tool->output, output) : fstat(STDOUT_FILENO, output)) ==
		       0 &&
	       S_ISREG(output->st_mode);
}

bool cli_output_has_content(const struct cli_tool *tool)
{
	struct stat output;

	return tool->output != NULL && cli_stat_output(tool, &output) && output.st_size > 0;
}

bool cli_is_output(const struct cli_tool *tool, const char *file)
{
	struct stat output;
	struct stat input;

	return cli_stat_output(tool, &output) && output.st_size > 0 &&
	       (strcmp(file, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(file, &input)) == 0 &&
	       input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

void cli_protect_file(const struct cli_tool *tool, const char *file, const char *what)
{
	if (file != NULL && cli_is_output(tool, file))
		cli_fatal(tool, "%s: the %s is also the output", file, what);
}

void cli_protect_only_copy(const struct cli_tool *tool, const char *file, const char *loss)
{
	if (cli_is_output(tool, file))
		cli_fatal(tool, "%s: not replaced, since %s", tool->output, loss);
}

/* The input that is also the output, or null. */
static const char *replaced_input(const struct cli_tool *tool)
{
	for (size_t i = 0; i < tool->input.file_count; i++)
		if (cli_is_output(tool, tool->input.files[i]))
			return tool->input.files[i];
	return NULL;
}

bool cli_protect_inputs(struct cli_tool *tool, const char *unfit)
{
	const char *const input = replaced_input(tool);

	if (input == NULL)
		return false;
	if (tool->output == NULL || cli_output_temporary(&tool->out) == NULL)
		cli_fatal(tool, "%s: this input is also the output", input);
	if (unfit != NULL)
		cli_fatal(tool, "%s: %s would replace these games", tool->output, unfit);
	tool->out.file.replaces_input = true;
	return true;
}

/* Whether an archive was packed with --fast. Blocks that hold no games tell nothing. */
static bool is_packed_fast(struct pdn_source *archive)
{
	struct pdz_header header = {.method = PDZ_END};
	char bytes[PDZ_HEADER_SIZE];
	uint64_t at = 0;

	while (header.method != PDZ_MODEL && header.method != PDZ_FAST && at < archive->size &&
	       pdn_source_seek(archive, at) &&
	       pdn_source_read(archive, bytes, sizeof bytes) == sizeof bytes &&
	       pdz_header_read(&header, bytes))
		at += sizeof bytes + header.packed_size;
	pdn_source_seek(archive, 0);
	return header.method == PDZ_FAST;
}

static enum pdn_format format_of(struct pdn_source *text)
{
	const enum pdn_format format =
		pdn_format_named(pdn_reader_for(pdn_source_peek(text, PDN_BATCH_SIZE))->name);

	return format < PDN_FORMATS ? format : PDN_TO_PDN;
}

/* Whether some game of the file has the positions of --with-fen. */
static bool has_positions(const struct cli_tool *tool)
{
	struct pdn_reader *const reader =
		pdn_reader_new(&(struct pdn_input_options){.files = &tool->output,
							   .file_count = 1,
							   .catalogue = tool->catalogue,
							   .encoding = tool->input.encoding});
	struct pdn_event event;
	bool found = false;

	cli_demand_memory(tool, reader != NULL);
	while (!found && pdn_reader_next(reader, &event))
		found = event.replay != NULL && event.replay->game->has_positions;
	pdn_reader_free(reader);
	return found;
}

void cli_find_replaced_form(struct cli_tool *tool)
{
	struct cli_form *const form = &tool->replaced;
	struct pdn_error error = {0};
	struct pdn_decoding decoding = {0};
	enum pdn_packing packing = PDN_NOT_PACKED;
	struct pdn_source *source = tool->output != NULL && replaced_input(tool) != NULL
					    ? pdn_source_open(tool->output, &error)
					    : NULL;

	if (source == NULL)
		return;

	const struct pdn_text start = pdn_source_peek(source, PDN_PACKING_SHOWS);

	if (pdn_is_gzip(start))
		form->compression = CLI_GZIP;
	else if (pdz_is_archive(start))
		form->compression = CLI_PDZ;
	else if ((packing = pdn_packing_of(start)) != PDN_NOT_PACKED)
		cli_fatal(
			tool,
			"%s: not replaced, since %s files cannot be written; give -o another name",
			tool->output, pdn_packing_name(packing));
	form->fast = form->compression == CLI_PDZ && is_packed_fast(source);
	source = pdn_source_unwrap(source, 1, false, &packing);
	if (source != NULL)
		source = pdn_source_text(source, tool->input.encoding, &decoding);
	form->format = source != NULL ? format_of(source) : PDN_TO_PDN;
	pdn_source_close(source);
	form->with_fen = form->format != PDN_TO_PDN && has_positions(tool);
	form->is_known = true;
}
