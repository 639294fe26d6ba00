/* The buffered sink of a descriptor, and what all sinks share. */
#include "io/sink.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_SIZE = 64 << 10 };

struct file_sink {
	struct pdn_sink sink;
	int descriptor;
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

static bool flush_file(struct pdn_sink *sink)
{
	struct file_sink *const file = (struct file_sink *)sink;
	const struct pdn_text bytes = {file->bytes, file->waiting};

	file->waiting = 0;
	return write_all(file, bytes);
}

static bool push_file(struct pdn_sink *sink, struct pdn_text bytes)
{
	struct file_sink *const file = (struct file_sink *)sink;

	if (bytes.length > BUFFER_SIZE - file->waiting && !flush_file(sink))
		return false;
	if (bytes.length >= BUFFER_SIZE)
		return write_all(file, bytes);
	memcpy(file->bytes + file->waiting, bytes.at, bytes.length);
	file->waiting += bytes.length;
	return true;
}

struct pdn_sink *pdn_sink_descriptor(int descriptor, struct pdn_error *error)
{
	struct file_sink *const file = pdn_allocate(sizeof *file, error);

	if (file == NULL)
		return NULL;
	file->sink = (struct pdn_sink){.push = push_file, .finish = flush_file, .error = error};
	file->descriptor = descriptor;
	return &file->sink;
}

bool pdn_sink_flush(struct pdn_sink *sink)
{
	return !pdn_failed(sink->error) && (sink->below != NULL || flush_file(sink));
}

void *pdn_sink_stack(struct pdn_sink *below, size_t size)
{
	struct pdn_sink *const sink = pdn_allocate(size, below->error);

	if (sink == NULL)
		pdn_sink_close(below);
	else
		*sink = (struct pdn_sink){.below = below, .error = below->error};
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

		if (sink->release != NULL)
			sink->release(sink);
		free(sink);
		sink = below;
	}
}
