/*
 * pdn-pack: packs, unpacks, tests, lists and mends .pdz archives. It moves bytes and never reads
 * games, so it does not use the loop of the other commands. As with gzip, each input gets an output
 * beside it unless -o or -c is given.
 */
#include "cli/tool.h"
#include "pdz/container.h"
#include "pdz/mend.h"
#include "pdz/reader.h"
#include "read/readers.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* What messages call an input. */
static const char *label_of(const char *name)
{
	return strcmp(name, "-") == 0 ? "standard input" : name;
}

/* The methods have a bit each, and there is one more for all that are newer. */
static const char *method_name(unsigned methods)
{
	static const char *const names[PDZ_METHODS] = {[PDZ_STORED] = "stored",
						       [PDZ_DEFLATE] = "deflate",
						       [PDZ_MODEL] = "model",
						       [PDZ_FAST] = "fast"};

	if (methods >> PDZ_METHODS != 0)
		return "newer";
	for (unsigned method = PDZ_STORED; method < PDZ_METHODS; method++)
		if (methods == 1U << method)
			return names[method];
	return methods == 0 ? "none" : "mixed";
}

static void list_archive(struct cli_tool *tool, struct pdn_table *table, const char *name)
{
	struct pdn_error error = {0};
	struct pdn_error damage = {0};
	struct pdz_reader reader = {.source = pdn_source_open(name, &error)};
	struct pdz_block block = {0};
	uint64_t blocks = 0;
	uint64_t plain = 0;
	unsigned methods = 0;

	while (reader.source != NULL && pdz_next(&reader, &block, &damage) == PDZ_BLOCK) {
		blocks++;
		plain += block.header.plain_size;
		methods |= 1U << (block.header.method < PDZ_METHODS ? block.header.method
								    : PDZ_METHODS);
	}
	if (!pdn_failed(&error) && !pdn_failed(&damage) && reader.at > 0) {
		pdn_cell_number(table, blocks);
		pdn_cell_number(table, reader.at);
		pdn_cell_number(table, plain);
		pdn_cell_hundredths(table, 100 * plain / reader.at);
		pdn_cell_string(table, method_name(methods));
		pdn_cell_string(table, name);
		pdn_row_end(table);
	} else {
		cli_error(tool, "%s: %s", label_of(name),
			  pdn_failed(&error) ? error.message : damage.message);
	}
	pdn_buffer_free(&block.payload);
	pdn_source_close(reader.source);
}

/* Opens the output and writes a row for each of the tool's files. Failures go into the status. */
static void list_archives(struct cli_tool *tool, enum pdn_table_format format)
{
	static const char *const columns[] = {"blocks", "packed", "unpacked", "ratio",
					      "method", "file",	  NULL};
	struct pdn_buffer rows = {0};
	struct pdn_table table = {.out = &rows, .format = format, .columns = columns};

	cli_open(tool);
	cli_protect_inputs(tool, "the list");
	pdn_table_header(&table);
	for (size_t i = 0; i < tool->input.file_count; i++)
		list_archive(tool, &table, tool->input.files[i]);
	cli_write_table(tool, &table);
	pdn_buffer_free(&rows);
}

enum { HELD_IN_MEMORY = 8 << 20 };

/* Tells and writes what is corrected in each block. A pipe may see nothing until all is mended. */
static bool mend_blocks(struct cli_tool *tool, struct pdz_mender *mender, const char *label,
			struct pdn_spool *held, uint64_t *corrections)
{
	while (pdz_mend_next(mender)) {
		const struct pdn_text parts[] = {{mender->header, PDZ_HEADER_SIZE},
						 pdn_buffer_text(&mender->payload)};

		for (unsigned i = 0; i < mender->correction_count; i++) {
			const struct pdz_correction *const correction = &mender->corrections[i];

			cli_warn(tool, "%s: byte %" PRIu64 " is 0x%02X and should be 0x%02X%s",
				 label, correction->at, correction->found, correction->right,
				 correction->unproved ? ", unless the damage is worse" : "");
		}
		*corrections += mender->correction_count;
		for (size_t i = 0; i < PDN_COUNT(parts); i++)
			if (cli_output_temporary(&tool->out) != NULL
				    ? !cli_write(tool, parts[i])
				    : !pdn_spool_push(held, parts[i]))
				return false;
	}
	return !pdn_failed(mender->source->error);
}

/*
 * Writes the sound archive to the tool's open output, and says what was wrong. Or says why it
 * cannot, and returns false: then only a temporary file has been written to. With force it takes a
 * correction that fits but cannot be proved.
 */
static bool mend_archive(struct cli_tool *tool, const char *name, bool force)
{
	const char *const label = label_of(name);
	struct pdn_error error = {0};
	struct pdz_mender mender = {.source = pdn_source_open(name, &error), .trusting = force};
	struct pdn_spool held = {
		.budget = HELD_IN_MEMORY, .directory = cli_spill_directory(), .error = &error};
	uint64_t corrections = 0;
	bool whole =
		mender.source != NULL && mend_blocks(tool, &mender, label, &held, &corrections);

	pdz_mender_free(&mender);
	pdn_source_close(mender.source);
	for (struct pdn_text bytes; whole && pdn_spool_pop(&held, &bytes);)
		whole = cli_write(tool, bytes);
	whole = whole && !pdn_failed(&error) && cli_output_flush(&tool->out);
	pdn_spool_free(&held);
	if (whole && corrections == 0)
		cli_warn(tool, "%s: nothing to mend", label);
	else if (whole)
		cli_warn(tool, "%s: mended %" PRIu64 " byte%s", label, corrections,
			 corrections == 1 ? "" : "s");
	else if (pdn_failed(&error))
		cli_error(tool, "%s: not mended: %s%s", label, error.message,
			  mender.source != NULL ? "; see --salvage" : "");
	return whole;
}

enum { CHUNK_SIZE = 64 << 10, BLOCK_SIZE_MIN = 16 << 10 };

static const char ending[] = ".pdz";

struct packer {
	struct cli_tool tool;
	bool unpack;
	bool test;
	bool list;
	bool salvage;
	bool mend;
	bool to_stdout;
	bool force;
	bool remove;
	bool named; /* by -o */
	const char *block_size_text;
	size_t block_size;

	const char *input;
	bool damaged;	/* the input has a damaged part */
	bool recovered; /* the input has given at least a byte */
	bool suggested; /* pdn-convert has been recommended */
};

static void report_damage(void *context, const char *message)
{
	struct packer *const packer = context;

	cli_error(&packer->tool, "%s: %s", label_of(packer->input), message);
	packer->damaged = true;
}

static struct pdn_source *open_input(struct packer *packer, struct pdn_error *error)
{
	struct pdn_source *const file = pdn_source_open(packer->input, error);

	if (file != NULL && (packer->salvage || packer->test))
		return pdz_source_salvage(file, packer->tool.input.threads,
					  (struct pdz_damage_handler){report_damage, packer});
	return file != NULL && packer->unpack ? pdz_source_unpack(file, packer->tool.input.threads)
					      : file;
}

/* The models know only PDN, so other formats of games pack no better than by gzip. */
static void suggest_converting(struct packer *packer, struct pdn_text start)
{
	const struct pdn_format_reader *const reader = pdn_reader_for(start);
	const enum pdn_format format = pdn_format_named(reader->name);

	if (packer->suggested || format == PDN_TO_PDN || format == PDN_FORMATS ||
	    reader->shows_games == NULL || !reader->shows_games(start))
		return;
	packer->suggested = true;
	cli_warn(&packer->tool,
		 "%s: note: %s packs no better than by gzip; pdn-convert -o NAME.pdz makes a far "
		 "smaller archive, and pdn-convert --to %s turns that back",
		 label_of(packer->input), reader->title, reader->name);
}

/* Passes an input to the output, if one is open. False if it gave nothing that is worth keeping. */
static bool transfer(struct packer *packer, const char *name)
{
	struct cli_tool *const tool = &packer->tool;
	struct pdn_error error = {0};
	char bytes[CHUNK_SIZE];

	packer->input = name;
	packer->damaged = packer->recovered = false;

	struct pdn_source *const source = open_input(packer, &error);

	for (bool going = source != NULL; going;) {
		const struct pdn_text chunk = {bytes, pdn_source_read(source, bytes, sizeof bytes)};

		if (!packer->recovered && !packer->unpack && !packer->test)
			suggest_converting(packer, chunk);
		packer->recovered |= chunk.length > 0;
		going = chunk.length > 0 && (!tool->out.is_open || cli_write(tool, chunk));
	}
	pdn_source_close(source);
	if (pdn_failed(&error))
		cli_error(tool, "%s: %s", label_of(name), error.message);
	return !pdn_failed(&error) && (packer->recovered || !packer->damaged);
}

/* Opens the tool's output, whatever the ending of its name. A new file is as private as model. */
static bool open_output(struct packer *packer, const char *model)
{
	struct cli_tool *const tool = &packer->tool;
	struct cli_output_options options = cli_output_options_for(tool, NULL);

	options.compression = packer->unpack || packer->mend ? CLI_PLAIN : CLI_PDZ;
	options.model = model;
	/* The archive of a read-only file is read-only too, and -f must be able to replace it. */
	options.force = packer->force;
	options.pack.block_size = packer->block_size;
	tool->terminal = tool->output == NULL && isatty(STDOUT_FILENO);
	if (tool->terminal && !packer->unpack && !packer->force)
		cli_fatal(tool, "an archive is not written to a terminal without -f");
	tool->terminal &= packer->unpack;
	if (!cli_output_open(&tool->out, tool->output, &options)) {
		cli_error(tool, "%s: %s", cli_output_label(tool), tool->out.error.message);
		return false;
	}
	if (packer->named)
		cli_protect_inputs(tool, packer->salvage ? "what can be salvaged" : NULL);
	return true;
}

/* Returns whether a file now stands under the output's name, with all of the data. */
static bool close_output(struct packer *packer, bool whole)
{
	struct cli_tool *const tool = &packer->tool;
	const bool to_file = cli_output_temporary(&tool->out) != NULL;

	/* A pipe gets the sound bytes before the damage, but no end marker after a failed read. */
	if (whole || (packer->unpack && !to_file) || pdn_failed(&tool->out.error)) {
		cli_close(tool);
		return to_file && !pdn_failed(&tool->out.error);
	}
	cli_output_close(&tool->out);
	return false;
}

/* The output may have taken the input's name, and another program may have added to the input. */
static void remove_input(struct cli_tool *tool, const char *name, const struct stat *before)
{
	struct stat now;

	if (stat(name, &now) != 0 || now.st_dev != before->st_dev || now.st_ino != before->st_ino)
		return;
	if (now.st_size != before->st_size || now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
	    now.st_mtim.tv_nsec != before->st_mtim.tv_nsec)
		cli_error(tool, "%s: not removed, since it changed while it was read", name);
	else if (!pdn_sync_name(tool->output) || unlink(name) != 0)
		cli_error(tool, "%s: not removed: %s", name, strerror(errno));
}

/* Makes the tool's output of one input. */
static void convert(struct packer *packer, const char *name)
{
	struct cli_tool *const tool = &packer->tool;
	struct stat status;
	struct stat draft;
	const bool regular =
		strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISREG(status.st_mode);

	if (!open_output(packer, regular ? name : NULL))
		return;
	/* A private input must not become public by replacing a file that was. */
	if (regular && cli_output_temporary(&tool->out) != NULL &&
	    stat(cli_output_temporary(&tool->out), &draft) == 0)
		chmod(cli_output_temporary(&tool->out), draft.st_mode & status.st_mode & 0777);

	const bool whole =
		packer->mend ? mend_archive(tool, name, packer->force) : transfer(packer, name);

	if (!close_output(packer, whole) || !regular)
		return;
	/* Where the times cannot be set, the data is still whole. */
	utimensat(AT_FDCWD, tool->output, (struct timespec[]){status.st_atim, status.st_mtim}, 0);
	if (packer->remove)
		remove_input(tool, name, &status);
}

static void convert_all_into_one(struct packer *packer)
{
	struct cli_tool *const tool = &packer->tool;
	bool whole = true;
	bool recovered = false;

	if (!open_output(packer, NULL))
		return;
	for (size_t i = 0; i < tool->input.file_count && !pdn_failed(&tool->out.error); i++) {
		whole &= transfer(packer, tool->input.files[i]);
		recovered |= packer->recovered;
	}
	close_output(packer, whole || (packer->salvage && recovered));
}

/* False if the input is to be unpacked, but is not named NAME.pdz. */
static bool name_output(const struct packer *packer, struct pdn_buffer *output, const char *input)
{
	const struct pdn_text name = pdn_text_of(input);
	const size_t stem = name.length > strlen(ending) ? name.length - strlen(ending) : 0;

	pdn_put_text(output, packer->unpack ? (struct pdn_text){input, stem} : name);
	pdn_put_string(output, packer->unpack ? "" : ending);
	return !packer->unpack || (stem > 0 && input[stem - 1] != '/' &&
				   pdn_text_is_like(pdn_text_after(name, stem), ending));
}

static void convert_beside(struct packer *packer, const char *name)
{
	struct cli_tool *const tool = &packer->tool;
	struct pdn_buffer output = {0};
	const bool named = name_output(packer, &output, name);
	struct stat status;

	tool->output = pdn_buffer_string(&output);
	cli_demand_memory(tool, !output.failed);
	if (stat(name, &status) != 0)
		cli_error(tool, "%s: %s", name, strerror(errno));
	else if (S_ISDIR(status.st_mode))
		cli_error(tool, "%s: %s", name, strerror(EISDIR));
	else if (!S_ISREG(status.st_mode))
		cli_error(tool, "%s: not a regular file; give -o or -c", name);
	else if (!named)
		cli_error(tool, "%s: the name does not end in %s; give -o or -c", name, ending);
	else if (!packer->force && lstat(tool->output, &status) == 0)
		cli_error(tool, "%s: already exists; -f replaces it", tool->output);
	else
		convert(packer, name);
	tool->output = NULL;
	pdn_buffer_free(&output);
}

static void convert_each(struct packer *packer)
{
	struct cli_tool *const tool = &packer->tool;

	for (size_t i = 0; i < tool->input.file_count; i++) {
		const char *const name = tool->input.files[i];

		if (packer->test) {
			transfer(packer, name);
		} else if (tool->output == NULL && !packer->to_stdout && strcmp(name, "-") != 0) {
			convert_beside(packer, name);
		} else {
			convert(packer, name);
			if (pdn_failed(&tool->out.error))
				return;
		}
	}
}

static bool reads_standard_input(const struct cli_tool *tool)
{
	for (size_t i = 0; i < tool->input.file_count; i++)
		if (strcmp(tool->input.files[i], "-") == 0)
			return true;
	return false;
}

/* What is unpacked may be anything, and an archive may keep the name of the text that it holds. */
static void check_output(struct packer *packer)
{
	struct cli_tool *const tool = &packer->tool;
	const char *const dot = packer->named ? strrchr(tool->output, '.') : NULL;

	if (!packer->named && !packer->test && (packer->to_stdout || reads_standard_input(tool)))
		cli_protect_inputs(tool, NULL);
	if (packer->unpack || packer->list || dot == NULL ||
	    pdn_text_is_like(pdn_text_of(dot), ending))
		return;
	if (pdn_text_is_like(pdn_text_of(dot), ".gz"))
		cli_fatal(tool, "%s: this output cannot be written as .gz", tool->output);
	cli_demand_ending(tool, tool->output, CLI_WRITES_GAMES);
}

static void read_block_size(struct packer *packer)
{
	const struct cli_tool *const tool = &packer->tool;
	const char *const text = packer->block_size_text;
	const uint32_t most = pdz_block_max(tool->fast ? PDZ_FAST : PDZ_MODEL);

	if ((tool->fast || text != NULL) &&
	    (packer->unpack || packer->test || packer->list || packer->mend))
		cli_fatal(tool, "%s is only for packing; an archive says how it was packed",
			  tool->fast ? "--fast" : "--block-size");
	if (text == NULL)
		return;
	packer->block_size = cli_size(tool, "--block-size", text, 'b');
	if (packer->block_size < BLOCK_SIZE_MIN || packer->block_size > most)
		cli_fatal(tool, "--block-size takes from %dK to %uM%s, not '%s'",
			  BLOCK_SIZE_MIN >> 10, (unsigned)(most >> 20),
			  tool->fast ? " with --fast" : "", text);
}

static void check_options(struct packer *packer)
{
	const struct cli_tool *const tool = &packer->tool;
	const bool named = tool->output != NULL;

	packer->named = named;
	packer->to_stdout |= tool->output_is_dash;
	if (packer->test + packer->list + packer->salvage > 1)
		cli_fatal(tool, "give only one of -t, -l and --salvage");
	if (packer->mend &&
	    (packer->unpack || packer->test || packer->list || packer->salvage || packer->remove))
		cli_fatal(tool, "--mend does not go with -d, -t, -l, --salvage or --rm");
	if (packer->mend && tool->input.file_count > 1)
		cli_fatal(tool, "--mend takes one input");
	packer->to_stdout |= packer->mend && !named;
	if (named && (packer->to_stdout || packer->test))
		cli_fatal(tool, "-o does not go with -c or -t");
	if (packer->remove &&
	    (packer->test || packer->list || packer->salvage || packer->to_stdout))
		cli_fatal(tool, "--rm does not go with -c, -o -, -t, -l or --salvage");
	if (packer->remove && named && tool->input.file_count > 1)
		cli_fatal(tool, "--rm with -o takes one input");
	if (tool->format.given && !packer->list)
		cli_fatal(tool, "--format goes with -l");
	packer->unpack |= packer->salvage;
	if ((packer->unpack || packer->test || packer->list || packer->mend) &&
	    reads_standard_input(tool) && isatty(STDIN_FILENO))
		cli_fatal(tool, "an archive is not read from a terminal; name a file");
}

int main(int argc, char **argv)
{
	static const struct cli_command command = {
		.name = "pdn-pack",
		.operands = "[FILE]...",
		.purpose = "Pack each FILE into FILE.pdz, or unpack it again.",
		.example = "pdn-pack games.pdn && pdn-pack -dc games.pdn.pdz | cmp - games.pdn",
		.shared = CLI_JOBS | CLI_FAST | CLI_FORMAT,
	};
	static struct packer packer;
	struct cli_tool *const tool = &packer.tool;
	const struct cli_option options[] = {
		{'d', "decompress", NULL, "unpack", .flag = &packer.unpack},
		{'c', "stdout", NULL, "write to standard output", .flag = &packer.to_stdout},
		{'f', "force", NULL, "replace a file that exists; mend without proof",
		 .flag = &packer.force},
		{0, "rm", NULL, "remove each input once its output is whole",
		 .flag = &packer.remove},
		{'t', "test", NULL, "unpack and check, but write nothing", .flag = &packer.test},
		{'l', "list", NULL, "show the sizes of archives", .flag = &packer.list},
		{0, "salvage", NULL, "unpack every whole block of a damaged archive",
		 .flag = &packer.salvage},
		{0, "mend", NULL, "correct one damaged byte in each block of an archive",
		 .flag = &packer.mend},
		{0, "block-size", "SIZE", "pack in blocks of this size, such as 512K",
		 .value = &packer.block_size_text},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	check_options(&packer);
	read_block_size(&packer);
	check_output(&packer);
	if (packer.list)
		list_archives(tool, cli_table_format(tool));
	else if (tool->output != NULL && tool->input.file_count > 1)
		convert_all_into_one(&packer);
	else
		convert_each(&packer);
	return cli_finish(tool);
}
