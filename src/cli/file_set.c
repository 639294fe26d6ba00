#include "cli/file_set.h"

#include "io/ordinal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	KEY_SIZE = 32,
	GATHERED_BYTES_MAX = 32 << 20,
	THREADED_BYTES_MIN = 1 << 20, /* a smaller file is not worth starting threads for */
};

static const struct pdn_writer bare_pieces = {.head = "", .foot = ""};

struct folder {
	struct cli_cleanup cleanup; /* listed if it was made here */
	uint64_t identity[2];
};

static bool blame(struct cli_file_set *set, const char *name)
{
	if (set->culprit == NULL)
		set->culprit = name;
	return false;
}

static bool fail(struct cli_file_set *set, const char *name, int error_number)
{
	pdn_fail_errno(&set->error, error_number);
	return blame(set, name);
}

static bool refuse(struct cli_file_set *set, const char *name, const char *why)
{
	pdn_fail_as(&set->error, PDN_IO_FAILURE, "%s", why);
	return blame(set, name);
}

/* The value under the key, zeroed if it is new. Null after setting the error. */
static void *entry_of(struct cli_file_set *set, struct pdn_map *map, struct pdn_text key,
		      size_t size)
{
	map->value_size = size;

	void *const value = pdn_map_get_or_add(map, key);

	if (value == NULL)
		fail(set, NULL, ENOMEM);
	return value;
}

/* The key of the newest entry, as a string that lasts as long as the map. */
static const char *newest_name(struct cli_file_set *set, struct pdn_map *map)
{
	const struct pdn_text name = pdn_arena_copy(&map->arena, map->items[map->count - 1].key);

	if (map->arena.failed)
		fail(set, NULL, ENOMEM);
	return name.at;
}

static struct pdn_text identify(uint64_t identity[2], const struct stat *status)
{
	identity[0] = (uint64_t)status->st_dev;
	identity[1] = (uint64_t)status->st_ino;
	return (struct pdn_text){(const char *)identity, 2 * sizeof *identity};
}

/* A member's name starts with that of its archive. */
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
static bool check_name(struct cli_file_set *set, struct cli_set_file *file)
{
	struct stat status;
	uint64_t identity[2];

	file->replaces = lstat(file->name, &status) == 0;
	if (!file->replaces)
		return errno == ENOENT || fail(set, file->name, errno);
	if (!S_ISREG(status.st_mode))
		return refuse(set, file->name, "this exists, and is not a plain file");
	if (pdn_map_find(&set->kept, identify(identity, &status)) != NULL)
		return refuse(set, file->name, "this input is also an output");
	return set->may_replace || refuse(set, file->name, "this file exists; -f replaces it");
}

const struct cli_set_file *cli_file_set_add(struct cli_file_set *set, const char *name,
					    struct pdn_text piece)
{
	struct cli_set_file *const file =
		entry_of(set, &set->files, pdn_text_of(name), sizeof *file);
	char bytes[KEY_SIZE];
	struct pdn_buffer key = pdn_buffer_fixed(bytes, sizeof bytes);

	if (file != NULL && file->name == NULL) {
		file->name = newest_name(set, &set->files);
		file->number = set->files.count - 1;
		file->document.writer = set->writer != NULL ? set->writer : &bare_pieces;
		check_name(set, file);
	}
	if (set->pieces == NULL)
		set->pieces =
			pdn_sorter_new(GATHERED_BYTES_MAX, cli_spill_directory(), &set->error);
	if (set->pieces == NULL)
		fail(set, NULL, ENOMEM);
	if (file == NULL || pdn_failed(&set->error))
		return NULL;
	pdn_put_ordinal(&key, file->number);
	pdn_put_ordinal(&key, file->pieces++);
	file->bytes += piece.length;
	if (file->document.writer->preview != NULL)
		file->document.writer->preview(&file->document, piece);
	if (pdn_sorter_add(set->pieces, pdn_buffer_text(&key), piece))
		return file;
	blame(set, cli_spill_directory());
	return NULL;
}

/* Keeps one descriptor on each file system, from before anything is written there. */
static bool note_device(struct cli_file_set *set, const struct cli_set_file *file,
			const struct folder *folder)
{
	const struct pdn_text key = {(const char *)folder->identity, sizeof folder->identity[0]};

	if (pdn_map_find(&set->devices, key) != NULL)
		return true;

	int *const descriptor = entry_of(set, &set->devices, key, sizeof *descriptor);

	if (descriptor == NULL)
		return false;
	*descriptor = fcntl(file->draft.descriptor, F_DUPFD_CLOEXEC, 0);
	return *descriptor >= 0 || fail(set, file->name, errno);
}

/* Makes a folder whose parent exists, unless it exists too. Null on failure. */
static const struct folder *make_folder(struct cli_file_set *set, struct pdn_text path)
{
	const size_t known = set->folders.count;
	struct folder *const folder = entry_of(set, &set->folders, path, sizeof *folder);
	struct stat status;

	if (folder == NULL || set->folders.count == known)
		return folder;

	const char *const name = newest_name(set, &set->folders);

	cli_cleanup_lock();

	const int error_number = mkdir(name, 0777) == 0 ? 0 : errno;

	if (error_number == 0)
		cli_cleanup_add_folder(&folder->cleanup, name);
	cli_cleanup_unlock();
	if (stat(name, &status) != 0) {
		fail(set, name, error_number != 0 ? error_number : errno);
		return NULL;
	}
	identify(folder->identity, &status);
	return folder;
}

/* Returns the folder that the file will stand in; null on failure. */
static const struct folder *make_folders(struct cli_file_set *set, const char *name)
{
	const struct folder *folder = make_folder(set, pdn_text_of(name[0] == '/' ? "/" : "."));

	for (const char *slash = strchr(name + 1, '/'); slash != NULL && folder != NULL;
	     slash = strchr(slash + 1, '/'))
		folder = make_folder(set, pdn_text_span(name, slash));
	return folder;
}

/* Links between folders can lead two names to one place. */
static bool claim_place(struct cli_file_set *set, const char *name, const struct folder *folder)
{
	const char *const slash = strrchr(name, '/');
	const size_t known = set->places.count;
	struct pdn_buffer key = {0};

	pdn_put(&key, folder->identity, sizeof folder->identity);
	pdn_put_string(&key, slash != NULL ? slash + 1 : name);

	const bool noted = key.failed
				   ? fail(set, NULL, ENOMEM)
				   : entry_of(set, &set->places, pdn_buffer_text(&key), 1) != NULL;

	pdn_buffer_free(&key);
	return noted && (set->places.count > known ||
			 refuse(set, name, "this is the same file as another output"));
}

void cli_file_set_avoid(struct cli_file_set *set, const char *output)
{
	const struct folder *const folder = output != NULL ? make_folders(set, output) : NULL;

	if (folder != NULL)
		claim_place(set, output, folder);
}

static bool open_draft(struct cli_file_set *set, struct cli_set_file *file)
{
	const struct folder *const folder = make_folders(set, file->name);

	if (folder == NULL || !claim_place(set, file->name, folder))
		return false;
	cli_cleanup_lock();

	const bool opened = pdn_replacement_open(&file->draft, file->name, set->options.model,
						 false, &set->error);

	if (file->draft.temporary != NULL)
		cli_cleanup_add(&file->cleanup, file->draft.temporary);
	cli_cleanup_unlock();
	return opened && note_device(set, file, folder);
}

/* Writes the text and empties it. */
static bool drain(struct cli_file_set *set, struct pdn_sink *sink, struct pdn_buffer *text)
{
	const bool written = text->failed ? fail(set, NULL, ENOMEM)
					  : pdn_sink_write(sink, pdn_buffer_text(text));

	text->length = 0;
	return written;
}

/* The file's pieces are the next in the sorter. */
static bool write_draft(struct cli_file_set *set, struct cli_set_file *file)
{
	struct cli_output_options options = set->options;
	struct pdn_text key;
	struct pdn_text piece;
	struct pdn_buffer text = {0};

	if (file->bytes < THREADED_BYTES_MIN)
		options.pack.threads = 1;

	struct pdn_sink *const sink = cli_sink(file->draft.descriptor, &options, &set->error);
	bool ok = sink != NULL;

	pdn_document_begin(&text, &file->document);
	for (uint64_t i = 0; ok && i < file->pieces; i++) {
		ok = pdn_sorter_next(set->pieces, &key, &piece) ||
		     blame(set, cli_spill_directory());
		if (ok)
			pdn_document_add(&text, &file->document, piece);
		ok = ok && drain(set, sink, &text);
	}
	pdn_document_end(&text, &file->document);
	ok = ok && drain(set, sink, &text) && pdn_sink_finish(sink);
	pdn_document_free(&file->document);
	pdn_buffer_free(&text);
	pdn_sink_close(sink);
	return ok && pdn_replacement_pause(&file->draft, &set->error);
}

static bool for_each_file(struct cli_file_set *set,
			  bool (*act)(struct cli_file_set *, struct cli_set_file *))
{
	for (size_t i = 0; i < set->files.count; i++) {
		struct cli_set_file *const file = set->files.items[i].value;

		if (!act(set, file))
			return blame(set, file->name);
	}
	return true;
}

static bool make_draft(struct cli_file_set *set, struct cli_set_file *file)
{
	return open_draft(set, file) && write_draft(set, file);
}

static bool sync_devices(struct cli_file_set *set)
{
	for (size_t i = 0; i < set->devices.count; i++)
		if (!pdn_sync_file_system(*(const int *)set->devices.items[i].value))
			return fail(set, NULL, errno);
	return true;
}

static bool give_name(struct cli_file_set *set, struct cli_set_file *file)
{
	if (!pdn_replacement_commit(&file->draft, &set->error))
		return false;
	cli_cleanup_drop(&file->cleanup);
	return true;
}

static bool name_if_new(struct cli_file_set *set, struct cli_set_file *file)
{
	return file->replaces || give_name(set, file);
}

static bool remove_if_new(struct cli_file_set *set, struct cli_set_file *file)
{
	(void)set;
	if (!file->replaces && file->draft.temporary == NULL)
		unlink(file->name);
	return true;
}

/*
 * A signal waits until all have their names. New names come first: only they need room on the
 * disk, and only they can be taken back.
 */
static void give_names(struct cli_file_set *set)
{
	cli_cleanup_lock();
	set->committed = for_each_file(set, name_if_new) && for_each_file(set, give_name);
	if (!set->committed)
		for_each_file(set, remove_if_new);
	cli_cleanup_unlock();
}

bool cli_file_set_commit(struct cli_file_set *set)
{
	if (!pdn_failed(&set->error) && for_each_file(set, make_draft) && sync_devices(set) &&
	    for_each_file(set, check_name))
		give_names(set);
	return set->committed;
}

const struct cli_set_file *cli_file_set_at(const struct cli_file_set *set, size_t number)
{
	return number < set->files.count ? set->files.items[number].value : NULL;
}

static bool drop_draft(struct cli_file_set *set, struct cli_set_file *file)
{
	(void)set;
	cli_cleanup_drop(&file->cleanup);
	pdn_replacement_free(&file->draft);
	pdn_document_free(&file->document);
	return true;
}

void cli_file_set_free(struct cli_file_set *set)
{
	cli_cleanup_lock();
	for_each_file(set, drop_draft);
	for (size_t i = set->folders.count; i-- > 0;) {
		struct folder *const folder = set->folders.items[i].value;

		if (folder->cleanup.name != NULL && !set->committed)
			rmdir(folder->cleanup.name);
		cli_cleanup_drop(&folder->cleanup);
	}
	cli_cleanup_unlock();
	for (size_t i = 0; i < set->devices.count; i++)
		close(*(const int *)set->devices.items[i].value);
	if (set->pieces != NULL)
		pdn_sorter_free(set->pieces);
	pdn_map_free(&set->files);
	pdn_map_free(&set->folders);
	pdn_map_free(&set->devices);
	pdn_map_free(&set->places);
	pdn_map_free(&set->kept);
}
