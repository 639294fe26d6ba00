#include "query/groups.h"

#include "base/utf8.h"

#include <stdlib.h>

/* How some games ended. */

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay)
{
	const enum pdn_result result = pdn_game_result(replay->game);
	const unsigned winner = pdn_winner(replay);

	scores->games++;
	scores->plies += replay->plies;
	scores->draws += result == PDN_DRAW || result == PDN_PLUS_DRAW;
	if (winner != PDN_NO_SIDE)
		scores->wins[winner]++;
}

bool pdn_score_percent(const struct pdn_scores *scores, unsigned side, uint64_t *percent)
{
	const uint64_t decided = scores->wins[0] + scores->wins[1] + scores->draws;

	if (decided == 0)
		return false;
	*percent = ((2 * scores->wins[side] + scores->draws) * 100 + decided) / (2 * decided);
	return true;
}

struct pdn_group *pdn_groups_get_or_add(struct pdn_groups *groups, struct pdn_text name,
					enum pdn_grouping grouping, size_t size)
{
	name = pdn_text_clip(name, PDN_GROUP_NAME_MAX);
	groups->map.value_size = size;
	groups->key.length = 0;
	if (grouping == PDN_GROUP_PLAYERS) {
		const struct pdn_person *const person =
			pdn_roster_get_or_add(&groups->roster, name);

		if (person == NULL)
			return NULL;
		name = person->name;
		pdn_put_text(&groups->key, person->key);
	} else if (grouping == PDN_GROUP_FOLDED) {
		pdn_put_folded(&groups->key, name, '\0');
	}
	if (groups->key.length == 0)
		pdn_put_text(&groups->key, name);

	struct pdn_group *const group =
		pdn_map_get_or_add(&groups->map, pdn_buffer_text(&groups->key));

	if (group != NULL && group->name.at == NULL)
		group->name = pdn_arena_copy(&groups->map.arena, name);
	return groups->key.failed || groups->map.arena.failed ? NULL : group;
}

bool pdn_groups_count(struct pdn_groups *groups, struct pdn_text name, enum pdn_grouping grouping,
		      const struct pdn_replay *replay)
{
	struct pdn_group *const group =
		pdn_groups_get_or_add(groups, name, grouping, sizeof *group);

	if (group != NULL)
		pdn_count_scores(&group->scores, replay);
	return group != NULL;
}

bool pdn_groups_count_variant(struct pdn_groups *groups, const struct pdn_replay *replay)
{
	return pdn_groups_count(groups, pdn_variant_group(replay), PDN_GROUP_EXACT, replay);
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
	pdn_roster_free(&groups->roster);
}
