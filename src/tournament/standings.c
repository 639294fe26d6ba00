/*
 * Ranks the players of a tournament. Each player has a list of games, from which the tie-breaks are
 * worked out at the end; pdn-stat(1) defines them. The players are ranked again after each
 * tie-break, because the direct encounter counts only among players who are level so far, and only
 * if all of them have met. A team is ranked as a player is, with its matches for games.
 */
#include "tournament/standings.h"

#include <stdlib.h>

/* Tie-breaks are in hundredths. */
enum { WHOLE = 100, HALF = 50, QUARTER = 25, RATING_FOR_WIN = 500 };

uint64_t pdn_pairs_met(struct pdn_standings *standings, size_t first, size_t end)
{
	uint64_t pairs = 0;

	for (size_t row = first; row < end; row++)
		pdn_standing_at(standings, row)->met_by = SIZE_MAX;
	for (size_t row = first; row < end; row++) {
		for (const struct pdn_played *game = pdn_standing_at(standings, row)->first;
		     game != NULL; game = game->next) {
			struct pdn_standing *const other = game->opponent;

			if (other != NULL && other->row > row && other->row < end) {
				pairs += other->met_by != row;
				other->met_by = row;
			}
		}
	}
	return pairs;
}

/* The points scored against the players of the same rank. */
static uint64_t direct(const struct pdn_standing *player)
{
	uint64_t sum = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next)
		if (game->opponent != NULL && game->opponent != player &&
		    game->opponent->rank == player->rank)
			sum += game->half_points;
	return HALF * sum;
}

/* Sonneborn-Berger: each score times that opponent's points. */
static uint64_t berger(const struct pdn_standing *player)
{
	uint64_t sum = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next)
		if (game->opponent != NULL)
			sum += game->half_points * game->opponent->half_points;
	return QUARTER * sum;
}

/* The sum of the opponents' points, less none of them, the lowest, or the lowest and highest. */
static uint64_t solkoff(const struct pdn_standing *player, unsigned dropped)
{
	uint64_t sum = 0;
	uint64_t count = 0;
	uint64_t lowest = UINT64_MAX;
	uint64_t highest = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next) {
		if (game->opponent == NULL)
			continue;

		const uint64_t total = game->opponent->half_points;

		sum += total;
		count++;
		lowest = total < lowest ? total : lowest;
		highest = total > highest ? total : highest;
	}
	if (count <= dropped)
		return 0;
	return HALF * (sum - (dropped > 0 ? lowest : 0) - (dropped > 1 ? highest : 0));
}

/* The mean over the rated opponents, each taken as higher after a win and lower after a loss. */
static uint64_t mean_rating(const struct pdn_standing *player, int64_t for_win)
{
	int64_t sum = 0;
	int64_t count = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next) {
		if (game->opponent == NULL || game->opponent->rating == 0)
			continue;
		sum += game->opponent_rating != 0 ? game->opponent_rating : game->opponent->rating;
		sum += for_win * (game->won - game->lost);
		count++;
	}
	return count > 0 && sum > 0 ? WHOLE * (uint64_t)((2 * sum + count) / (2 * count)) : 0;
}

static uint64_t board_points(const struct pdn_standing *team)
{
	uint64_t sum = 0;

	for (const struct pdn_played *match = team->first; match != NULL; match = match->next)
		sum += match->board_half_points;
	return HALF * sum;
}

static uint64_t value_of(const struct pdn_standing *player, enum pdn_tiebreak kind)
{
	switch (kind) {
	case PDN_BY_WINS:
		return WHOLE * player->won;
	case PDN_BY_DIRECT:
		return direct(player);
	case PDN_BY_BERGER:
		return berger(player);
	case PDN_BY_SOLKOFF:
		return solkoff(player, 0);
	case PDN_BY_SOLKOFF_TRUNCATED:
		return solkoff(player, 1);
	case PDN_BY_SOLKOFF_MEDIAN:
		return solkoff(player, 2);
	case PDN_BY_BOARD_POINTS:
		return board_points(player);
	case PDN_BY_RATING:
		return mean_rating(player, 0);
	default:
		return mean_rating(player, RATING_FOR_WIN);
	}
}

/* Sets every player's tie-break at this index. They must be ranked by those before it. */
static void work_out_tiebreak(struct pdn_standings *standings, size_t index)
{
	const enum pdn_tiebreak kind = standings->tiebreaks[index];
	const size_t count = pdn_group_count(&standings->players);

	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && pdn_standing_at(standings, end)->rank == first + 1)
			end++;
		if (kind == PDN_BY_DIRECT &&
		    pdn_pairs_met(standings, first, end) < pdn_pairs_among(end - first))
			continue;
		for (size_t row = first; row < end; row++)
			pdn_standing_at(standings, row)->tiebreak[index] =
				value_of(pdn_standing_at(standings, row), kind);
	}
}

static bool has_entrants(const struct pdn_standings *standings, const struct pdn_replay *replay)
{
	return standings->of_teams ? pdn_has_teams(replay)
				   : !pdn_is_nobody(pdn_player(replay, PDN_WHITE)) ||
					     !pdn_is_nobody(pdn_player(replay, PDN_BLACK));
}

/* Fills in each side's score, and who won. */
static enum pdn_game_counted read_result(const struct pdn_standings *standings,
					 const struct pdn_replay *replay,
					 struct pdn_played sides[2])
{
	const struct pdn_text text = pdn_game_result_text(replay->game);
	const enum pdn_result result = pdn_awarded_result(replay->game);
	const uint32_t draw = replay->form != NULL && replay->form->two_point_scale ? 2 : 1;
	const unsigned first = pdn_first_side(replay->form);
	uint32_t scores[2];
	const bool written = pdn_written_scores(text, scores);
	const bool as_written = standings->as_written;

	if (result == PDN_NO_RESULT)
		return PDN_LEFT_NO_RESULT;
	if (result == PDN_OTHER_RESULT && !(written && as_written))
		return written ? PDN_LEFT_SCORES : PDN_LEFT_OTHER_RESULT;
	if (!has_entrants(standings, replay))
		return standings->of_teams ? PDN_LEFT_NO_TEAMS : PDN_LEFT_NO_PLAYERS;
	if (!(written && as_written)) {
		const uint32_t each = result == PDN_DRAW || result == PDN_PLUS_DRAW ? draw : 0;

		scores[0] = result == PDN_FIRST_WINS ? 2 * draw : each;
		scores[1] = result == PDN_SECOND_WINS ? 2 * draw : each;
	}
	for (unsigned i = 0; i < 2; i++)
		sides[i == 0 ? first : pdn_opponent(first)] =
			(struct pdn_played){.half_points = scores[i],
					    .won = scores[i] > scores[!i],
					    .lost = scores[i] < scores[!i] || scores[i] == 0,
					    .forfeit = pdn_is_forfeit(replay->game)};
	return PDN_COUNTED;
}

bool pdn_standings_can_count(const struct pdn_standings *standings, const struct pdn_replay *replay)
{
	struct pdn_played sides[2];

	return read_result(standings, replay, sides) == PDN_COUNTED;
}

static bool credit(struct pdn_arena *arena, struct pdn_standing *player,
		   const struct pdn_played *model)
{
	struct pdn_played *const played = pdn_arena_alloc(arena, sizeof *played);

	if (played == NULL)
		return false;
	*played = *model;
	*(player->last != NULL ? &player->last->next : &player->first) = played;
	player->last = played;
	player->won += played->won;
	player->drawn += !played->won && !played->lost;
	player->lost += played->lost;
	player->half_points += played->half_points;
	if (played->opponent != NULL && played->opponent->rating == 0)
		played->opponent->rating = played->opponent_rating;
	return true;
}

static void note_side_name(struct pdn_standings *standings, const struct pdn_variant *form,
			   unsigned side)
{
	const struct pdn_text name = pdn_side_name(form, side);

	if (standings->side_name[side].at == NULL)
		standings->side_name[side] = pdn_arena_copy(&standings->arena, name);
	else if (!pdn_text_equal(standings->side_name[side], name))
		standings->side_name[side] = pdn_side_name(NULL, side);
}

enum pdn_game_counted pdn_standings_add(struct pdn_standings *standings,
					const struct pdn_replay *replay, uint64_t number)
{
	const struct pdn_text event = pdn_text_trim(pdn_game_value(replay->game, PDN_TAG_EVENT));
	struct pdn_standing *players[2] = {NULL, NULL};
	struct pdn_played sides[2] = {{0}};
	const enum pdn_game_counted counted = read_result(standings, replay, sides);

	if (counted != PDN_COUNTED)
		return counted;
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name =
			standings->of_teams ? pdn_team_of(replay, side) : pdn_player(replay, side);

		if (pdn_is_nobody(name))
			continue;
		players[side] = (struct pdn_standing *)pdn_groups_get_or_add(
			&standings->players, name,
			standings->of_teams ? PDN_GROUP_FOLDED : PDN_GROUP_PLAYERS,
			sizeof(struct pdn_standing));
		if (players[side] == NULL)
			return PDN_LEFT_NO_MEMORY;
	}
	for (unsigned side = 0; side < 2; side++) {
		struct pdn_played *const played = &sides[side];

		note_side_name(standings, replay->form, side);
		played->opponent = players[!side];
		played->opponent_rating = pdn_rating_of(replay, !side);
		played->game = number;
		played->round = pdn_round_number(replay->game);
		played->side = (uint8_t)side;
		if (!standings->of_teams && players[side] != NULL &&
		    !credit(&standings->arena, players[side], played))
			return PDN_LEFT_NO_MEMORY;
	}
	if (standings->of_teams && !pdn_add_board(&standings->matches, sides))
		return PDN_LEFT_NO_MEMORY;
	if (!pdn_is_unknown(event) &&
	    !pdn_groups_count(&standings->events, event, PDN_GROUP_FOLDED, replay))
		return PDN_LEFT_NO_MEMORY;
	return players[0] == players[1] ? PDN_COUNTED_FOR_BOTH : PDN_COUNTED;
}

static int compare_scores(const struct pdn_standing *a, const struct pdn_standing *b)
{
	int order = pdn_highest_first(a->half_points, b->half_points);

	for (size_t i = 0; order == 0 && i < PDN_TIEBREAKS; i++)
		order = pdn_highest_first(a->tiebreak[i], b->tiebreak[i]);
	return order;
}

static int compare_players(const void *a, const void *b)
{
	const struct pdn_map_item *const items[] = {a, b};
	const int order = compare_scores(items[0]->value, items[1]->value);

	return order != 0 ? order : pdn_text_compare(items[0]->key, items[1]->key);
}

/* By the tie-breaks that have been worked out so far; the others are still zero. */
static void rank_players(struct pdn_map *players)
{
	if (players->count > 1)
		qsort(players->items, players->count, sizeof *players->items, compare_players);
	for (size_t i = 0, rank = 1; i < players->count; i++) {
		struct pdn_standing *const player = players->items[i].value;

		if (i > 0 && compare_scores(players->items[i - 1].value, player) != 0)
			rank = i + 1;
		player->row = i;
		player->rank = rank;
	}
}

static void credit_matches(struct pdn_standings *standings)
{
	pdn_settle_matches(&standings->matches);
	for (size_t i = 0; i < standings->matches.count; i++) {
		const struct pdn_team_match *const match = standings->matches.items[i].value;

		for (unsigned side = 0; side < 2 && match->boards > 0; side++)
			if (match->sides[!side].opponent != NULL)
				credit(&standings->arena, match->sides[!side].opponent,
				       &match->sides[side]);
	}
}

void pdn_standings_finish(struct pdn_standings *standings)
{
	credit_matches(standings);
	rank_players(&standings->players.map);
	for (size_t i = 0; i < standings->tiebreak_count; i++) {
		work_out_tiebreak(standings, i);
		rank_players(&standings->players.map);
	}
}

void pdn_standings_free(struct pdn_standings *standings)
{
	pdn_groups_free(&standings->players);
	pdn_groups_free(&standings->events);
	pdn_map_free(&standings->matches);
	pdn_arena_free(&standings->arena);
}
