/*
 * A file is its contents in blocks, each followed by a CRC-32. So one score can be read and checked
 * without reading a whole table. Each CRC starts from the key and the block's number, and so also
 * fails for a block that is out of place, or that belongs to other rules or another version.
 *
 * A file is written under a temporary name and then renamed, so that several runs can share the
 * folder. It is not forced to the disk, since whatever a crash leaves of it fails its checks.
 */
#include "search/cache.h"

#include "base/hash.h"
#include "base/vector.h"
#include "io/folder.h"
#include "io/replacement.h"
#include "io/sink.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#define ENDING ".scores"

enum { BLOCK = 4096, CHECK = sizeof(uint32_t), NAME_DIGITS = 16, ABANDONED_SECONDS = 24 * 60 * 60 };

void pdn_put_cache_folder(struct pdn_buffer *out)
{
	const char *const own = getenv("PDNKIT_CACHE");
	const char *const caches = getenv("XDG_CACHE_HOME");
	const char *const home = getenv("HOME");

	if (own != NULL)
		pdn_put_string(out, own);
	else if (caches != NULL && caches[0] == '/')
		pdn_putf(out, "%s/pdnkit", caches);
	else if (home != NULL && home[0] == '/')
		pdn_putf(out, "%s/.cache/pdnkit", home);
}

static uint32_t crc_of(uint32_t start, struct pdn_text text)
{
	return (uint32_t)crc32_z(start, (const Bytef *)text.at, text.length);
}

struct pdn_cache_key pdn_cache_key_add(struct pdn_cache_key key, struct pdn_text text)
{
	return (struct pdn_cache_key){pdn_hash_text(key.name, text), crc_of(key.seed, text)};
}

static bool is_usable(const struct pdn_cache *cache)
{
	return cache->folder.length > 0 && !cache->folder.failed;
}

/* Empty without memory, and no file has that name. */
static const char *name_of(struct pdn_buffer *name, const struct pdn_cache *cache,
			   struct pdn_cache_key key)
{
	pdn_putf(name, "%.*s/%0*" PRIx64 ENDING, PDN_SHOW(pdn_buffer_text(&cache->folder)),
		 NAME_DIGITS, key.name);
	return name->failed ? "" : pdn_buffer_string(name);
}

static size_t block_length(size_t size, size_t number)
{
	return size - number * BLOCK < BLOCK ? size - number * BLOCK : BLOCK;
}

static bool read_block(int descriptor, struct pdn_cache_key key, size_t number, size_t length,
		       char block[BLOCK + CHECK])
{
	uint32_t check;

	if (pread(descriptor, block, length + CHECK, (off_t)number * (BLOCK + CHECK)) !=
	    (ssize_t)(length + CHECK))
		return false;
	memcpy(&check, block + length, CHECK);
	return check == crc_of(key.seed + (uint32_t)number, (struct pdn_text){block, length});
}

bool pdn_cache_read(struct pdn_cache *cache, struct pdn_cache_key key, size_t size, size_t offset,
		    size_t count, void *out)
{
	static const struct timespec used_now[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}};
	struct pdn_buffer name = {0};
	const int descriptor = is_usable(cache) ? open(name_of(&name, cache, key),
						       O_RDONLY | O_NONBLOCK | O_CLOEXEC)
						: -1;
	size_t done = 0;

	pdn_buffer_free(&name);
	if (descriptor < 0)
		return false;
	while (done < count) {
		const size_t number = (offset + done) / BLOCK;
		const size_t skip = (offset + done) % BLOCK;
		const size_t length = block_length(size, number);
		const size_t wanted = length - skip < count - done ? length - skip : count - done;
		char block[BLOCK + CHECK];

		if (!read_block(descriptor, key, number, length, block))
			break;
		memcpy((char *)out + done, block + skip, wanted);
		done += wanted;
	}
	futimens(descriptor, used_now);
	close(descriptor);
	return done == count;
}

/* Makes every folder on the way. One that cannot be made shows when the file is opened. */
static void make_folders(struct pdn_buffer *name)
{
	for (size_t i = 1; i < name->length; i++) {
		if (name->data[i] != '/')
			continue;
		name->data[i] = '\0';
		mkdir(name->data, S_IRWXU);
		name->data[i] = '/';
	}
}

static bool write_blocks(int descriptor, struct pdn_cache_key key, struct pdn_text contents,
			 struct pdn_error *error)
{
	struct pdn_sink *const sink = pdn_sink_descriptor(descriptor, error);

	for (size_t i = 0; !pdn_failed(error) && i * BLOCK < contents.length; i++) {
		const struct pdn_text block = {contents.at + i * BLOCK,
					       block_length(contents.length, i)};
		const uint32_t check = crc_of(key.seed + (uint32_t)i, block);

		pdn_sink_write(sink, block);
		pdn_sink_write(sink, pdn_bytes_of(&check, CHECK));
	}

	const bool written = sink != NULL && pdn_sink_finish(sink);

	pdn_sink_close(sink);
	return written;
}

void pdn_cache_write(struct pdn_cache *cache, struct pdn_cache_key key, const void *contents,
		     size_t size)
{
	struct pdn_error *const error = &cache->error;
	struct pdn_buffer name = {0};
	struct pdn_replacement file = {0};

	if (!is_usable(cache) || pdn_failed(error) || size > cache->bytes_max)
		return;

	const char *const path = name_of(&name, cache, key);

	make_folders(&name);
	/* What stands there has failed its checks, and may be a link or a pipe. */
	unlink(path);
	if (cache->lock != NULL)
		cache->lock();
	if (pdn_replacement_open(&file, path, NULL, true, error) &&
	    write_blocks(file.descriptor, key, (struct pdn_text){contents, size}, error) &&
	    pdn_replacement_pause(&file, error))
		pdn_replacement_commit(&file, error);
	pdn_replacement_free(&file);
	if (cache->unlock != NULL)
		cache->unlock();
	pdn_buffer_free(&name);
}

struct kept_file {
	size_t name; /* its offset among the names */
	uint64_t size;
	time_t used;
};

struct kept_files {
	PDN_VECTOR(struct kept_file);
	struct pdn_buffer names;
};

static int latest_first(const void *a, const void *b)
{
	const time_t first = ((const struct kept_file *)a)->used;
	const time_t second = ((const struct kept_file *)b)->used;

	return (first < second) - (first > second);
}

/* The folder may hold the user's own files too. A killed run may have left a temporary one. */
static void list_file(struct kept_files *files, size_t offset)
{
	const char *const path = pdn_buffer_string(&files->names) + offset;
	const char *const name = strrchr(path, '/') + 1;
	struct stat status;

	if (lstat(path, &status) != 0)
		return;
	if (strspn(name, "0123456789abcdef") == NAME_DIGITS &&
	    strcmp(name + NAME_DIGITS, ENDING) == 0)
		PDN_PUSH(files,
			 (struct kept_file){offset, (uint64_t)status.st_size, status.st_atime});
	else if (fnmatch(".pdnkit-*-*", name, 0) == 0 &&
		 status.st_mtime + ABANDONED_SECONDS < time(NULL))
		unlink(path);
}

void pdn_cache_trim(struct pdn_cache *cache)
{
	struct kept_files files = {0};
	struct pdn_folder walk = {0};
	struct pdn_error ignored = {0};
	uint64_t total = 0;

	if (!is_usable(cache) ||
	    !pdn_folder_enter(&walk, pdn_buffer_string(&cache->folder), &ignored))
		return;
	for (size_t offset = 0; pdn_folder_next(&walk, &files.names) && !files.names.failed;
	     offset = files.names.length) {
		list_file(&files, offset);
		pdn_put_char(&files.names, '\0');
	}
	if (files.count > 0 && !files.names.failed)
		qsort(files.at, files.count, sizeof *files.at, latest_first);
	for (size_t i = 0; i < files.count && !files.names.failed; i++) {
		total += files.at[i].size;
		if (total > cache->bytes_max)
			unlink(files.names.data + files.at[i].name);
	}
	pdn_folder_free(&walk);
	pdn_buffer_free(&files.names);
	free(files.at);
}
