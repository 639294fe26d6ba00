/* Bytes coming in: a file, or a filter that reads from another source. */
#ifndef PDN_IO_SOURCE_H
#define PDN_IO_SOURCE_H

#include "base/buffer.h"
#include "base/error.h"

/* The first member of each kind of source. A filter owns the source below it. */
struct pdn_source {
	/*
	 * Reads at least one byte, or else leaves some in ready and returns zero. With neither, the
	 * source has ended or has set the error. Null if all the bytes are ready from the start.
	 */
	size_t (*pull)(struct pdn_source *source, char *bytes, size_t size);
	/* Optional: releases what the kind holds, but neither the source nor the one below. */
	void (*release)(struct pdn_source *source);
	/* Null unless the bytes can be read in any order; then size is their number. */
	bool (*seek)(struct pdn_source *source, uint64_t offset);
	uint64_t size;
	/* Optional: goes on without reading, at most to an offset. Returns where it stopped. */
	uint64_t (*leap)(struct pdn_source *source, uint64_t offset);
	uint64_t pulled;       /* the offset behind the bytes that have been read or peeked at */
	struct pdn_text ready; /* is handed out before pull is called again */
	struct pdn_source *below;
	struct pdn_error *error; /* the caller's, shared by the whole stack */
	struct pdn_buffer peeked;
	size_t peeked_used;
	bool ended;
	bool live; /* its bytes are wanted as they arrive; a filter inherits this */
};

/* Opens a file, or standard input for "-". Returns null after setting the error. */
struct pdn_source *pdn_source_open(const char *name, struct pdn_error *error);

/* A source of bytes that the caller keeps alive. */
struct pdn_source *pdn_source_of_text(struct pdn_text text, struct pdn_error *error);

/* Stores up to size bytes and their count: zero at the end, and none if it fails. */
struct pdn_supplier {
	void (*read)(void *context, char *bytes, size_t size, size_t *count);
	void *context;
};

struct pdn_source *pdn_source_of_supplier(struct pdn_supplier supplier, struct pdn_error *error);

/* Allocates a zeroed filter of size bytes. On failure it closes below and returns null. */
void *pdn_source_stack(struct pdn_source *below, size_t size);

/* Reads size bytes, and fewer only at the end or at a failure. */
size_t pdn_source_read(struct pdn_source *source, char *bytes, size_t size);

/* Appends up to size bytes, and returns how many. */
size_t pdn_source_append(struct pdn_source *source, struct pdn_buffer *buffer, size_t size);

/* The next size bytes, or all that are left, without using them up. Valid until the next call. */
struct pdn_text pdn_source_peek(struct pdn_source *source, size_t size);

/* As pdn_source_read and pdn_source_append, but a live source waits only for the first byte. */
size_t pdn_source_read_some(struct pdn_source *source, char *bytes, size_t size);
size_t pdn_source_append_some(struct pdn_source *source, struct pdn_buffer *buffer, size_t size);

/* As pdn_source_peek, but a live source waits only until it has least bytes, which may be none. */
struct pdn_text pdn_source_peek_some(struct pdn_source *source, size_t least, size_t size);

/* Only for a source that can seek, and to an offset within its size. */
bool pdn_source_seek(struct pdn_source *source, uint64_t offset);

/* The offset of the next byte to be read. */
static inline uint64_t pdn_source_offset(const struct pdn_source *source)
{
	return source->pulled - (source->peeked.length - source->peeked_used);
}

/* Goes forward to an offset, or to the end. It reads what it cannot leap over. */
void pdn_source_skip_to(struct pdn_source *source, uint64_t offset);

/* Closes the whole stack. Accepts null. */
void pdn_source_close(struct pdn_source *source);

enum { PDN_ENCODING_MAX = 40 };

/* A place at which decoding can begin again: its offset in the bytes below, and in the text. */
struct pdn_restart {
	uint64_t raw;
	uint64_t text;
};

/* What a decoder has had to assume. The caller zeroes it and keeps it alive. */
struct pdn_decoding {
	char encoding[PDN_ENCODING_MAX]; /* from which the text is converted, or empty */
	bool is_declared;		 /* by the XML at the start of the text */
	unsigned guesses;		 /* how often that was set by a guess */
	uint64_t bad_line;	/* the first with bytes that the named encoding lacks, or zero */
	uint64_t utf8_line;	/* the first that is UTF-8 though a code page was named, or zero */
	const char *other_data; /* the other kind of data at which the text was ended, or null */
	/* The latest that a guessing decoder has passed; or a later one, set for a skip. */
	struct pdn_restart restart;
};

#endif
