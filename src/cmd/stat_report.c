#include "cmd/stat_report.h"

#include "base/utf8.h"

#include <stdlib.h>

enum { NAME_KEPT = 200 };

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

void pdn_cell_scores(struct pdn_table *table, const struct pdn_scores *scores)
{
	pdn_cell_number(table, scores->games);
	pdn_cell_number(table, scores->wins[PDN_WHITE]);
	pdn_cell_number(table, scores->draws);
	pdn_cell_number(table, scores->wins[PDN_BLACK]);
}

struct pdn_group *pdn_find_group(struct pdn_stat *stat, struct pdn_map *map, struct pdn_text name,
				 bool is_person)
{
	name = pdn_text_clip(name, NAME_KEPT);
	stat->key.length = 0;
	if (is_person)
		pdn_put_folded(&stat->key, name, '\0');
	if (stat->key.length == 0)
		pdn_put_text(&stat->key, name);

	struct pdn_group *const group = pdn_map_get_or_add(map, pdn_buffer_text(&stat->key));

	if (group != NULL && group->name.at == NULL)
		group->name = pdn_arena_copy(&map->arena, name);
	return stat->key.failed || map->arena.failed ? NULL : group;
}

void pdn_order_groups(struct pdn_map *map, int (*compare)(const void *, const void *))
{
	if (map->count > 1)
		qsort(map->items, map->count, sizeof *map->items, compare);
}

int pdn_commonest_first(const void *a, const void *b)
{
	const struct pdn_map_item *const items[] = {a, b};
	const struct pdn_group *const one = items[0]->value;
	const struct pdn_group *const other = items[1]->value;
	const int order = pdn_highest_first(one->scores.games, other->scores.games);

	return order != 0 ? order : pdn_text_compare(items[0]->key, items[1]->key);
}

void pdn_start_table(struct pdn_stat *stat, const char *const *columns)
{
	stat->table.columns = columns;
	if (!stat->no_header)
		pdn_table_header(&stat->table);
}
