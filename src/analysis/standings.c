#include "analysis/standings.h"

#include "record/name.h"

#include <stdlib.h>

enum { PLAYERS_COMPARED = 1000, MISSPELT_FROM = 6 };

/* What the first has scored against the second. */
struct meeting {
	struct pdn_standing *players[2];
	uint64_t half_points;
};

static bool credit(struct pdn_standings *standings, struct pdn_standing *player,
		   struct pdn_standing *opponent, uint64_t half_points)
{
	struct pdn_standing *const pair[] = {player, opponent};

	standings->meetings.value_size = sizeof(struct meeting);

	struct meeting *const meeting = pdn_map_get_or_add(
		&standings->meetings, (struct pdn_text){(const char *)pair, sizeof pair});

	if (meeting == NULL)
		return false;
	*meeting = (struct meeting){{player, opponent}, meeting->half_points + half_points};
	player->half_points += half_points;
	return true;
}

bool pdn_standings_add(struct pdn_standings *standings, const struct pdn_replay *replay)
{
	const enum pdn_result result = pdn_game_result(replay->game);
	const bool drawn = result == PDN_DRAW || result == PDN_PLUS_DRAW;
	const uint64_t for_draw = replay->form != NULL && replay->form->two_point_scale ? 2 : 1;
	struct pdn_standing *players[2] = {NULL, NULL};

	if (result == PDN_NO_RESULT || result == PDN_OTHER_RESULT ||
	    (pdn_is_unknown(pdn_player(replay, PDN_WHITE)) &&
	     pdn_is_unknown(pdn_player(replay, PDN_BLACK)))) {
		standings->left_out++;
		return true;
	}
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (pdn_is_unknown(name))
			continue;
		players[side] = (struct pdn_standing *)pdn_groups_get_or_add(
			&standings->players, name, true, sizeof(struct pdn_standing));
		if (players[side] == NULL)
			return false;
	}
	for (unsigned side = 0; side < 2; side++) {
		struct pdn_standing *const player = players[side];
		const bool won = pdn_winner(replay) == side;

		if (player == NULL)
			continue;
		player->won += won;
		player->drawn += drawn;
		player->lost += !won && !drawn;
		if (!credit(standings, player, players[!side],
			    won ? 2 * for_draw : drawn * for_draw))
			return false;
	}
	return true;
}

static int compare_scores(const struct pdn_standing *a, const struct pdn_standing *b)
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

void pdn_standings_finish(struct pdn_standings *standings)
{
	struct pdn_map *const players = &standings->players.map;

	for (size_t i = 0; i < standings->meetings.count; i++) {
		const struct meeting *const meeting = standings->meetings.items[i].value;

		if (meeting->players[1] != NULL)
			meeting->players[0]->quarter_berger +=
				meeting->half_points * meeting->players[1]->half_points;
	}
	if (players->count > 1)
		qsort(players->items, players->count, sizeof *players->items, compare_players);
	for (size_t i = 0, rank = 1; i < players->count; i++) {
		struct pdn_standing *const player = players->items[i].value;

		if (i > 0 && compare_scores(players->items[i - 1].value, player) != 0)
			rank = i + 1;
		player->rank = rank;
	}
}

void pdn_standings_free(struct pdn_standings *standings)
{
	pdn_groups_free(&standings->players);
	pdn_map_free(&standings->meetings);
}

/* Alike as names go, or long and one letter apart; "Player 1" and "Player 2" are not. */
static bool is_near(const struct pdn_map_item *a, const struct pdn_map_item *b)
{
	const struct pdn_group *const one = a->value;
	const struct pdn_group *const other = b->value;

	return pdn_names_compare(one->name, other->name) == PDN_ALIKE ||
	       (a->key.length >= MISSPELT_FROM && !pdn_is_digit(pdn_text_end(a->key)[-1]) &&
		a->key.length + 1 - b->key.length <= 2 && pdn_text_distance(a->key, b->key) == 1);
}

size_t pdn_find_near_names(const struct pdn_standings *standings, struct pdn_near_names *pairs,
			   size_t room)
{
	const struct pdn_groups *const players = &standings->players;
	size_t found = 0;

	for (size_t j = 1; j < pdn_group_count(players) && j < PLAYERS_COMPARED; j++) {
		for (size_t i = 0; i < j; i++) {
			if (!is_near(&players->map.items[i], &players->map.items[j]))
				continue;
			if (found < room)
				pairs[found] =
					(struct pdn_near_names){{pdn_group_at(players, i)->name,
								 pdn_group_at(players, j)->name}};
			found++;
		}
	}
	return found;
}
