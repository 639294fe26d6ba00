#include "analysis/standings.h"

#include "analysis/tiebreak.h"

#include <stdlib.h>

enum { MISSPELT_FROM = 6, RATING_MAX = 99999, ROUND_DIGITS_MAX = 9 };

static uint32_t round_of(const struct pdn_game *game)
{
	const struct pdn_text text = pdn_game_value(game, PDN_TAG_ROUND);
	uint32_t round = 0;
	unsigned digits = 0;

	for (size_t i = 0; i < text.length && digits <= ROUND_DIGITS_MAX; i++) {
		if (pdn_is_digit(text.at[i])) {
			round = 10 * round + (uint32_t)(text.at[i] - '0');
			digits++;
		} else if (digits > 0) {
			break;
		}
	}
	return digits > 0 && digits <= ROUND_DIGITS_MAX ? round : PDN_NO_ROUND;
}

/* A question mark behind a rating says that it is provisional. */
static uint32_t rating_of(const struct pdn_replay *replay, unsigned side)
{
	static const char *const tags[][2] = {[PDN_WHITE] = {"WhiteRating", "WhiteElo"},
					      [PDN_BLACK] = {"BlackRating", "BlackElo"}};

	for (size_t i = 0; i < 2; i++) {
		const struct pdn_tag_query query = pdn_query_of(pdn_text_of(tags[side][i]));
		struct pdn_text value;
		uint64_t rating;

		if (pdn_look_up(replay, &query, &value) &&
		    pdn_text_number(pdn_text_cut(&value, '?'), RATING_MAX, &rating) && rating > 0)
			return (uint32_t)rating;
	}
	return pdn_rating_in_name(pdn_player(replay, side));
}

/* Fills in each side's score, and who won. */
static enum pdn_counted read_result(const struct pdn_replay *replay, bool as_written,
				    struct pdn_played sides[2])
{
	const struct pdn_text text = pdn_game_result_text(replay->game);
	const enum pdn_result forfeit = pdn_forfeit_result(text);
	const enum pdn_result result =
		forfeit != PDN_OTHER_RESULT ? forfeit : pdn_game_result(replay->game);
	const uint32_t draw = replay->form != NULL && replay->form->two_point_scale ? 2 : 1;
	const unsigned first = replay->form != NULL ? replay->form->first : PDN_WHITE;
	uint32_t scores[2];
	const bool written = pdn_written_scores(text, scores);

	if (result == PDN_NO_RESULT)
		return PDN_LEFT_NO_RESULT;
	if (result == PDN_OTHER_RESULT && !(written && as_written))
		return written ? PDN_LEFT_SCORES : PDN_LEFT_OTHER_RESULT;
	if (pdn_is_nobody(pdn_player(replay, PDN_WHITE)) &&
	    pdn_is_nobody(pdn_player(replay, PDN_BLACK)))
		return PDN_LEFT_NO_PLAYERS;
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
					    .forfeit = forfeit != PDN_OTHER_RESULT};
	return PDN_COUNTED;
}

bool pdn_standings_can_count(const struct pdn_standings *standings, const struct pdn_replay *replay)
{
	struct pdn_played sides[2];

	return read_result(replay, standings->as_written, sides) == PDN_COUNTED;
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

enum pdn_counted pdn_standings_add(struct pdn_standings *standings, const struct pdn_replay *replay,
				   uint64_t number)
{
	const struct pdn_text event = pdn_text_trim(pdn_game_value(replay->game, PDN_TAG_EVENT));
	struct pdn_standing *players[2] = {NULL, NULL};
	struct pdn_played sides[2] = {{0}};
	const enum pdn_counted counted = read_result(replay, standings->as_written, sides);

	if (counted != PDN_COUNTED)
		return counted;
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (pdn_is_nobody(name))
			continue;
		players[side] = (struct pdn_standing *)pdn_groups_get_or_add(
			&standings->players, name, PDN_GROUP_PLAYERS, sizeof(struct pdn_standing));
		if (players[side] == NULL)
			return PDN_LEFT_NO_MEMORY;
	}
	for (unsigned side = 0; side < 2; side++) {
		struct pdn_played *const played = &sides[side];

		played->opponent = players[!side];
		played->opponent_rating = rating_of(replay, !side);
		played->game = number;
		played->round = round_of(replay->game);
		played->side = (uint8_t)side;
		if (players[side] != NULL && !credit(&standings->arena, players[side], played))
			return PDN_LEFT_NO_MEMORY;
	}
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

void pdn_standings_finish(struct pdn_standings *standings)
{
	rank_players(&standings->players.map);
	for (size_t i = 0; i < standings->tiebreak_count; i++) {
		pdn_work_out_tiebreak(standings, i);
		rank_players(&standings->players.map);
	}
}

void pdn_standings_free(struct pdn_standings *standings)
{
	pdn_groups_free(&standings->players);
	pdn_groups_free(&standings->events);
	pdn_arena_free(&standings->arena);
}

/* Long and one letter apart, which "Player 1" and "Player 2" are not. Each is a player's key. */
static bool are_a_letter_apart(struct pdn_text one, struct pdn_text other)
{
	const struct pdn_text a = pdn_text_cut(&one, '\0');
	const struct pdn_text b = pdn_text_cut(&other, '\0');

	return a.length >= MISSPELT_FROM && !pdn_is_digit(pdn_text_end(a)[-1]) &&
	       a.length + 1 - b.length <= 2 && pdn_text_distance(a, b) == 1;
}

size_t pdn_find_near_names(struct pdn_standings *standings, struct pdn_near_names *pairs,
			   size_t room)
{
	const struct pdn_groups *const players = &standings->players;
	struct pdn_name_words names[PDN_PLAYERS_COMPARED];
	size_t found = 0;

	for (size_t j = 0; j < pdn_group_count(players) && j < PDN_PLAYERS_COMPARED; j++) {
		names[j] = pdn_name_words_of(pdn_group_at(players, j)->name, &standings->arena);
		for (size_t i = 0; i < j; i++) {
			if (!pdn_words_alike(&names[i], &names[j]) &&
			    (names[i].generation != names[j].generation ||
			     !are_a_letter_apart(players->map.items[i].key,
						 players->map.items[j].key)))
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
