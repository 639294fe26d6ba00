/* Memory for the hash tables of the models. */
#ifndef PDN_PDZ_MODEL_HASH_TABLE_H
#define PDN_PDZ_MODEL_HASH_TABLE_H

#include <stddef.h>

/* The binary logarithm of the length of a table, so that a small block starts up quickly. */
unsigned pdz_hash_table_bits(size_t block_size, unsigned more, unsigned most);

/* Zeroed room for 2 to the power of bits entries, or null. The caller frees it. */
void *pdz_hash_table_new(unsigned bits, size_t entry_size);

#endif
