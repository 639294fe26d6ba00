#include "analysis/tournament_pairings.h"

#include "base/utf8.h"
#include "replay/players.h"

#include <inttypes.h>

enum { NAME_SHOWN = 60 };

/* A player's first game in a round. */
struct seat {
	struct pdn_text opponent;
	const char *file; /* null while the seat is free */
	uint64_t number;
	uint64_t line;
	uint16_t year; /* zero if it is unknown */
};

/* Appends the round, without the board or game of 3.1. False if it names none. */
static bool put_round(struct pdn_buffer *key, struct pdn_text round)
{
	struct pdn_text rest = round;
	const size_t start = key->length;
	uint64_t number;

	if (pdn_is_unknown(round))
		return false;
	if (pdn_text_number(pdn_text_cut(&rest, '.'), UINT32_MAX, &number)) {
		pdn_putf(key, "%" PRIu64, number);
		return number > 0;
	}
	pdn_put_folded(key, round, ' ');
	return key->length > start;
}

/* Null if the round is unknown, or without memory. Games with no event are one in each file. */
static struct seat *find_seat(struct pdn_pairings *pairings, const char *file,
			      const struct pdn_game *game, const struct pdn_person *player)
{
	const struct pdn_text event = pdn_game_value(game, PDN_TAG_EVENT);
	struct pdn_buffer *const key = &pairings->key;

	key->length = 0;
	pdn_put_text(key, player->key);
	pdn_put_char(key, '\0');
	if (!put_round(key, pdn_game_value(game, PDN_TAG_ROUND)))
		return NULL;
	pdn_put_char(key, '\n');
	if (pdn_is_unknown(event))
		pdn_putf(key, "\n%s", file);
	else
		pdn_put_folded(key, event, ' ');
	pairings->seats.value_size = sizeof(struct seat);
	return pdn_map_get_or_add(&pairings->seats, pdn_buffer_text(key));
}

static void take_seat(struct pdn_pairings *pairings, const char *file, struct pdn_replay *replay,
		      unsigned side, const struct pdn_person *person)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_text player = pdn_player(replay, side);
	const struct pdn_text opponent = pdn_player(replay, side ^ 1U);
	struct seat *const seat = find_seat(pairings, file, game, person);
	const uint16_t year = pdn_game_year(game);

	if (seat == NULL)
		return;
	/* An event that is held every year may keep its name. */
	if (seat->file == NULL || (seat->year != 0 && year != 0 && seat->year != year))
		*seat = (struct seat){pdn_arena_copy(&pairings->seats.arena, opponent), file,
				      replay->number, pdn_line_of(game, game->place), year};
	else if (pdn_names_compare(seat->opponent, opponent) != PDN_ALIKE)
		pdn_diagnose(&replay->diagnostics, &pairings->seats.arena, PDN_WARNING,
			     PDN_TWO_OPPONENTS, pdn_player_tag(replay, side)->place,
			     "'%.*s' also meets '%.*s' in this round, in game %" PRIu64
			     " (%s:%" PRIu64 ")",
			     PDN_SHOW(pdn_text_clip(player, NAME_SHOWN)),
			     PDN_SHOW(pdn_text_clip(seat->opponent, NAME_SHOWN)), seat->number,
			     seat->file, seat->line);
}

bool pdn_check_pairing(struct pdn_pairings *pairings, const char *file, struct pdn_replay *replay)
{
	const struct pdn_text white = pdn_player(replay, PDN_WHITE);
	const struct pdn_text black = pdn_player(replay, PDN_BLACK);

	if (!pdn_is_somebody(white) || !pdn_is_somebody(black))
		return true;

	const struct pdn_person *const players[] = {
		pdn_roster_get_or_add(&pairings->roster, white),
		pdn_roster_get_or_add(&pairings->roster, black)};

	if (players[0] == NULL || players[1] == NULL)
		return false;
	if (players[0] == players[1]) {
		pdn_diagnose(&replay->diagnostics, &pairings->seats.arena, PDN_ERROR,
			     PDN_SAME_PLAYER, pdn_player_tag(replay, PDN_BLACK)->place,
			     "'%.*s' plays both sides", PDN_SHOW(pdn_text_clip(white, NAME_SHOWN)));
	} else {
		take_seat(pairings, file, replay, PDN_WHITE, players[PDN_WHITE]);
		take_seat(pairings, file, replay, PDN_BLACK, players[PDN_BLACK]);
	}
	return !pairings->seats.arena.failed && !pairings->key.failed;
}

void pdn_pairings_free(struct pdn_pairings *pairings)
{
	pdn_map_free(&pairings->seats);
	pdn_buffer_free(&pairings->key);
	pdn_roster_free(&pairings->roster);
}
