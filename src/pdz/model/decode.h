/* Unpacking a block by the model of game records. */
#ifndef PDN_PDZ_MODEL_DECODE_H
#define PDN_PDZ_MODEL_DECODE_H

#include "base/buffer.h"

enum pdn_unpacked { PDN_UNPACKED, PDN_UNPACK_DAMAGED, PDN_UNPACK_NEWER, PDN_UNPACK_NO_MEMORY };

/* Appends at most size bytes. */
enum pdn_unpacked pdn_records_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size);

#endif
