/* The file of a spool has no name, so that it cannot be left behind however the program ends. */
#include "io/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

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

static bool open_file(struct pdn_spool *spool)
{
	struct pdn_buffer name = {0};

	spool->descriptor = -1;
#ifdef O_TMPFILE
	spool->descriptor = open(spool->directory, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
#endif
	pdn_putf(&name, "%s/pdnkit-XXXXXX", spool->directory);
	pdn_buffer_string(&name);
	if (spool->descriptor < 0 && !name.failed)
		spool->descriptor = create_nameless(name.data);
	if (spool->descriptor < 0)
		pdn_fail_errno(spool->error, errno);
	else if ((spool->sink = pdn_sink_descriptor(spool->descriptor, spool->error)) == NULL)
		close(spool->descriptor);
	pdn_buffer_free(&name);
	return spool->sink != NULL;
}

bool pdn_spool_add(struct pdn_spool *spool, struct pdn_text text)
{
	spool->size += text.length;
	/* A buffer may take twice what it holds. */
	if (spool->size <= spool->budget / 2) {
		pdn_put_text(&spool->held, text);
		return !spool->held.failed || pdn_fail_errno(spool->error, ENOMEM);
	}
	return (spool->sink != NULL || open_file(spool)) && pdn_sink_write(spool->sink, text);
}

bool pdn_spool_fetch(struct pdn_spool *spool, uint64_t offset, size_t length, char *out)
{
	if (offset < spool->held.length) {
		memcpy(out, spool->held.data + offset, length);
		return true;
	}
	if (!pdn_sink_flush(spool->sink))
		return false;
	offset -= spool->held.length;
	for (size_t done = 0; done < length;) {
		const ssize_t count =
			pread(spool->descriptor, out + done, length - done, (off_t)(offset + done));

		if (count <= 0)
			return pdn_fail_errno(spool->error, count < 0 ? errno : EIO);
		done += (size_t)count;
	}
	return true;
}

bool pdn_spool_push(struct pdn_spool *spool, struct pdn_text text)
{
	return pdn_spool_add(spool, pdn_bytes_of(&text.length, sizeof text.length)) &&
	       pdn_spool_add(spool, text);
}

static bool pop_bytes(struct pdn_spool *spool, void *out, size_t length)
{
	spool->popped += length;
	return length == 0 || pdn_spool_fetch(spool, spool->popped - length, length, out);
}

bool pdn_spool_pop(struct pdn_spool *spool, struct pdn_text *text)
{
	if (spool->popped == spool->size || !pop_bytes(spool, &text->length, sizeof text->length))
		return false;
	if (!pdn_buffer_reserve(&spool->latest, text->length))
		return pdn_fail_errno(spool->error, ENOMEM);
	text->at = spool->latest.data;
	return pop_bytes(spool, spool->latest.data, text->length);
}

struct spool_source {
	struct pdn_source source;
	struct pdn_spool *spool;
};

static size_t pull(struct pdn_source *source, char *bytes, size_t size)
{
	struct pdn_spool *const spool = ((struct spool_source *)source)->spool;
	const uint64_t left = spool->size - source->pulled;
	const size_t count = left < size ? (size_t)left : size;

	return count > 0 && pdn_spool_fetch(spool, source->pulled, count, bytes) ? count : 0;
}

struct pdn_source *pdn_spool_source(struct pdn_spool *spool, struct pdn_error *error)
{
	struct spool_source *const reading = pdn_allocate(sizeof *reading, error);

	if (reading == NULL)
		return NULL;
	*reading = (struct spool_source){{.pull = pull, .error = error}, spool};
	spool->error = error;
	if (spool->sink != NULL)
		spool->sink->error = error;
	return &reading->source;
}

void pdn_spool_free(struct pdn_spool *spool)
{
	pdn_buffer_free(&spool->held);
	pdn_buffer_free(&spool->latest);
	if (spool->sink != NULL)
		close(spool->descriptor);
	pdn_sink_close(spool->sink);
	spool->sink = NULL;
}
