#include "io/spool.h"

#include <errno.h>
#include <unistd.h>

bool pdn_spool_add(struct pdn_spool *spool, struct pdn_text text)
{
	spool->size += text.length;
	/* A buffer may take twice what it holds. */
	if (spool->size <= spool->budget / 2) {
		pdn_put_text(&spool->held, text);
		return !spool->held.failed || pdn_fail_errno(spool->error, ENOMEM);
	}
	return (spool->file.sink != NULL ||
		pdn_run_file_open(&spool->file, spool->directory, spool->error)) &&
	       pdn_run_file_write(&spool->file, text);
}

bool pdn_spool_fetch(struct pdn_spool *spool, uint64_t offset, size_t length, char *out)
{
	if (offset < spool->held.length) {
		memcpy(out, spool->held.data + offset, length);
		return true;
	}
	if (!pdn_sink_flush(spool->file.sink))
		return false;

	const ssize_t count =
		pread(spool->file.descriptor, out, length, (off_t)(offset - spool->held.length));

	return count == (ssize_t)length || pdn_fail_errno(spool->error, count < 0 ? errno : EIO);
}

bool pdn_spool_push(struct pdn_spool *spool, struct pdn_text text)
{
	return pdn_spool_add(spool,
			     (struct pdn_text){(const char *)&text.length, sizeof text.length}) &&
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

void pdn_spool_free(struct pdn_spool *spool)
{
	pdn_buffer_free(&spool->held);
	pdn_buffer_free(&spool->latest);
	pdn_run_file_close(&spool->file);
}
