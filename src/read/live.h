/* Holds back the text of a live pipe until it ends with a whole game. */
#ifndef PDN_READ_LIVE_H
#define PDN_READ_LIVE_H

#include "io/source.h"
#include "record/builder.h"

struct pdn_live;

/* Borrows a source of UTF-8. The layout is a set of pdn_layout_part. Null without memory. */
struct pdn_live *pdn_live_new(struct pdn_source *source, unsigned layout);

/* Accepts null. */
void pdn_live_free(struct pdn_live *live);

/*
 * Appends size bytes, or fewer at the end of the input or of the whole games that have arrived.
 * Returns true in the last case, in which a further call may have to wait.
 */
bool pdn_live_append(struct pdn_live *live, struct pdn_buffer *buffer, size_t size);

#endif
