/* A game's tags, in order, for changing. The game itself stays as it is. */
#ifndef PDN_RECORD_TAG_LIST_H
#define PDN_RECORD_TAG_LIST_H

#include "base/arena.h"
#include "record/game.h"

/*
 * The list borrows the game's tags until the first change, and then lives in the arena. Names and
 * values are always borrowed. A change that lacks memory returns false, leaves the list as it was,
 * and shows in the arena too.
 */
struct pdn_tag_list {
	struct pdn_arena *arena;
	struct pdn_tag *items; /* to write to them, call pdn_tag_list_own first */
	size_t count;
	size_t capacity; /* zero while the items are the game's */
};

/* Matches the tags with a meaning, however named; or, for PDN_TAG_OTHER, with exactly this name. */
struct pdn_tag_key {
	enum pdn_tag_id tag_id;
	struct pdn_text name;
};

static inline struct pdn_tag_list pdn_tag_list_of(const struct pdn_game *game,
						  struct pdn_arena *arena)
{
	return (struct pdn_tag_list){.arena = arena, .items = game->tags, .count = game->tag_count};
}

/* For any meaning but PDN_TAG_OTHER. */
static inline struct pdn_tag_key pdn_tag_key_of(enum pdn_tag_id tag_id)
{
	return (struct pdn_tag_key){.tag_id = tag_id, .name = pdn_text_of(pdn_tag_name(tag_id))};
}

/* The first match, valid until the list changes; or null. */
const struct pdn_tag *pdn_tag_list_find(const struct pdn_tag_list *list, struct pdn_tag_key key);

/* Makes the items the list's own. */
bool pdn_tag_list_own(struct pdn_tag_list *list);

/* Appends a tag, even if there is one like it. Diagnostics about it will point at place. */
bool pdn_tag_list_add(struct pdn_tag_list *list, struct pdn_tag_key key, struct pdn_text value,
		      struct pdn_place place);

/* Gives the value to the first match, which keeps its name and place; or else adds a tag. */
bool pdn_tag_list_set(struct pdn_tag_list *list, struct pdn_tag_key key, struct pdn_text value,
		      struct pdn_place place);

/* Removes every match, and succeeds if there is none. */
bool pdn_tag_list_remove(struct pdn_tag_list *list, struct pdn_tag_key key);

/* Makes the list a game's tags. The game must be a copy that the caller may change. */
void pdn_game_use_tags(struct pdn_game *game, const struct pdn_tag_list *list);

#endif
