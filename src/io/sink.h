/* Bytes going out: to a descriptor, or to a filter that writes to another sink. */
#ifndef PDN_IO_SINK_H
#define PDN_IO_SINK_H

#include "base/buffer.h"
#include "base/error.h"

/* The first member of each kind of sink. A filter owns the sink below it. */
struct pdn_sink {
	/* Each returns false after setting the error. */
	bool (*push)(struct pdn_sink *sink, struct pdn_text bytes);
	bool (*finish)(struct pdn_sink *sink);
	/* Optional: releases what the kind holds, but neither the sink nor the one below. */
	void (*release)(struct pdn_sink *sink);
	struct pdn_sink *below;
	struct pdn_error *error; /* the caller's, shared by the whole stack */
};

/* Writes to a descriptor, which the caller closes. Returns null after setting the error. */
struct pdn_sink *pdn_sink_descriptor(int descriptor, struct pdn_error *error);

/* Passes on at once what a sink without filters has buffered. */
bool pdn_sink_flush(struct pdn_sink *sink);

/* Allocates a zeroed filter of size bytes. On failure it closes below and returns null. */
void *pdn_sink_stack(struct pdn_sink *below, size_t size);

/* Both do nothing and fail once the error is set. */
bool pdn_sink_write(struct pdn_sink *sink, struct pdn_text bytes);
bool pdn_sink_finish(struct pdn_sink *sink);

/* Frees the whole stack, and drops what was not finished. Accepts null. */
void pdn_sink_close(struct pdn_sink *sink);

#endif
