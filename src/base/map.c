/*
 * A hash table with linear probing. The items lie in an array in their order of arrival, and the
 * slots hold indexes into that array. A walk over the items therefore never depends on the
 * hash function, and output that is made from a map is repeatable.
 */
#include "base/map.h"

#include "base/hash.h"

#include <stdlib.h>

/*
 * At most half of the slots are in use. Each keeps a part of its key's hash, so that neither a
 * search nor growth has to fetch the keys of other items, which in a large map are far apart.
 */
struct pdn_map_slot {
	uint32_t hash;
	uint32_t item; /* its index plus one; zero in a free slot */
};

static struct pdn_map_slot *find_slot(const struct pdn_map *map, struct pdn_text key, uint32_t hash)
{
	const size_t mask = map->slot_count - 1;
	size_t at = hash & mask;

	while (map->slots[at].item != 0 &&
	       (map->slots[at].hash != hash ||
		!pdn_text_equal(map->items[map->slots[at].item - 1].key, key)))
		at = (at + 1) & mask;
	return &map->slots[at];
}

static bool grow(struct pdn_map *map)
{
	const size_t slot_count = map->slot_count > 0 ? map->slot_count * 2 : 64;
	struct pdn_map_item *const items = realloc(map->items, slot_count / 2 * sizeof *items);
	struct pdn_map_slot *const slots = items != NULL ? calloc(slot_count, sizeof *slots) : NULL;

	if (items != NULL)
		map->items = items;
	if (slots == NULL) {
		map->arena.failed = true;
		return false;
	}
	for (size_t i = 0; i < map->slot_count; i++) {
		size_t at = map->slots[i].hash & (slot_count - 1);

		if (map->slots[i].item == 0)
			continue;
		while (slots[at].item != 0)
			at = (at + 1) & (slot_count - 1);
		slots[at] = map->slots[i];
	}
	free(map->slots);
	map->slots = slots;
	map->slot_count = slot_count;
	return true;
}

static void *find_value(const struct pdn_map *map, struct pdn_text key, uint32_t hash)
{
	const uint32_t item = map->count > 0 ? find_slot(map, key, hash)->item : 0;

	return item != 0 ? map->items[item - 1].value : NULL;
}

void *pdn_map_find(const struct pdn_map *map, struct pdn_text key)
{
	return map->count > 0 ? find_value(map, key, (uint32_t)pdn_hash_text(0, key)) : NULL;
}

void *pdn_map_get_or_add(struct pdn_map *map, struct pdn_text key)
{
	const uint32_t hash = (uint32_t)pdn_hash_text(0, key);
	void *value = find_value(map, key, hash);

	if (value != NULL || (map->count == map->slot_count / 2 && !grow(map)))
		return value;
	key = pdn_arena_copy(&map->arena, key);
	value = pdn_arena_alloc(&map->arena, map->value_size);
	if (map->arena.failed)
		return NULL;
	memset(value, 0, map->value_size);
	map->items[map->count++] = (struct pdn_map_item){key, value};
	*find_slot(map, key, hash) = (struct pdn_map_slot){hash, (uint32_t)map->count};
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
