#include "io/stash.h"

#include <errno.h>
#include <unistd.h>

bool pdn_stash_add(struct pdn_stash *stash, struct pdn_text text)
{
	stash->size += text.length;
	/* A buffer may take twice what it holds. */
	if (stash->size <= stash->budget / 2) {
		pdn_put_text(&stash->held, text);
		return !stash->held.failed || pdn_fail_errno(stash->error, ENOMEM);
	}
	return (stash->file.sink != NULL ||
		pdn_run_file_open(&stash->file, stash->directory, stash->error)) &&
	       pdn_run_file_write(&stash->file, text);
}

bool pdn_stash_fetch(struct pdn_stash *stash, uint64_t place, size_t length, char *out)
{
	if (place < stash->held.length) {
		memcpy(out, stash->held.data + place, length);
		return true;
	}
	if (!pdn_sink_flush(stash->file.sink))
		return false;

	const ssize_t count =
		pread(stash->file.descriptor, out, length, (off_t)(place - stash->held.length));

	return count == (ssize_t)length || pdn_fail_errno(stash->error, count < 0 ? errno : EIO);
}

void pdn_stash_free(struct pdn_stash *stash)
{
	pdn_buffer_free(&stash->held);
	pdn_run_file_close(&stash->file);
}
