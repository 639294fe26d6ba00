/*
 * The sources of a file and of a text, and what all sources share. Bytes that have been peeked at
 * wait in a buffer, which every read empties before it pulls more.
 */
#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct file_source {
	struct pdn_source source;
	int descriptor;
	off_t origin; /* standard input may start anywhere in a file */
};

struct text_source {
	struct pdn_source source;
	struct pdn_text whole;
	struct pdn_text rest;
};

static void *new_source(size_t size, struct pdn_error *error)
{
	struct pdn_source *const source = calloc(1, size);

	if (source == NULL)
		pdn_fail_errno(error, ENOMEM);
	else
		source->error = error;
	return source;
}

static size_t pull_file(struct pdn_source *source, char *bytes, size_t size)
{
	for (;;) {
		const ssize_t count = read(((struct file_source *)source)->descriptor, bytes, size);

		if (count >= 0)
			return (size_t)count;
		if (errno != EINTR)
			return pdn_fail_errno(source->error, errno);
	}
}

static void release_file(struct pdn_source *source)
{
	close(((struct file_source *)source)->descriptor);
}

static bool seek_file(struct pdn_source *source, uint64_t offset)
{
	const struct file_source *const file = (struct file_source *)source;

	return lseek(file->descriptor, file->origin + (off_t)offset, SEEK_SET) >= 0 ||
	       pdn_fail_errno(source->error, errno);
}

/* Lets the source seek if it is a regular file. */
static struct pdn_source *allow_seeking(struct file_source *file)
{
	struct stat status;

	file->origin = lseek(file->descriptor, 0, SEEK_CUR);
	if (file->origin >= 0 && fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
	    status.st_size > file->origin) {
		file->source.seek = seek_file;
		file->source.size = (uint64_t)(status.st_size - file->origin);
	}
	return &file->source;
}

struct pdn_source *pdn_source_open(const char *name, struct pdn_error *error)
{
	struct file_source *const file = new_source(sizeof *file, error);

	if (file == NULL)
		return NULL;
	file->source.pull = pull_file;
	file->descriptor = STDIN_FILENO;
	if (strcmp(name, "-") == 0)
		return allow_seeking(file);
	file->source.release = release_file;
	file->descriptor = open(name, O_RDONLY | O_CLOEXEC);
	if (file->descriptor >= 0)
		return allow_seeking(file);
	pdn_fail_errno(error, errno);
	free(file);
	return NULL;
}

static size_t pull_text(struct pdn_source *source, char *bytes, size_t size)
{
	struct pdn_text *const rest = &((struct text_source *)source)->rest;
	const size_t count = size < rest->length ? size : rest->length;

	if (count > 0) {
		memcpy(bytes, rest->at, count);
		*rest = pdn_text_after(*rest, count);
	}
	return count;
}

static bool seek_text(struct pdn_source *source, uint64_t offset)
{
	struct text_source *const memory = (struct text_source *)source;

	memory->rest = pdn_text_after(memory->whole, (size_t)offset);
	return true;
}

struct pdn_source *pdn_source_of_text(struct pdn_text text, struct pdn_error *error)
{
	struct text_source *const memory = new_source(sizeof *memory, error);

	if (memory == NULL)
		return NULL;
	memory->source.pull = pull_text;
	memory->source.seek = seek_text;
	memory->source.size = text.length;
	memory->whole = memory->rest = text;
	return &memory->source;
}

void *pdn_source_stack(struct pdn_source *below, size_t size)
{
	struct pdn_source *const source = new_source(size, below->error);

	if (source == NULL) {
		pdn_source_close(below);
		return NULL;
	}
	source->below = below;
	source->live = below->live;
	return source;
}

static size_t pull_least(struct pdn_source *source, char *bytes, size_t least, size_t size)
{
	size_t done = 0;

	while (done < least && !source->ended) {
		const size_t count = source->pull(source, bytes + done, size - done);

		source->ended = count == 0;
		done += count;
	}
	return done;
}

size_t pdn_source_read(struct pdn_source *source, char *bytes, size_t size)
{
	const size_t waiting = source->peeked.length - source->peeked_used;
	const size_t count = size < waiting ? size : waiting;

	if (count > 0)
		memcpy(bytes, source->peeked.data + source->peeked_used, count);
	source->peeked_used += count;
	return count + pull_least(source, bytes + count, size - count, size - count);
}

size_t pdn_source_append(struct pdn_source *source, struct pdn_buffer *buffer, size_t size)
{
	if (!pdn_buffer_reserve(buffer, size))
		return pdn_fail_errno(source->error, ENOMEM);

	const size_t count = pdn_source_read(source, buffer->data + buffer->length, size);

	buffer->length += count;
	return count;
}

static struct pdn_text peek(struct pdn_source *source, size_t least, size_t size)
{
	struct pdn_buffer *const peeked = &source->peeked;

	if (peeked->length - source->peeked_used < least) {
		pdn_buffer_consume(peeked, source->peeked_used);
		source->peeked_used = 0;
		if (pdn_buffer_reserve(peeked, size))
			peeked->length += pull_least(source, peeked->data + peeked->length,
						     least - peeked->length, size - peeked->length);
		else
			pdn_fail_errno(source->error, ENOMEM);
	}

	const struct pdn_text text = pdn_text_after(pdn_buffer_text(peeked), source->peeked_used);

	return (struct pdn_text){text.at, text.length < size ? text.length : size};
}

struct pdn_text pdn_source_peek(struct pdn_source *source, size_t size)
{
	return peek(source, size, size);
}

struct pdn_text pdn_source_peek_some(struct pdn_source *source, size_t least, size_t size)
{
	return peek(source, source->live && least < size ? least : size, size);
}

size_t pdn_source_read_some(struct pdn_source *source, char *bytes, size_t size)
{
	return pdn_source_read(source, bytes,
			       source->live ? pdn_source_peek_some(source, 1, size).length : size);
}

size_t pdn_source_append_some(struct pdn_source *source, struct pdn_buffer *buffer, size_t size)
{
	return pdn_source_append(
		source, buffer, source->live ? pdn_source_peek_some(source, 1, size).length : size);
}

bool pdn_source_seek(struct pdn_source *source, uint64_t offset)
{
	source->peeked.length = source->peeked_used = 0;
	source->ended = false;
	return source->seek(source, offset);
}

void pdn_source_close(struct pdn_source *source)
{
	while (source != NULL) {
		struct pdn_source *const below = source->below;

		if (source->release != NULL)
			source->release(source);
		pdn_buffer_free(&source->peeked);
		free(source);
		source = below;
	}
}
