/*
 * Gathers the games of a team event into matches, which the standings then rank as they do games.
 *
 * A player whose opponent is absent is often entered against BYE, with no team on that side. Such
 * a game is kept as a match against nobody. If the team turns out to have a real match in that
 * round, it is a board of that one; and otherwise the team had a bye.
 */
#include "tournament/standings.h"

#include "base/utf8.h"

enum { HALF_POINTS_FOR_WIN = 4, HALF_POINTS_FOR_DRAW = 2, USUAL_BOARDS_MAX = 1000 };

/* The keys of a map: a round, and its teams in the order of their addresses. */
struct match_key {
	uint64_t round;
	uintptr_t teams[2];
};

static struct match_key key_of(uint32_t round, const struct pdn_standing *a,
			       const struct pdn_standing *b)
{
	const uintptr_t one = (uintptr_t)a;
	const uintptr_t other = (uintptr_t)b;

	return (struct match_key){round, {one < other ? one : other, one < other ? other : one}};
}

bool pdn_lacks_team(const struct pdn_replay *replay, unsigned side)
{
	return pdn_is_unknown(pdn_team_of(replay, side)) &&
	       (!pdn_is_nobody(pdn_player(replay, side)) ||
		pdn_round_number(replay->game) == PDN_NO_ROUND);
}

bool pdn_has_teams(const struct pdn_replay *replay)
{
	const struct pdn_text white = pdn_team_of(replay, PDN_WHITE);
	const struct pdn_text black = pdn_team_of(replay, PDN_BLACK);

	return !pdn_lacks_team(replay, PDN_WHITE) && !pdn_lacks_team(replay, PDN_BLACK) &&
	       !(pdn_is_nobody(white) && pdn_is_nobody(black)) && !pdn_text_alike(white, black);
}

/* The two sides are those of a game or a match. One of their opponents may be missing. */
static void add_boards(struct pdn_team_match *match, const struct pdn_played sides[2],
		       uint64_t boards)
{
	const unsigned known = sides[0].opponent == NULL;
	const unsigned turn = match->sides[known].opponent != sides[known].opponent;

	for (unsigned side = 0; side < 2; side++) {
		struct pdn_played *const own = &match->sides[side ^ turn];

		own->board_half_points += sides[side].board_half_points;
		own->forfeit &= sides[side].forfeit;
	}
	match->boards += boards;
}

bool pdn_add_board(struct pdn_map *matches, const struct pdn_played sides[2])
{
	const struct match_key key = key_of(sides[0].round, sides[0].opponent, sides[1].opponent);
	struct pdn_team_match board = {{sides[0], sides[1]}, 1};

	matches->value_size = sizeof board;

	struct pdn_team_match *const match =
		pdn_map_get_or_add(matches, pdn_bytes_of(&key, sizeof key));

	for (unsigned side = 0; side < 2; side++)
		board.sides[side].board_half_points = sides[side].half_points;
	if (match != NULL && match->boards == 0)
		*match = board;
	else if (match != NULL)
		add_boards(match, board.sides, 1);
	return match != NULL;
}

static void take_lone_boards(struct pdn_map *matches, struct pdn_team_match *match)
{
	for (unsigned side = 0; side < 2; side++) {
		const struct match_key key =
			key_of(match->sides[side].round, match->sides[side].opponent, NULL);
		struct pdn_team_match *const lone =
			pdn_map_find(matches, pdn_bytes_of(&key, sizeof key));

		if (lone == NULL || lone->boards == 0)
			continue;
		add_boards(match, lone->sides, lone->boards);
		lone->boards = 0;
	}
}

void pdn_settle_matches(struct pdn_map *matches)
{
	for (size_t i = 0; i < matches->count; i++) {
		struct pdn_team_match *const match = matches->items[i].value;
		struct pdn_played *const sides = match->sides;

		if (!pdn_is_bye(match) && sides[0].round != PDN_NO_ROUND)
			take_lone_boards(matches, match);
		for (unsigned side = 0; side < 2; side++) {
			struct pdn_played *const own = &sides[side];

			own->won = own->board_half_points > sides[!side].board_half_points;
			own->lost = own->board_half_points < sides[!side].board_half_points ||
				    own->board_half_points == 0;
			own->half_points = own->won    ? HALF_POINTS_FOR_WIN
					   : own->lost ? 0
						       : HALF_POINTS_FOR_DRAW;
		}
	}
}

uint64_t pdn_usual_boards(const struct pdn_map *matches)
{
	size_t counts[USUAL_BOARDS_MAX + 1] = {0};
	uint64_t usual = 0;

	for (size_t i = 0; i < matches->count; i++) {
		const struct pdn_team_match *const match = matches->items[i].value;

		if (!pdn_is_bye(match) && match->boards <= USUAL_BOARDS_MAX)
			counts[match->boards]++;
	}
	for (uint64_t boards = 1; boards <= USUAL_BOARDS_MAX; boards++)
		if (counts[boards] >= counts[usual])
			usual = boards;
	return usual;
}
