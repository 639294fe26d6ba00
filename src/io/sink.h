/* Bytes going out: to a file, or to a filter that writes to another sink. */
#ifndef PDN_IO_SINK_H
#define PDN_IO_SINK_H

#include "base/buffer.h"
#include "base/error.h"

struct pdn_catalogue;
struct pdn_variant;

/* The first member of each kind of sink. A filter owns the sink below it. */
struct pdn_sink {
	/* Each returns false after setting the fault. */
	bool (*push)(struct pdn_sink *sink, struct pdn_text bytes);
	bool (*finish)(struct pdn_sink *sink);
	/* Releases what the kind holds, but neither the sink nor the one below. */
	void (*release)(struct pdn_sink *sink);
	struct pdn_sink *below;
	struct pdn_error *error; /* the caller's, shared; where is the errno of a failed write */
};

/* Writes to a descriptor that stays open. */
struct pdn_sink *pdn_sink_descriptor(int descriptor, struct pdn_error *error);

/*
 * Writes to a temporary file beside name, which takes that name only when the sink is finished.
 * The file gets the permissions, and if it may the owner and group, of the one that it replaces,
 * else of the file called model if that is not null. A link is followed. A device, a pipe or the
 * name of an open descriptor, such as /dev/stdout, is written directly.
 */
struct pdn_sink *pdn_sink_replace(const char *name, const char *model, struct pdn_error *error);

/* The temporary file at the bottom of the stack, for a signal handler to remove; or null. */
const char *pdn_sink_temporary(const struct pdn_sink *sink);

/* Whether the sink has no filters and writes to a terminal. */
bool pdn_sink_is_terminal(const struct pdn_sink *sink);

/* Puts on the disk the directory entry of the file that name leads to. False sets errno. */
bool pdn_sync_name(const char *name);

/* Passes on at once what a sink without filters has buffered. */
bool pdn_sink_flush(struct pdn_sink *sink);

/* Allocates a zeroed filter of size bytes. On failure it closes below and returns null. */
void *pdn_sink_stack(struct pdn_sink *below, size_t size);

/* Both do nothing and fail once the fault is set. */
bool pdn_sink_write(struct pdn_sink *sink, struct pdn_text bytes);
bool pdn_sink_finish(struct pdn_sink *sink);

/* Closes the whole stack. If it was not finished, its temporary file goes. Accepts null. */
void pdn_sink_close(struct pdn_sink *sink);

/* The filters. Each takes over below, even when it fails and returns null. */
struct pdn_sink *pdn_sink_gzip(struct pdn_sink *below);

/* The variant, if not null, is one that the user has named, to be tried besides the known ones. */
struct pdn_sink *pdn_sink_pack(struct pdn_sink *below, const struct pdn_catalogue *catalogue,
			       const struct pdn_variant *variant, unsigned threads);

#endif
