#include "io/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 64 << 10, LINKS_MAX = 40 };

struct file_sink {
	struct pdn_sink sink;
	int descriptor;
	bool owned;
	struct pdn_buffer name;
	struct pdn_buffer temporary; /* empty once there is no such file */
	size_t waiting;
	char bytes[BUFFER_SIZE];
};

static bool write_all(struct file_sink *file, struct pdn_text bytes)
{
	while (bytes.length > 0) {
		const ssize_t count = write(file->descriptor, bytes.at, bytes.length);

		if (count >= 0)
			bytes = pdn_text_after(bytes, (size_t)count);
		else if (errno != EINTR)
			return pdn_fail_errno(file->sink.error, errno);
	}
	return true;
}

static bool flush_file(struct file_sink *file)
{
	const struct pdn_text bytes = {file->bytes, file->waiting};

	file->waiting = 0;
	return write_all(file, bytes);
}

static bool push_file(struct pdn_sink *sink, struct pdn_text bytes)
{
	struct file_sink *const file = (struct file_sink *)sink;

	if (bytes.length > BUFFER_SIZE - file->waiting && !flush_file(file))
		return false;
	if (bytes.length >= BUFFER_SIZE)
		return write_all(file, bytes);
	memcpy(file->bytes + file->waiting, bytes.at, bytes.length);
	file->waiting += bytes.length;
	return true;
}

static bool finish_file(struct pdn_sink *sink)
{
	struct file_sink *const file = (struct file_sink *)sink;

	if (!flush_file(file))
		return false;
	if (file->temporary.length == 0)
		return true;
	/* The data must be on the disk before the old file goes. */
	if (fsync(file->descriptor) != 0 && errno != EINVAL)
		return pdn_fail_errno(sink->error, errno);
	file->owned = false;
	if (close(file->descriptor) != 0 || rename(file->temporary.data, file->name.data) != 0)
		return pdn_fail_errno(sink->error, errno);
	file->temporary.length = 0;
	return true;
}

static void release_file(struct pdn_sink *sink)
{
	struct file_sink *const file = (struct file_sink *)sink;

	if (file->owned)
		close(file->descriptor);
	if (file->temporary.length > 0)
		unlink(file->temporary.data);
	pdn_buffer_free(&file->name);
	pdn_buffer_free(&file->temporary);
}

static void *new_sink(size_t size, struct pdn_error *error)
{
	struct pdn_sink *const sink = calloc(1, size);

	if (sink == NULL)
		pdn_fail_errno(error, ENOMEM);
	else
		sink->error = error;
	return sink;
}

struct pdn_sink *pdn_sink_descriptor(int descriptor, struct pdn_error *error)
{
	struct file_sink *const file = new_sink(sizeof *file, error);

	if (file == NULL)
		return NULL;
	file->sink.push = push_file;
	file->sink.finish = finish_file;
	file->sink.release = release_file;
	file->descriptor = descriptor;
	return &file->sink;
}

/* The length of a name up to its last slash, which is included. */
static size_t directory_length(const char *name)
{
	const char *const slash = strrchr(name, '/');

	return slash != NULL ? (size_t)(slash + 1 - name) : 0;
}

/* The open descriptor that a name stands for, or -1. */
static int named_descriptor(const char *name)
{
	const struct pdn_text directory = {name, directory_length(name)};
	uint64_t number;

	return (pdn_text_is(directory, "/dev/fd/") || pdn_text_is(directory, "/proc/self/fd/")) &&
			       pdn_text_number(pdn_text_of(name + directory.length), INT_MAX,
					       &number)
		       ? (int)number
		       : -1;
}

/* Puts the name that links lead to, which need not exist, in an empty buffer. False sets errno. */
static bool follow_links(struct pdn_buffer *real, const char *name)
{
	char target[PATH_MAX];

	pdn_put_string(real, name);
	for (unsigned links = 0; links <= LINKS_MAX && !real->failed; links++) {
		name = pdn_buffer_string(real);

		const ssize_t length =
			named_descriptor(name) < 0 ? readlink(name, target, sizeof target) : 0;

		if (length <= 0)
			return true;
		real->length = target[0] == '/' ? 0 : directory_length(name);
		pdn_put(real, target, (size_t)length);
	}
	errno = real->failed ? ENOMEM : ELOOP;
	return false;
}

bool pdn_sync_name(const char *name)
{
	struct pdn_buffer real = {0};
	int directory = -1;

	if (follow_links(&real, name)) {
		real.length = directory_length(pdn_buffer_string(&real));
		pdn_put_char(&real, '.');
		directory = open(pdn_buffer_string(&real), O_RDONLY | O_CLOEXEC);
	}

	const bool synced = directory >= 0 && (fsync(directory) == 0 || errno == EINVAL);
	const int error_number = errno;

	if (directory >= 0)
		close(directory);
	pdn_buffer_free(&real);
	errno = error_number;
	return synced;
}

static int create_temporary(struct file_sink *file, mode_t mode)
{
	const char *const name = pdn_buffer_string(&file->name);
	const int directory = (int)directory_length(name);
	int descriptor = -1;

	errno = EEXIST;
	for (unsigned attempt = 0; descriptor < 0 && errno == EEXIST && attempt < 100; attempt++) {
		file->temporary.length = 0;
		pdn_putf(&file->temporary, "%.*s.pdnkit-%ld-%u", directory, name, (long)getpid(),
			 attempt);
		errno = ENOMEM;
		if (!file->name.failed && !file->temporary.failed)
			descriptor = open(pdn_buffer_string(&file->temporary),
					  O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	}
	if (descriptor < 0)
		file->temporary.length = 0;
	return descriptor;
}

/* Only root may give a file away, and some file systems keep none of this. The data matters more.
 */
static void copy_access(int descriptor, const struct stat *model)
{
	mode_t mode = model->st_mode & 0777;

	/* Another group must not gain what was meant for that one. */
	if (fchown(descriptor, model->st_uid, model->st_gid) != 0 &&
	    fchown(descriptor, (uid_t)-1, model->st_gid) != 0)
		mode &= 0707 | (mode & 07) << 3;
	fchmod(descriptor, mode);
}

static int open_output(struct file_sink *file, const char *name, const char *model)
{
	struct stat status;
	const bool exists = stat(name, &status) == 0;

	/* A link that the system refuses to follow is not followed by hand. */
	if ((!exists && errno != ENOENT) || !follow_links(&file->name, name))
		return -1;

	const int named = named_descriptor(pdn_buffer_string(&file->name));

	if (named >= 0)
		return fcntl(named, F_DUPFD_CLOEXEC, 0);
	if (exists && !S_ISREG(status.st_mode))
		return open(name, O_WRONLY | O_CLOEXEC);
	if (exists && access(name, W_OK) != 0)
		return -1;
	if (!exists && (model == NULL || stat(model, &status) != 0 || !S_ISREG(status.st_mode)))
		return create_temporary(file, 0666);

	const int descriptor = create_temporary(file, 0600);

	if (descriptor >= 0)
		copy_access(descriptor, &status);
	return descriptor;
}

struct pdn_sink *pdn_sink_replace(const char *name, const char *model, struct pdn_error *error)
{
	struct file_sink *const file = (struct file_sink *)pdn_sink_descriptor(-1, error);

	if (file == NULL)
		return NULL;
	file->descriptor = open_output(file, name, model);
	file->owned = file->descriptor >= 0;
	if (file->owned)
		return &file->sink;
	pdn_fail_errno(error, errno);
	pdn_sink_close(&file->sink);
	return NULL;
}

const char *pdn_sink_temporary(const struct pdn_sink *sink)
{
	while (sink->below != NULL)
		sink = sink->below;

	const struct pdn_buffer *const temporary = &((const struct file_sink *)sink)->temporary;

	return temporary->length > 0 ? temporary->data : NULL;
}

bool pdn_sink_is_terminal(const struct pdn_sink *sink)
{
	return sink->below == NULL && isatty(((const struct file_sink *)sink)->descriptor);
}

bool pdn_sink_flush(struct pdn_sink *sink)
{
	return !pdn_failed(sink->error) &&
	       (sink->below != NULL || flush_file((struct file_sink *)sink));
}

void *pdn_sink_stack(struct pdn_sink *below, size_t size)
{
	struct pdn_sink *const sink = new_sink(size, below->error);

	if (sink == NULL)
		pdn_sink_close(below);
	else
		sink->below = below;
	return sink;
}

bool pdn_sink_write(struct pdn_sink *sink, struct pdn_text bytes)
{
	return !pdn_failed(sink->error) && (bytes.length == 0 || sink->push(sink, bytes));
}

bool pdn_sink_finish(struct pdn_sink *sink)
{
	for (; sink != NULL; sink = sink->below)
		if (pdn_failed(sink->error) || !sink->finish(sink))
			return false;
	return true;
}

void pdn_sink_close(struct pdn_sink *sink)
{
	while (sink != NULL) {
		struct pdn_sink *const below = sink->below;

		sink->release(sink);
		free(sink);
		sink = below;
	}
}
