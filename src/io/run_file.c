#include "io/run_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHUNK = 64 << 10 };

/* No signal may come between making the file and taking its name away. */
static int create_nameless(char *name)
{
	sigset_t all;
	sigset_t before;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);

	const int descriptor = mkstemp(name);
	const int error_number = errno;

	if (descriptor >= 0)
		unlink(name);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	errno = error_number;
	return descriptor;
}

bool pdn_run_file_open(struct pdn_run_file *file, const char *directory, struct pdn_error *error)
{
	struct pdn_buffer name = {0};

	*file = (struct pdn_run_file){.descriptor = -1};
#ifdef O_TMPFILE
	file->descriptor = open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
#endif
	pdn_putf(&name, "%s/pdnkit-XXXXXX", directory);
	pdn_buffer_string(&name);
	if (file->descriptor < 0 && !name.failed)
		file->descriptor = create_nameless(name.data);
	if (file->descriptor < 0)
		pdn_fail_errno(error, errno);
	else if ((file->sink = pdn_sink_descriptor(file->descriptor, error)) == NULL)
		close(file->descriptor);
	pdn_buffer_free(&name);
	return file->sink != NULL;
}

bool pdn_run_file_write(struct pdn_run_file *file, struct pdn_text record)
{
	file->size += record.length;
	return pdn_sink_write(file->sink, record);
}

bool pdn_run_file_end_run(struct pdn_run_file *file)
{
	pdn_put(&file->ends, &file->size, sizeof file->size);
	return file->ends.failed ? pdn_fail_errno(file->sink->error, ENOMEM)
				 : pdn_sink_flush(file->sink);
}

void pdn_run_file_close(struct pdn_run_file *file)
{
	if (file->sink != NULL)
		close(file->descriptor);
	pdn_sink_close(file->sink);
	pdn_buffer_free(&file->ends);
	*file = (struct pdn_run_file){0};
}

/* Reads until size bytes are at hand. */
static bool fetch(const struct pdn_run_file *file, struct pdn_run_reader *reader, size_t size)
{
	struct pdn_buffer *const bytes = &reader->bytes;

	if (bytes->length - reader->used >= size)
		return true;
	pdn_buffer_consume(bytes, reader->used);
	reader->used = 0;
	while (bytes->length < size) {
		size_t wanted = (size > CHUNK ? size : CHUNK) - bytes->length;

		if (wanted > reader->end - reader->at)
			wanted = (size_t)(reader->end - reader->at);
		if (!pdn_buffer_reserve(bytes, wanted))
			return pdn_fail_errno(file->sink->error, ENOMEM);

		const ssize_t count = pread(file->descriptor, bytes->data + bytes->length, wanted,
					    (off_t)reader->at);

		if (count <= 0)
			return pdn_fail_errno(file->sink->error, count < 0 ? errno : EIO);
		bytes->length += (size_t)count;
		reader->at += (size_t)count;
	}
	return true;
}

static void advance(const struct pdn_run_file *file, struct pdn_run_reader *reader)
{
	reader->used += reader->record.length;
	reader->record.length = 0;
	if ((reader->at < reader->end || reader->used < reader->bytes.length) &&
	    fetch(file, reader, sizeof(struct pdn_record_head)) &&
	    fetch(file, reader, pdn_record_at(reader->bytes.data + reader->used).length))
		reader->record = pdn_record_at(reader->bytes.data + reader->used);
}

void pdn_run_merge_start(struct pdn_run_merge *merge, const struct pdn_run_file *file, size_t first)
{
	const uint64_t *const ends = (const void *)file->ends.data;

	pdn_run_merge_free(merge);
	merge->file = file;
	for (size_t run = first; run < pdn_run_count(file) && merge->count < PDN_RUNS_MERGED;
	     run++) {
		struct pdn_run_reader *const reader = &merge->readers[merge->count++];

		*reader = (struct pdn_run_reader){.at = run > 0 ? ends[run - 1] : 0,
						  .end = ends[run]};
		advance(file, reader);
	}
}

struct pdn_text pdn_run_merge_next(struct pdn_run_merge *merge)
{
	struct pdn_run_reader *least = NULL;

	if (merge->latest != NULL)
		advance(merge->file, merge->latest);
	for (struct pdn_run_reader *reader = merge->readers; reader < merge->readers + merge->count;
	     reader++)
		if (reader->record.length > 0 &&
		    (least == NULL || pdn_text_compare(pdn_record_key(reader->record.at),
						       pdn_record_key(least->record.at)) < 0))
			least = reader;
	merge->latest = least;
	return least != NULL && !pdn_failed(merge->file->sink->error) ? least->record
								      : pdn_text_of("");
}

void pdn_run_merge_free(struct pdn_run_merge *merge)
{
	for (size_t i = 0; i < merge->count; i++)
		pdn_buffer_free(&merge->readers[i].bytes);
	merge->count = 0;
	merge->latest = NULL;
}
