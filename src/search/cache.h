/* A folder of files that can be made again. Each is found by a key, and checked as it is read. */
#ifndef PDN_SEARCH_CACHE_H
#define PDN_SEARCH_CACHE_H

#include "base/buffer.h"
#include "base/error.h"

/* The caller sets the first four members, and frees the folder's name. */
struct pdn_cache {
	struct pdn_buffer folder; /* empty for no cache */
	uint64_t bytes_max;	  /* of all its files */
	/* Optional: called around the life of each temporary file, to hold signals off. */
	void (*lock)(void);
	void (*unlock)(void);

	struct pdn_error error; /* of the first write that failed; no other is tried */
};

/* Two independent digests of all that a file's contents depend on. Starts as zeros. */
struct pdn_cache_key {
	uint64_t name;
	uint32_t seed;
};

/* Appends the folder that the environment names: PDNKIT_CACHE, or one for the user's caches. */
void pdn_put_cache_folder(struct pdn_buffer *out);

struct pdn_cache_key pdn_cache_key_add(struct pdn_cache_key key, struct pdn_text text);

/* Reads count bytes at an offset of contents that are size bytes long. False unless all is well. */
bool pdn_cache_read(struct pdn_cache *cache, struct pdn_cache_key key, size_t size, size_t offset,
		    size_t count, void *out);

/* A failure shows only in cache->error. */
void pdn_cache_write(struct pdn_cache *cache, struct pdn_cache_key key, const void *contents,
		     size_t size);

/* Removes the files that were used longest ago, until the rest are within bytes_max. */
void pdn_cache_trim(struct pdn_cache *cache);

#endif
