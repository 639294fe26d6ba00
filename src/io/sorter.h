/* Sorts more records than memory holds. */
#ifndef PDN_IO_SORTER_H
#define PDN_IO_SORTER_H

#include "base/buffer.h"
#include "base/error.h"

struct pdn_sorter;

/*
 * Past budget bytes it spills into files in the directory, which have no name and so cannot be
 * left behind. The directory and the error must outlive it; the error tells why a call has
 * failed. Null without memory.
 */
struct pdn_sorter *pdn_sorter_new(size_t budget, const char *directory, struct pdn_error *error);
void pdn_sorter_free(struct pdn_sorter *sorter);

/* Copies both texts, which together must be under 4 GiB. */
bool pdn_sorter_add(struct pdn_sorter *sorter, struct pdn_text key, struct pdn_text value);

/*
 * Gives the records in the order of their keys' bytes, each valid until the next call. False at
 * the end or on failure. Nothing may be added after the first call.
 */
bool pdn_sorter_next(struct pdn_sorter *sorter, struct pdn_text *key, struct pdn_text *value);

/* In ordinal.c. */

/* Eight bytes, the most significant first, so that they sort as the numbers do. */
void pdn_put_ordinal(struct pdn_buffer *out, uint64_t number);
uint64_t pdn_take_ordinal(struct pdn_text *rest);

/* A text with its length before it. */
void pdn_put_sized_text(struct pdn_buffer *out, struct pdn_text text);
struct pdn_text pdn_take_sized_text(struct pdn_text *rest);

#endif
