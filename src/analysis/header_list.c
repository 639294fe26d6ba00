#include "analysis/header_list.h"

#include "base/hash.h"
#include "record/name.h"

enum {
	SEARCHED_WHOLE = 128,
	LATEST_COMPARED = 16,
	KEYS_MAX = 1 + PDN_NAME_KEYS_MAX * PDN_NAME_KEYS_MAX,
};

/* The entries under one key, the latest first. */
struct link {
	struct pdn_header_entry *entry;
	const struct link *older;
};

static size_t keys_of(const struct pdn_header_list *headers, const struct pdn_game_header *header,
		      uint64_t keys[KEYS_MAX])
{
	uint64_t white[PDN_NAME_KEYS_MAX];
	uint64_t black[PDN_NAME_KEYS_MAX];
	const size_t whites = pdn_name_keys(header->value[PDN_TAG_WHITE], white);
	const size_t blacks = pdn_name_keys(header->value[PDN_TAG_BLACK], black);
	const uint64_t seed = pdn_hash(0, (uintptr_t)headers);
	size_t count = 1;

	keys[0] = pdn_hash(seed, header->result);
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		keys[0] = pdn_hash_text(keys[0], header->value[i]);
	for (size_t i = 0; i < whites; i++)
		for (size_t j = 0; j < blacks; j++)
			keys[count++] = pdn_hash(pdn_hash(seed, white[i]), black[j]);
	return count;
}

static struct pdn_text key_text(const uint64_t *key)
{
	return (struct pdn_text){(const char *)key, sizeof *key};
}

static bool matches(const struct pdn_header_entry *entry, const struct pdn_game_header *header)
{
	return !entry->hidden && pdn_same_header(&entry->header, header);
}

static struct pdn_header_entry *look_up(const struct pdn_header_list *headers,
					const struct pdn_map *index,
					const struct pdn_game_header *header)
{
	uint64_t keys[KEYS_MAX];
	const size_t count = keys_of(headers, header, keys);

	for (size_t i = 0; i < count; i++) {
		const struct link *link = pdn_map_find(index, key_text(&keys[i]));

		for (size_t n = 0; link != NULL && n < LATEST_COMPARED; n++, link = link->older)
			if (matches(link->entry, header))
				return link->entry;
	}
	return NULL;
}

static struct pdn_header_entry *search(const struct pdn_header_list *headers,
				       const struct pdn_map *index,
				       const struct pdn_game_header *header)
{
	const bool indexed = headers->count > SEARCHED_WHOLE;
	struct pdn_header_entry *entry = headers->latest;

	for (size_t n = indexed ? LATEST_COMPARED : headers->count; n > 0;
	     n--, entry = entry->older)
		if (matches(entry, header))
			return entry;
	return indexed ? look_up(headers, index, header) : NULL;
}

struct pdn_header_entry *pdn_header_list_find(const struct pdn_header_list *headers,
					      const struct pdn_map *index,
					      const struct pdn_game_header *header,
					      struct pdn_copy_doubts *doubts)
{
	struct pdn_header_entry *const entry = search(headers, index, header);

	/* Without moves, only the very same tags make a sure copy, and the index finds those. */
	if (entry == NULL)
		doubts->gave_up |= headers->count > SEARCHED_WHOLE && header->plies > 0;
	else
		pdn_note_copy_doubt(doubts, &entry->header, header);
	return entry;
}

static void enter(const struct pdn_header_list *headers, struct pdn_map *index,
		  struct pdn_header_entry *entry)
{
	uint64_t keys[KEYS_MAX];
	const size_t count = keys_of(headers, &entry->header, keys);

	index->value_size = sizeof(struct link);
	for (size_t i = 0; i < count; i++) {
		struct link *const first = pdn_map_get_or_add(index, key_text(&keys[i]));
		struct link *older = NULL;

		if (first == NULL)
			return;
		if (first->entry != NULL &&
		    (older = pdn_arena_alloc(&index->arena, sizeof *older)) != NULL)
			*older = *first;
		*first = (struct link){entry, older};
	}
}

bool pdn_header_list_add(struct pdn_header_list *headers, struct pdn_map *index,
			 struct pdn_header_entry *entry)
{
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		entry->header.value[i] = pdn_arena_copy(&index->arena, entry->header.value[i]);
	entry->older = headers->latest;
	headers->latest = entry;
	if (++headers->count > SEARCHED_WHOLE)
		enter(headers, index, entry);
	if (headers->count == SEARCHED_WHOLE)
		for (; entry != NULL; entry = entry->older)
			enter(headers, index, entry);
	return !index->arena.failed;
}
