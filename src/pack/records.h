/* Packing and unpacking a block by the model of game records. */
#ifndef PDN_PACK_RECORDS_H
#define PDN_PACK_RECORDS_H

#include "pack/block.h"

/* Fills an empty buffer with the code. Fails without memory, or if the model is of no use. */
bool pdn_records_encode(struct pdn_buffer *out, struct pdn_text plain,
			const struct pdn_repertoire *repertoire);

/* Appends at most size bytes. */
enum pdn_unpacked pdn_records_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size);

#endif
