#include "analysis/tournament_pairings.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "record/date.h"
#include "record/name.h"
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

bool pdn_is_somebody(struct pdn_text name)
{
	static const char *const nobody[] = {"bye", "NN", "N.N.", "anonymous", "unknown"};

	for (size_t i = 0; i < PDN_COUNT(nobody); i++)
		if (pdn_text_is_like(name, nobody[i]))
			return false;
	return !pdn_is_unknown(name);
}

/* The same whatever the name's case, accents, punctuation and order of words. */
static uint64_t player_key(struct pdn_buffer *scratch, struct pdn_text name)
{
	uint64_t key = 0;

	scratch->length = 0;
	pdn_put_folded(scratch, name, ' ');
	for (struct pdn_text rest = scratch->length > 0 ? pdn_buffer_text(scratch) : name;
	     rest.length > 0;)
		key += pdn_hash_text(0, pdn_text_word(&rest));
	return key;
}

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
			      const struct pdn_game *game, uint64_t player)
{
	const struct pdn_text event = pdn_game_value(game, PDN_TAG_EVENT);
	struct pdn_buffer *const key = &pairings->key;

	key->length = 0;
	pdn_put_text(key, (struct pdn_text){(const char *)&player, sizeof player});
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
		      unsigned side)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_text player = pdn_player(replay, side);
	const struct pdn_text opponent = pdn_player(replay, side ^ 1U);
	struct seat *const seat =
		find_seat(pairings, file, game, player_key(&pairings->name, player));
	struct pdn_date date;

	if (seat == NULL)
		return;
	if (!pdn_date_known(pdn_game_value(game, PDN_TAG_DATE), &date))
		date.year = 0;
	/* An event that is held every year may keep its name. */
	if (seat->file == NULL || (seat->year != 0 && date.year != 0 && seat->year != date.year))
		*seat = (struct seat){pdn_arena_copy(&pairings->seats.arena, opponent), file,
				      replay->number, pdn_line_of(game, game->place), date.year};
	else if (!pdn_text_equal(seat->opponent, opponent) &&
		 pdn_names_compare(seat->opponent, opponent) != PDN_ALIKE)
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
	if (player_key(&pairings->name, white) == player_key(&pairings->name, black)) {
		pdn_diagnose(&replay->diagnostics, &pairings->seats.arena, PDN_ERROR,
			     PDN_SAME_PLAYER, pdn_player_tag(replay, PDN_BLACK)->place,
			     "'%.*s' plays both sides", PDN_SHOW(pdn_text_clip(white, NAME_SHOWN)));
	} else {
		take_seat(pairings, file, replay, PDN_WHITE);
		take_seat(pairings, file, replay, PDN_BLACK);
	}
	return !pairings->seats.arena.failed && !pairings->key.failed && !pairings->name.failed;
}

void pdn_pairings_free(struct pdn_pairings *pairings)
{
	pdn_map_free(&pairings->seats);
	pdn_buffer_free(&pairings->key);
	pdn_buffer_free(&pairings->name);
}
