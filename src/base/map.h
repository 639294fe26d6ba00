/* A table from byte strings to records of one size, which remembers the order of arrival. */
#ifndef PDN_BASE_MAP_H
#define PDN_BASE_MAP_H

#include "base/arena.h"

struct pdn_map_item {
	struct pdn_text key;
	void *value;
};

/* Zero it and set value_size. It owns its keys and values, which never move. */
struct pdn_map {
	size_t value_size;
	struct pdn_map_item *items;
	size_t count;
	struct pdn_map_slot *slots;
	size_t slot_count;
	struct pdn_arena arena;
};

/* The value under key, or null. */
void *pdn_map_find(const struct pdn_map *map, struct pdn_text key);

/* The value under key, added as zeros if it is new. Null, and arena.failed, without memory. */
void *pdn_map_get_or_add(struct pdn_map *map, struct pdn_text key);

void pdn_map_free(struct pdn_map *map);

#endif
