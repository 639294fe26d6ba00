/* Numbers and texts in a sorter's records. Only what this process has put may be taken. */
#ifndef PDN_IO_ORDINAL_H
#define PDN_IO_ORDINAL_H

#include "base/buffer.h"

/* Eight bytes, the most significant first, so that they sort as the numbers do. */
void pdn_put_ordinal(struct pdn_buffer *out, uint64_t number);
uint64_t pdn_take_ordinal(struct pdn_text *rest);

/* A text with its length before it. */
void pdn_put_sized_text(struct pdn_buffer *out, struct pdn_text text);
struct pdn_text pdn_take_sized_text(struct pdn_text *rest);

#endif
