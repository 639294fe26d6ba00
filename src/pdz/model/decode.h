/* Unpacking a block by the model of game records. */
#ifndef PDN_PDZ_MODEL_DECODE_H
#define PDN_PDZ_MODEL_DECODE_H

#include "base/buffer.h"

enum pdz_unpacked { PDZ_UNPACKED, PDZ_UNPACK_DAMAGED, PDZ_UNPACK_NEWER, PDZ_UNPACK_NO_MEMORY };

/* Appends at most size bytes. */
enum pdz_unpacked pdz_records_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size);

#endif
