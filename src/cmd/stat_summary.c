/* The default report, and the one that groups by a tag. */
#include "cmd/stat_report.h"
#include "record/date.h"
#include "write/json.h"

enum { PLAYERS_SHOWN = 10 };

static bool count_in(struct pdn_stat *stat, struct pdn_map *map, struct pdn_text name,
		     bool is_person, const struct pdn_replay *replay)
{
	struct pdn_group *const group = pdn_find_group(stat, map, name, is_person);

	if (group != NULL)
		pdn_count_scores(&group->scores, replay);
	return group != NULL;
}

static struct pdn_text variant_name(const struct pdn_replay *replay)
{
	return pdn_text_of(replay->variant != NULL ? replay->variant->name : "unknown");
}

static bool count_game(struct pdn_stat *stat, const struct pdn_replay *replay)
{
	struct pdn_date date;

	pdn_count_scores(&stat->all, replay);
	stat->invalid += !pdn_is_valid(replay);
	if (pdn_date_known(pdn_game_value(replay->game, PDN_TAG_DATE), &date)) {
		const uint32_t day = date.year * 10000U + date.month * 100U + date.day;

		if (stat->dates[0] == 0 || day < stat->dates[0])
			stat->dates[0] = day;
		if (day > stat->dates[1])
			stat->dates[1] = day;
	}
	for (unsigned side = 0; side < 2; side++)
		if (!pdn_is_unknown(pdn_player(replay, side)) &&
		    !count_in(stat, &stat->groups, pdn_player(replay, side), true, replay))
			return false;
	return count_in(stat, &stat->more, variant_name(replay), false, replay);
}

static void put_total(struct pdn_table *table, const char *name, uint64_t count)
{
	if (table->format == PDN_JSON) {
		pdn_put_json_number(table->out, name, count);
		return;
	}
	pdn_cell_string(table, name);
	pdn_cell_number(table, count);
	pdn_cell_string(table, NULL);
	pdn_row_end(table);
}

static void put_day(struct pdn_stat *stat, const char *name, uint32_t day)
{
	struct pdn_table *const table = &stat->table;

	stat->key.length = 0;
	pdn_put_date(&stat->key,
		     (struct pdn_date){(uint16_t)(day / 10000), (uint8_t)(day / 100 % 100),
				       (uint8_t)(day % 100)});
	if (table->format == PDN_JSON) {
		pdn_put_json_string(table->out, name,
				    day != 0 ? pdn_buffer_string(&stat->key) : NULL);
	} else if (day != 0) {
		pdn_cell_string(table, name);
		pdn_cell_string(table, NULL);
		pdn_cell_text(table, pdn_buffer_text(&stat->key));
		pdn_row_end(table);
	}
}

static void put_commonest(struct pdn_table *table, const char *kind, struct pdn_map *map,
			  size_t most)
{
	const bool json = table->format == PDN_JSON;

	pdn_order_groups(map, pdn_commonest_first);
	if (json)
		pdn_putf(table->out, ",\"%ss\":[", kind);
	for (size_t i = 0; i < map->count && i < most; i++) {
		const struct pdn_group *const group = map->items[i].value;

		if (json) {
			pdn_put_string(table->out, i > 0 ? ",{" : "{");
			pdn_put_json_member(table->out, "name", group->name);
			pdn_put_json_number(table->out, "games", group->scores.games);
			pdn_put_char(table->out, '}');
		} else {
			pdn_cell_string(table, kind);
			pdn_cell_number(table, group->scores.games);
			pdn_cell_text(table, group->name);
			pdn_row_end(table);
		}
	}
	if (json)
		pdn_put_char(table->out, ']');
}

static void print_summary(struct pdn_stat *stat)
{
	static const char *const columns[] = {"measure", "count", "value", NULL};
	struct pdn_table *const table = &stat->table;
	const struct pdn_scores *const all = &stat->all;

	stat->no_header |= table->format == PDN_TEXT;
	pdn_start_table(stat, columns);
	pdn_put_string(table->out, table->format == PDN_JSON ? "{" : "");
	put_total(table, "games", all->games);
	put_total(table, "invalid", stat->invalid);
	put_total(table, "plies", all->plies);
	put_commonest(table, "variant", &stat->more, SIZE_MAX);
	put_total(table, "white_wins", all->wins[PDN_WHITE]);
	put_total(table, "draws", all->draws);
	put_total(table, "black_wins", all->wins[PDN_BLACK]);
	put_total(table, "other_results", all->games - all->wins[0] - all->wins[1] - all->draws);
	put_day(stat, "first_date", stat->dates[0]);
	put_day(stat, "last_date", stat->dates[1]);
	put_commonest(table, "player", &stat->groups, PLAYERS_SHOWN);
	pdn_put_string(table->out, table->format == PDN_JSON ? "}\n" : "");
}

const struct pdn_stat_report pdn_stat_summary = {sizeof(struct pdn_group), sizeof(struct pdn_group),
						 count_game, print_summary};

static bool count_by_tag(struct pdn_stat *stat, const struct pdn_replay *replay)
{
	char bytes[512];
	struct pdn_buffer day = {.data = bytes, .capacity = sizeof bytes};
	struct pdn_date date;
	struct pdn_text value;

	pdn_look_up(replay, &stat->tag, &value);
	if (stat->tag.tag_id == PDN_TAG_VARIANT) {
		value = variant_name(replay);
	} else if (stat->tag.tag_id == PDN_TAG_DATE &&
		   pdn_date_read(value, &date) == PDN_DATE_EXACT && date.year != 0) {
		pdn_put_date(&day, date);
		value = pdn_buffer_text(&day);
	} else if (pdn_is_unknown(value) &&
		   (stat->tag.tag_id != PDN_TAG_RESULT || value.length == 0)) {
		value = pdn_text_of("?");
	}
	return count_in(stat, &stat->groups, value, pdn_names_player(stat->tag.tag_id), replay);
}

static void print_groups(struct pdn_stat *stat)
{
	static const char *const columns[] = {"value",	    "games", "white_wins", "draws",
					      "black_wins", "plies", NULL};

	pdn_start_table(stat, columns);
	pdn_order_groups(&stat->groups, pdn_commonest_first);
	for (size_t i = 0; i < stat->groups.count; i++) {
		const struct pdn_group *const group = stat->groups.items[i].value;

		pdn_cell_text(&stat->table, group->name);
		pdn_cell_scores(&stat->table, &group->scores);
		pdn_cell_number(&stat->table, group->scores.plies);
		pdn_row_end(&stat->table);
	}
}

const struct pdn_stat_report pdn_stat_groups = {sizeof(struct pdn_group), 0, count_by_tag,
						print_groups};
