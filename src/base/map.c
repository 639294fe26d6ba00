/*
 * A hash table with linear probing. The items lie in an array in their order of arrival, and the
 * slots hold only indexes into that array. A walk over the items therefore never depends on the
 * hash function, and output that is made from a map is repeatable.
 */
#include "base/map.h"

#include "base/hash.h"

#include <stdlib.h>

/* A slot holds an item's index plus one. At most half of the slots are in use. */
static uint32_t *find_slot(const struct pdn_map *map, struct pdn_text key)
{
	const size_t mask = map->slot_count - 1;
	size_t at = (size_t)pdn_hash_text(0, key) & mask;

	while (map->slots[at] != 0 && !pdn_text_equal(map->items[map->slots[at] - 1].key, key))
		at = (at + 1) & mask;
	return &map->slots[at];
}

static bool grow(struct pdn_map *map)
{
	const size_t slot_count = map->slot_count > 0 ? map->slot_count * 2 : 64;
	struct pdn_map_item *const items = realloc(map->items, slot_count / 2 * sizeof *items);
	uint32_t *const slots = items != NULL ? calloc(slot_count, sizeof *slots) : NULL;

	if (items != NULL)
		map->items = items;
	if (slots == NULL) {
		map->arena.failed = true;
		return false;
	}
	free(map->slots);
	map->slots = slots;
	map->slot_count = slot_count;
	for (size_t i = 0; i < map->count; i++)
		*find_slot(map, items[i].key) = (uint32_t)i + 1;
	return true;
}

void *pdn_map_find(const struct pdn_map *map, struct pdn_text key)
{
	const uint32_t slot = map->count > 0 ? *find_slot(map, key) : 0;

	return slot != 0 ? map->items[slot - 1].value : NULL;
}

void *pdn_map_get_or_add(struct pdn_map *map, struct pdn_text key)
{
	void *value = pdn_map_find(map, key);

	if (value != NULL || (map->count == map->slot_count / 2 && !grow(map)))
		return value;
	key = pdn_arena_copy(&map->arena, key);
	value = pdn_arena_alloc(&map->arena, map->value_size);
	if (map->arena.failed)
		return NULL;
	memset(value, 0, map->value_size);
	map->items[map->count++] = (struct pdn_map_item){key, value};
	*find_slot(map, key) = (uint32_t)map->count;
	return value;
}

void pdn_map_free(struct pdn_map *map)
{
	if (map == NULL)
		return;
	free(map->items);
	free(map->slots);
	pdn_arena_free(&map->arena);
	*map = (struct pdn_map){.value_size = map->value_size};
}
