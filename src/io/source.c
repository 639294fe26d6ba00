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

enum { SKIPPED_AT_ONCE = 16 << 10 };

struct file_source {
	struct pdn_source source;
	int descriptor;
	off_t origin; /* standard input may start anywhere in a file */
};

struct text_source {
	struct pdn_source source;
	struct pdn_text whole;
};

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

static uint64_t leap_in_file(struct pdn_source *source, uint64_t offset)
{
	return seek_file(source, offset) ? offset : source->pulled;
}

struct pdn_source *pdn_source_open(const char *name, struct pdn_error *error)
{
	const bool is_standard = strcmp(name, "-") == 0;
	struct file_source *const file = pdn_allocate(sizeof *file, error);
	struct stat status;

	if (file == NULL)
		return NULL;
	file->descriptor = is_standard ? STDIN_FILENO : open(name, O_RDONLY | O_CLOEXEC);
	if (file->descriptor < 0) {
		pdn_fail_errno(error, errno);
		free(file);
		return NULL;
	}
	file->source = (struct pdn_source){
		.pull = pull_file, .release = is_standard ? NULL : release_file, .error = error};
	file->origin = lseek(file->descriptor, 0, SEEK_CUR);
	if (file->origin >= 0 && fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
	    status.st_size > file->origin) {
		file->source.seek = seek_file;
		file->source.leap = leap_in_file;
		file->source.size = (uint64_t)(status.st_size - file->origin);
	}
	return &file->source;
}

static bool seek_text(struct pdn_source *source, uint64_t offset)
{
	source->ready = pdn_text_after(((struct text_source *)source)->whole, (size_t)offset);
	return true;
}

struct pdn_source *pdn_source_of_text(struct pdn_text text, struct pdn_error *error)
{
	struct text_source *const memory = pdn_allocate(sizeof *memory, error);

	if (memory == NULL)
		return NULL;
	memory->source = (struct pdn_source){
		.seek = seek_text, .size = text.length, .ready = text, .error = error};
	memory->whole = text;
	return &memory->source;
}

struct supplied_source {
	struct pdn_source source;
	struct pdn_supplier supplier;
};

static size_t pull_supplied(struct pdn_source *source, char *bytes, size_t size)
{
	const struct pdn_supplier *const supplier = &((struct supplied_source *)source)->supplier;
	size_t count = SIZE_MAX;

	supplier->read(supplier->context, bytes, size, &count);
	if (count > size)
		pdn_fail_errno(source->error, EIO);
	return count > size ? 0 : count;
}

struct pdn_source *pdn_source_of_supplier(struct pdn_supplier supplier, struct pdn_error *error)
{
	struct supplied_source *const supplied = pdn_allocate(sizeof *supplied, error);

	if (supplied == NULL)
		return NULL;
	*supplied = (struct supplied_source){{.pull = pull_supplied, .error = error}, supplier};
	return &supplied->source;
}

void *pdn_source_stack(struct pdn_source *below, size_t size)
{
	struct pdn_source *const source = pdn_allocate(size, below->error);

	if (source == NULL) {
		pdn_source_close(below);
		return NULL;
	}
	*source = (struct pdn_source){.below = below, .error = below->error, .live = below->live};
	return source;
}

/* Reads from least to size bytes, not counting any that were peeked at. Fewer only at the end. */
static size_t pull_least(struct pdn_source *source, char *bytes, size_t least, size_t size)
{
	struct pdn_text *const ready = &source->ready;
	size_t done = 0;

	while (done < least && !source->ended) {
		size_t count = size - done < ready->length ? size - done : ready->length;

		if (count > 0) {
			memcpy(bytes + done, ready->at, count);
			*ready = pdn_text_after(*ready, count);
		} else if (source->pull != NULL) {
			count = source->pull(source, bytes + done, size - done);
		}
		source->ended = count == 0 && ready->length == 0;
		source->pulled += count;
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
	source->pulled = offset;
	return source->seek(source, offset);
}

void pdn_source_skip_to(struct pdn_source *source, uint64_t offset)
{
	char bytes[SKIPPED_AT_ONCE];

	if (source->leap != NULL && offset > source->pulled + source->ready.length) {
		source->pulled += source->ready.length;
		source->ready.length = source->peeked.length = source->peeked_used = 0;
		source->pulled = source->leap(source, offset);
	}
	while (pdn_source_offset(source) < offset) {
		const uint64_t left = offset - pdn_source_offset(source);

		if (pdn_source_read(source, bytes,
				    left < sizeof bytes ? (size_t)left : sizeof bytes) == 0)
			return;
	}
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
