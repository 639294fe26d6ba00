/* Unpacking a block by the fast method. */
#ifndef PDN_PDZ_FAST_DECODE_H
#define PDN_PDZ_FAST_DECODE_H

#include "pdz/model/decode.h"

/* Appends at most size bytes. */
enum pdz_unpacked pdz_fast_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size);

#endif
