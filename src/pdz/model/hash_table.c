#include "pdz/model/hash_table.h"

#include "pdz/model/coder.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

unsigned pdz_hash_table_bits(size_t block_size, unsigned more, unsigned most)
{
	return pdz_least(pdz_digits((uint32_t)block_size | 0x400) + more, most);
}

void *pdz_hash_table_new(unsigned bits, size_t entry_size)
{
	const size_t size = entry_size << bits;
	void *table = NULL;

	if (posix_memalign(&table, size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE, size) != 0)
		return NULL;
#ifdef MADV_HUGEPAGE
	/* The table is read at random, so with small pages each read would first miss the TLB. */
	if (size >= HUGE_PAGE)
		madvise(table, size, MADV_HUGEPAGE);
#endif
	return memset(table, 0, size);
}
