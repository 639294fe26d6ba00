/* Grows a vector. Its pointer may be of any type, and so is read and written with memcpy. */
#include "base/vector.h"

#include <stdint.h>

bool pdn_vector_grow(void *at, size_t item_size, size_t *room, bool *failed)
{
	const size_t more = *room + *room / 2 + 8;
	void *items;

	memcpy(&items, at, sizeof items);
	items = more < SIZE_MAX / 4 / item_size ? realloc(items, more * item_size) : NULL;
	if (items == NULL) {
		*failed = true;
		return false;
	}
	memcpy(at, &items, sizeof items);
	*room = more;
	return true;
}
