#include "analysis/groups.h"

#include "base/utf8.h"
#include "record/date.h"

#include <stdlib.h>

enum { NAME_KEPT = 200 };

struct pdn_group *pdn_groups_get_or_add(struct pdn_groups *groups, struct pdn_text name,
					bool is_person, size_t size)
{
	name = pdn_text_clip(name, NAME_KEPT);
	groups->map.value_size = size;
	groups->key.length = 0;
	if (is_person)
		pdn_put_folded(&groups->key, name, '\0');
	if (groups->key.length == 0)
		pdn_put_text(&groups->key, name);

	struct pdn_group *const group =
		pdn_map_get_or_add(&groups->map, pdn_buffer_text(&groups->key));

	if (group != NULL && group->name.at == NULL)
		group->name = pdn_arena_copy(&groups->map.arena, name);
	return groups->key.failed || groups->map.arena.failed ? NULL : group;
}

bool pdn_groups_count(struct pdn_groups *groups, struct pdn_text name, bool is_person,
		      const struct pdn_replay *replay)
{
	struct pdn_group *const group =
		pdn_groups_get_or_add(groups, name, is_person, sizeof *group);

	if (group != NULL)
		pdn_count_scores(&group->scores, replay);
	return group != NULL;
}

bool pdn_groups_count_variant(struct pdn_groups *groups, const struct pdn_replay *replay)
{
	const char *const name = replay->variant != NULL ? replay->variant->name : "unknown";

	return pdn_groups_count(groups, pdn_text_of(name), false, replay);
}

bool pdn_groups_count_tag(struct pdn_groups *groups, const struct pdn_tag_query *tag,
			  const struct pdn_replay *replay)
{
	char bytes[512];
	struct pdn_buffer day = pdn_buffer_fixed(bytes, sizeof bytes);
	struct pdn_date date;
	struct pdn_text value;

	if (tag->tag_id == PDN_TAG_VARIANT)
		return pdn_groups_count_variant(groups, replay);
	pdn_look_up(replay, tag, &value);
	if (tag->tag_id == PDN_TAG_DATE && pdn_date_read(value, &date) == PDN_DATE_EXACT &&
	    date.year != 0) {
		pdn_put_date(&day, date);
		value = pdn_buffer_text(&day);
	} else if (pdn_is_unknown(value) && (tag->tag_id != PDN_TAG_RESULT || value.length == 0)) {
		value = pdn_text_of("?");
	}
	return pdn_groups_count(groups, value, pdn_names_player(tag->tag_id), replay);
}

static int commonest_first(const void *a, const void *b)
{
	const struct pdn_map_item *const items[] = {a, b};
	const struct pdn_group *const one = items[0]->value;
	const struct pdn_group *const other = items[1]->value;
	const int order = pdn_highest_first(one->scores.games, other->scores.games);

	return order != 0 ? order : pdn_text_compare(items[0]->key, items[1]->key);
}

void pdn_groups_order(struct pdn_groups *groups)
{
	if (groups->map.count > 1)
		qsort(groups->map.items, groups->map.count, sizeof *groups->map.items,
		      commonest_first);
}

void pdn_groups_free(struct pdn_groups *groups)
{
	pdn_map_free(&groups->map);
	pdn_buffer_free(&groups->key);
}
