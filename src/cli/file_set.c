/*
 * Writes any number of files in bounded memory, with one open at a time. A sorter gathers the
 * pieces under the number of their file. At the end each file is written in one go to a temporary
 * file, its draft. Only when all drafts are on the disk do they get their names. The drafts and the
 * new folders are on the list of cleanup.c, so cli_fatal and a signal remove them.
 */
#include "cli/file_set.h"

#include "base/utf8.h"
#include "cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	KEY_SIZE = 32,
	GATHERED_BYTES_MAX = 32 << 20,
	THREADED_BYTES_MIN = 1 << 20, /* a smaller file is not worth starting threads for */
};

struct file {
	const char *name;
	uint64_t number; /* from 0, in the order of the first pieces */
	uint64_t pieces;
	uint64_t bytes;
	bool replaces;
	struct pdn_document document;
	struct pdn_replacement draft;
	struct cli_cleanup cleanup;
};

struct folder {
	struct cli_cleanup cleanup; /* listed if it was made here */
	uint64_t identity[2];
};

/* Unless ok, exits with the set's error, as one about the named file or folder. */
static void demand(const struct cli_file_set *set, bool ok, const char *name)
{
	if (!ok)
		cli_fatal(set->tool, "%s: %s", name, set->error.message);
}

/* The value under the key, zeroed if it is new. */
static void *entry_of(const struct cli_file_set *set, struct pdn_map *map, struct pdn_text key,
		      size_t size)
{
	map->value_size = size;

	void *const value = pdn_map_get_or_add(map, key);

	cli_demand_memory(set->tool, value != NULL);
	return value;
}

/* The key of the newest entry, as a string that lasts as long as the map. */
static const char *newest_name(const struct cli_file_set *set, struct pdn_map *map)
{
	const struct pdn_text name = pdn_arena_copy(&map->arena, map->items[map->count - 1].key);

	cli_demand_memory(set->tool, !map->arena.failed);
	return name.at;
}

static struct pdn_text identify(uint64_t identity[2], const struct stat *status)
{
	identity[0] = (uint64_t)status->st_dev;
	identity[1] = (uint64_t)status->st_ino;
	return (struct pdn_text){(const char *)identity, 2 * sizeof *identity};
}

/* For a member of an archive, whose name starts with that of the archive, this finds the archive.
 */
static bool stat_input(const char *input, struct stat *status)
{
	struct pdn_buffer name = {0};
	bool found = false;

	if (strcmp(input, "-") == 0)
		return fstat(STDIN_FILENO, status) == 0;
	pdn_put_string(&name, input);
	while (name.length > 0 && !(found = stat(pdn_buffer_string(&name), status) == 0))
		while (--name.length > 0 && !pdn_is_among(name.data[name.length], "/:"))
			continue;
	pdn_buffer_free(&name);
	return found;
}

void cli_file_set_keep(struct cli_file_set *set, const char *input)
{
	struct stat status;
	uint64_t identity[2];

	if (input != NULL && stat_input(input, &status))
		entry_of(set, &set->kept, identify(identity, &status), 1);
}

/* A link is not followed, since it could lead out of the folder. */
static void check_name(const struct cli_file_set *set, struct file *file)
{
	struct stat status;
	uint64_t identity[2];

	file->replaces = lstat(file->name, &status) == 0;
	if (!file->replaces && errno != ENOENT)
		cli_fatal(set->tool, "%s: %s", file->name, strerror(errno));
	if (!file->replaces)
		return;
	if (!S_ISREG(status.st_mode))
		cli_fatal(set->tool, "%s: this exists, and is not a plain file", file->name);
	if (pdn_map_find(&set->kept, identify(identity, &status)) != NULL)
		cli_fatal(set->tool, "%s: this input is also an output", file->name);
	if (!set->may_replace)
		cli_fatal(set->tool, "%s: this file exists; -f replaces it", file->name);
}

void cli_file_set_add(struct cli_file_set *set, const char *name, struct pdn_text piece)
{
	static const struct pdn_writer bare_pieces = {.head = "", .foot = ""};
	char bytes[KEY_SIZE];
	struct pdn_buffer key = pdn_buffer_fixed(bytes, sizeof bytes);

	cli_demand_memory(set->tool, name != NULL);

	struct file *const file = entry_of(set, &set->files, pdn_text_of(name), sizeof *file);

	if (file->name == NULL) {
		file->name = newest_name(set, &set->files);
		file->number = set->files.count - 1;
		file->document.writer = set->writer != NULL ? set->writer : &bare_pieces;
		check_name(set, file);
	}
	pdn_put_ordinal(&key, file->number);
	pdn_put_ordinal(&key, file->pieces++);
	file->bytes += piece.length;
	if (file->document.writer->preview != NULL)
		file->document.writer->preview(&file->document, piece);
	demand(set, pdn_sorter_add(set->pieces, pdn_buffer_text(&key), piece),
	       cli_spill_directory());
}

/* Keeps one descriptor on each file system, from before anything is written there, to sync it. */
static void note_device(struct cli_file_set *set, const struct file *file,
			const struct folder *folder)
{
	const struct pdn_text key = {(const char *)folder->identity, sizeof folder->identity[0]};

	if (pdn_map_find(&set->devices, key) != NULL)
		return;

	int *const descriptor = entry_of(set, &set->devices, key, sizeof *descriptor);

	*descriptor = fcntl(file->draft.descriptor, F_DUPFD_CLOEXEC, 0);
	if (*descriptor < 0)
		cli_fatal(set->tool, "%s: %s", file->name, strerror(errno));
}

/* Makes a folder whose parent exists, unless it exists too. */
static const struct folder *make_folder(struct cli_file_set *set, struct pdn_text path)
{
	const size_t known = set->folders.count;
	struct folder *const folder = entry_of(set, &set->folders, path, sizeof *folder);
	struct stat status;

	if (set->folders.count == known)
		return folder;

	const char *const name = newest_name(set, &set->folders);

	cli_cleanup_lock();

	const int error_number = mkdir(name, 0777) == 0 ? 0 : errno;

	if (error_number == 0)
		cli_cleanup_add(&folder->cleanup, name, true);
	cli_cleanup_unlock();
	if (stat(name, &status) != 0)
		cli_fatal(set->tool, "%s: %s", name,
			  strerror(error_number != 0 ? error_number : errno));
	identify(folder->identity, &status);
	return folder;
}

/*
 * Makes the folders of a name, and returns the one that the file will stand in. Links between
 * folders can lead two names to one place, so each place may be claimed only once.
 */
static const struct folder *claim_place(struct cli_file_set *set, const char *name)
{
	const struct folder *folder = make_folder(set, pdn_text_of(name[0] == '/' ? "/" : "."));
	const char *const last_slash = strrchr(name, '/');
	const size_t known = set->places.count;
	struct pdn_buffer key = {0};

	for (const char *slash = strchr(name + 1, '/'); slash != NULL;
	     slash = strchr(slash + 1, '/'))
		folder = make_folder(set, pdn_text_span(name, slash));
	pdn_put(&key, folder->identity, sizeof folder->identity);
	pdn_put_string(&key, last_slash != NULL ? last_slash + 1 : name);
	cli_demand_memory(set->tool, !key.failed);
	entry_of(set, &set->places, pdn_buffer_text(&key), 1);
	pdn_buffer_free(&key);
	if (set->places.count == known)
		cli_fatal(set->tool, "%s: this is the same file as another output", name);
	return folder;
}

void cli_file_set_start(struct cli_file_set *set, struct cli_tool *tool)
{
	set->tool = tool;
	tool->file_set = set;
	set->pieces = pdn_sorter_new(GATHERED_BYTES_MAX, cli_spill_directory(), &set->error);
	cli_demand_memory(tool, set->pieces != NULL);
	for (size_t i = 0; i < tool->input.file_count; i++)
		cli_file_set_keep(set, tool->input.files[i]);
	cli_file_set_keep(set, tool->rule_file);
	cli_file_set_keep(set, tool->opening_file);
	if (cli_output_name(&tool->out) != NULL)
		claim_place(set, cli_output_name(&tool->out));
}

static void open_draft(struct cli_file_set *set, struct file *file)
{
	const struct folder *const folder = claim_place(set, file->name);

	cli_cleanup_lock();

	const bool opened =
		pdn_replacement_open(&file->draft, file->name, NULL, false, &set->error);

	if (file->draft.temporary != NULL)
		cli_cleanup_add(&file->cleanup, file->draft.temporary, false);
	cli_cleanup_unlock();
	demand(set, opened, file->name);
	note_device(set, file, folder);
}

/* Writes the text and empties it. */
static void drain(const struct cli_file_set *set, const struct file *file, struct pdn_sink *sink,
		  struct pdn_buffer *text)
{
	cli_demand_memory(set->tool, !text->failed);
	demand(set, pdn_sink_write(sink, pdn_buffer_text(text)), file->name);
	text->length = 0;
}

/* The file's pieces are the next in the sorter. */
static void write_draft(struct cli_file_set *set, struct file *file)
{
	struct cli_output_options options =
		cli_output_options_for(set->tool, set->tool->file_template);
	struct pdn_buffer text = {0};
	struct pdn_text key;
	struct pdn_text piece;

	if (file->bytes < THREADED_BYTES_MIN)
		options.pack.threads = 1;
	open_draft(set, file);

	struct pdn_sink *const sink = cli_sink(file->draft.descriptor, &options, &set->error);

	demand(set, sink != NULL, file->name);
	pdn_document_begin(&text, &file->document);
	for (uint64_t i = 0; i < file->pieces; i++) {
		demand(set, pdn_sorter_next(set->pieces, &key, &piece), cli_spill_directory());
		pdn_document_add(&text, &file->document, piece);
		drain(set, file, sink, &text);
	}
	pdn_document_end(&text, &file->document);
	drain(set, file, sink, &text);
	demand(set, pdn_sink_finish(sink) && pdn_replacement_pause(&file->draft, &set->error),
	       file->name);
	pdn_sink_close(sink);
	pdn_document_free(&file->document);
	pdn_buffer_free(&text);
}

/* Names the drafts that replace a file, or else the others. Returns a name that failed, or null. */
static const char *name_drafts(struct cli_file_set *set, bool replacing)
{
	for (size_t i = 0; i < set->files.count; i++) {
		struct file *const file = set->files.items[i].value;

		if (file->replaces != replacing)
			continue;
		if (!pdn_replacement_commit(&file->draft, &set->error))
			return file->name;
		cli_cleanup_drop(&file->cleanup);
	}
	return NULL;
}

/*
 * A signal waits until all files have their names. New names come first: only they need room on the
 * disk, and only they can be taken back.
 */
static void give_names(struct cli_file_set *set)
{
	cli_cleanup_lock();

	const char *failed = name_drafts(set, false);

	if (failed == NULL)
		failed = name_drafts(set, true);
	for (size_t i = 0; failed != NULL && i < set->files.count; i++) {
		const struct file *const file = set->files.items[i].value;

		if (!file->replaces && file->draft.temporary == NULL)
			unlink(file->name);
	}
	for (size_t i = 0; failed == NULL && i < set->folders.count; i++)
		cli_cleanup_drop(&((struct folder *)set->folders.items[i].value)->cleanup);
	cli_cleanup_unlock();
	demand(set, failed == NULL, failed);
}

static void write_files(struct cli_file_set *set)
{
	struct pdn_buffer line = {0};

	for (size_t i = 0; i < set->files.count; i++)
		write_draft(set, set->files.items[i].value);
	for (size_t i = 0; i < set->devices.count; i++) {
		const int descriptor = *(const int *)set->devices.items[i].value;

		if (!pdn_sync_file_system(descriptor))
			cli_fatal(set->tool, "%s", strerror(errno));
		close(descriptor);
	}
	/* Another program may have made one of the files meanwhile. */
	for (size_t i = 0; i < set->files.count; i++)
		check_name(set, set->files.items[i].value);
	give_names(set);
	for (size_t i = 0; i < set->files.count; i++) {
		const struct file *const file = set->files.items[i].value;

		cli_warn_of_long_page(set->tool, &file->document, file->name);
		pdn_put_printable(&line, pdn_text_of(file->name), "");
		if (set->writer != NULL)
			pdn_putf(&line, "\t%" PRIu64, file->pieces);
		pdn_put_char(&line, '\n');
		cli_drain(set->tool, &line);
	}
	pdn_buffer_free(&line);
}

void cli_file_set_finish(struct cli_file_set *set)
{
	struct cli_tool *const tool = set->tool;
	const bool is_whole = !tool->keeps_old_output && tool->status != CLI_TROUBLE;

	if (is_whole && set->files.count > 0) {
		write_files(set);
	} else {
		/* pdn-replay has said already that it has nothing to draw. */
		if (set->files.count > 0 || set->writer != NULL)
			cli_warn(tool, "no file is written, since %s",
				 is_whole ? "there are no games"
					  : "an input was not read whole or has no games");
		cli_raise(tool, CLI_FINDING);
		cli_output_close(&tool->out);
	}
	for (size_t i = 0; i < set->files.count; i++) {
		struct file *const file = set->files.items[i].value;

		pdn_replacement_free(&file->draft);
		pdn_document_free(&file->document);
	}
	pdn_sorter_free(set->pieces);
	pdn_map_free(&set->files);
	pdn_map_free(&set->folders);
	pdn_map_free(&set->devices);
	pdn_map_free(&set->places);
	pdn_map_free(&set->kept);
	pdn_template_free(&set->template);
	cli_file_names_free(&set->names);
}
