#include "io/text_store.h"

#include <errno.h>
#include <unistd.h>

bool pdn_text_store_add(struct pdn_text_store *store, struct pdn_text text)
{
	store->size += text.length;
	/* A buffer may take twice what it holds. */
	if (store->size <= store->budget / 2) {
		pdn_put_text(&store->held, text);
		return !store->held.failed || pdn_fail_errno(store->error, ENOMEM);
	}
	return (store->file.sink != NULL ||
		pdn_run_file_open(&store->file, store->directory, store->error)) &&
	       pdn_run_file_write(&store->file, text);
}

bool pdn_text_store_fetch(struct pdn_text_store *store, uint64_t offset, size_t length, char *out)
{
	if (offset < store->held.length) {
		memcpy(out, store->held.data + offset, length);
		return true;
	}
	if (!pdn_sink_flush(store->file.sink))
		return false;

	const ssize_t count =
		pread(store->file.descriptor, out, length, (off_t)(offset - store->held.length));

	return count == (ssize_t)length || pdn_fail_errno(store->error, count < 0 ? errno : EIO);
}

void pdn_text_store_free(struct pdn_text_store *store)
{
	pdn_buffer_free(&store->held);
	pdn_run_file_close(&store->file);
}
