/* The table of a tournament. */
#include "cli/report.h"
#include "cmd/stat_report.h"
#include "record/name.h"

#include <inttypes.h>

enum { PLAYERS_COMPARED = 1000, NEAR_SHOWN = 20, MISSPELT_FROM = 6 };

struct player {
	struct pdn_group group;
	uint64_t won;
	uint64_t drawn;
	uint64_t lost;
	uint64_t half_points;
	uint64_t quarter_berger;
};

/* What the first has scored against the second. */
struct meeting {
	struct player *players[2];
	uint64_t half_points;
};

static bool credit(struct pdn_stat *stat, struct player *player, struct player *opponent,
		   uint64_t half_points)
{
	struct player *const pair[] = {player, opponent};
	struct meeting *const meeting =
		pdn_map_get_or_add(&stat->more, (struct pdn_text){(const char *)pair, sizeof pair});

	if (meeting == NULL)
		return false;
	*meeting = (struct meeting){{player, opponent}, meeting->half_points + half_points};
	player->half_points += half_points;
	return true;
}

static bool count_game(struct pdn_stat *stat, const struct pdn_replay *replay)
{
	const enum pdn_result result = pdn_game_result(replay->game);
	const bool drawn = result == PDN_DRAW || result == PDN_PLUS_DRAW;
	const uint64_t for_draw = replay->form != NULL && replay->form->two_point_scale ? 2 : 1;
	struct player *players[2] = {NULL, NULL};

	if (result == PDN_NO_RESULT || result == PDN_OTHER_RESULT ||
	    (pdn_is_unknown(pdn_player(replay, PDN_WHITE)) &&
	     pdn_is_unknown(pdn_player(replay, PDN_BLACK)))) {
		stat->passed_over++;
		return true;
	}
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (!pdn_is_unknown(name) && (players[side] = (struct player *)pdn_find_group(
						      stat, &stat->groups, name, true)) == NULL)
			return false;
	}
	for (unsigned side = 0; side < 2; side++) {
		struct player *const player = players[side];
		const bool won = pdn_winner(replay) == side;

		if (player == NULL)
			continue;
		player->won += won;
		player->drawn += drawn;
		player->lost += !won && !drawn;
		if (!credit(stat, player, players[!side], won ? 2 * for_draw : drawn * for_draw))
			return false;
	}
	return true;
}

static int compare_scores(const struct player *a, const struct player *b)
{
	const int order = pdn_highest_first(a->half_points, b->half_points);

	return order != 0 ? order : pdn_highest_first(a->quarter_berger, b->quarter_berger);
}

static int compare_players(const void *a, const void *b)
{
	const struct pdn_map_item *const items[] = {a, b};
	const int order = compare_scores(items[0]->value, items[1]->value);

	return order != 0 ? order : pdn_text_compare(items[0]->key, items[1]->key);
}

static bool is_near(const struct pdn_map_item *a, const struct pdn_map_item *b)
{
	const struct pdn_group *const one = a->value;
	const struct pdn_group *const other = b->value;

	return pdn_names_compare(one->name, other->name) == PDN_ALIKE ||
	       (a->key.length >= MISSPELT_FROM && !pdn_is_digit(pdn_text_end(a->key)[-1]) &&
		a->key.length + 1 - b->key.length <= 2 && pdn_text_distance(a->key, b->key) == 1);
}

static void warn_of_near_names(const struct pdn_stat *stat)
{
	const struct pdn_map_item *const items = stat->groups.items;
	uint64_t found = 0;

	for (size_t j = 1; j < stat->groups.count && j < PLAYERS_COMPARED; j++)
		for (size_t i = 0; i < j; i++)
			if (is_near(&items[i], &items[j]) && ++found <= NEAR_SHOWN)
				cli_warn(
					&stat->tool,
					"warning: '%.*s' and '%.*s' are counted apart, but may be "
					"one player",
					PDN_SHOW(((const struct pdn_group *)items[i].value)->name),
					PDN_SHOW(((const struct pdn_group *)items[j].value)->name));
	if (found > NEAR_SHOWN)
		cli_warn(&stat->tool, "warning: so are %" PRIu64 " more pairs", found - NEAR_SHOWN);
}

static void print_standings(struct pdn_stat *stat)
{
	static const char *const columns[] = {"rank", "player", "played", "won", "drawn",
					      "lost", "points", "sb",	  NULL};
	struct pdn_table *const table = &stat->table;

	for (size_t i = 0; i < stat->more.count; i++) {
		const struct meeting *const meeting = stat->more.items[i].value;

		if (meeting->players[1] != NULL)
			meeting->players[0]->quarter_berger +=
				meeting->half_points * meeting->players[1]->half_points;
	}
	pdn_order_groups(&stat->groups, compare_players);
	warn_of_near_names(stat);
	if (stat->passed_over > 0)
		cli_warn(&stat->tool,
			 "warning: not counting %" PRIu64
			 " game%s with no players or no standard result",
			 stat->passed_over, cli_plural(stat->passed_over));
	pdn_start_table(stat, columns);
	for (size_t i = 0, rank = 1; i < stat->groups.count; i++) {
		const struct player *const player = stat->groups.items[i].value;

		if (i > 0 && compare_scores(stat->groups.items[i - 1].value, player) != 0)
			rank = i + 1;
		pdn_cell_number(table, rank);
		pdn_cell_text(table, player->group.name);
		pdn_cell_number(table, player->won + player->drawn + player->lost);
		pdn_cell_number(table, player->won);
		pdn_cell_number(table, player->drawn);
		pdn_cell_number(table, player->lost);
		pdn_cell_hundredths(table, 50 * player->half_points);
		pdn_cell_hundredths(table, 25 * player->quarter_berger);
		pdn_row_end(table);
	}
}

const struct pdn_stat_report pdn_stat_standings = {sizeof(struct player), sizeof(struct meeting),
						   count_game, print_standings};
