/* Copies a game's tags into the arena at the first change, and edits the copy. */
#include "record/tag_list.h"

enum { SPARE_TAGS = 4 };

static bool matches(const struct pdn_tag *tag, struct pdn_tag_key key)
{
	return tag->tag_id == key.tag_id &&
	       (key.tag_id != PDN_TAG_OTHER || pdn_text_equal(tag->name, key.name));
}

/* The index of the first match, or the count. */
static size_t index_of(const struct pdn_tag_list *list, struct pdn_tag_key key)
{
	size_t index = 0;

	while (index < list->count && !matches(&list->items[index], key))
		index++;
	return index;
}

const struct pdn_tag *pdn_tag_list_find(const struct pdn_tag_list *list, struct pdn_tag_key key)
{
	const size_t index = index_of(list, key);

	return index < list->count ? &list->items[index] : NULL;
}

static bool grow(struct pdn_tag_list *list)
{
	const size_t capacity = list->count + list->capacity + SPARE_TAGS;
	struct pdn_tag *const items = pdn_arena_alloc(list->arena, capacity * sizeof *items);

	if (items == NULL)
		return false;
	if (list->count > 0)
		memcpy(items, list->items, list->count * sizeof *items);
	list->items = items;
	list->capacity = capacity;
	return true;
}

bool pdn_tag_list_own(struct pdn_tag_list *list)
{
	return list->capacity > 0 || grow(list);
}

bool pdn_tag_list_add(struct pdn_tag_list *list, struct pdn_tag_key key, struct pdn_text value,
		      struct pdn_place place)
{
	if (list->count >= list->capacity && !grow(list))
		return false;
	list->items[list->count++] = (struct pdn_tag){
		.name = key.name, .value = value, .place = place, .tag_id = key.tag_id};
	return true;
}

bool pdn_tag_list_set(struct pdn_tag_list *list, struct pdn_tag_key key, struct pdn_text value,
		      struct pdn_place place)
{
	const size_t index = index_of(list, key);

	if (index == list->count)
		return pdn_tag_list_add(list, key, value, place);
	if (!pdn_tag_list_own(list))
		return false;
	list->items[index].value = value;
	return true;
}

bool pdn_tag_list_remove(struct pdn_tag_list *list, struct pdn_tag_key key)
{
	size_t kept = 0;

	if (!pdn_tag_list_own(list))
		return false;
	for (size_t i = 0; i < list->count; i++)
		if (!matches(&list->items[i], key))
			list->items[kept++] = list->items[i];
	list->count = kept;
	return true;
}

void pdn_game_use_tags(struct pdn_game *game, const struct pdn_tag_list *list)
{
	game->tags = list->items;
	game->tag_count = (uint32_t)list->count;
	memset(game->tag_index, 0, sizeof game->tag_index);
	for (uint32_t i = game->tag_count; i > 0; i--)
		game->tag_index[game->tags[i - 1].tag_id] = i;
}
