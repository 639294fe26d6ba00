/*
 * Compares each game of a tournament with those before it, for two kinds of mistake.
 *
 * A player must have only one opponent in a round. Each player takes a seat, under the event and
 * the round, and a game that finds the seat taken against somebody else gets a warning.
 *
 * A game must be entered only once. The test is that of pdn-sort -u: the same fingerprint, and a
 * header that matches (copies/list.c). But the games stay in memory and are not sorted, so that
 * each finding can be reported with its game. Two near misses get a warning, since one of the
 * records is likely to be wrong: the same players and moves under another round or date, and the
 * same pairing with another record.
 */
#include "tournament/check.h"

#include "base/utf8.h"
#include "copies/compare.h"
#include "query/sort_key.h"
#include "replay/players.h"

#include <inttypes.h>

enum { NAME_SHOWN = 60, VALUE_SHOWN = 40, REPEATED_PLIES = 20 };

/* A player's first game in a round. */
struct seat {
	struct pdn_text opponent;
	struct pdn_game_location game; /* its file is null while the seat is free */
	uint16_t year;		       /* zero if it is unknown */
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

/* Null if the round is unknown, or without memory. Without an Event, the file is the event. */
static struct seat *find_seat(struct pdn_seen_games *list, const char *file,
			      const struct pdn_game *game, const struct pdn_person *player)
{
	const struct pdn_text event = pdn_game_value(game, PDN_TAG_EVENT);
	struct pdn_buffer *const key = &list->key;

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
	list->seats.value_size = sizeof(struct seat);
	return pdn_map_get_or_add(&list->seats, pdn_buffer_text(key));
}

static void take_seat(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay,
		      unsigned side, const struct pdn_person *person)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_text player = pdn_player(replay, side);
	const struct pdn_text opponent = pdn_player(replay, side ^ 1U);
	struct seat *const seat = find_seat(list, file, game, person);
	const uint16_t year = pdn_game_year(game);

	if (seat == NULL)
		return;
	/* An event that is held every year may keep its name. */
	if (seat->game.file == NULL || (seat->year != 0 && year != 0 && seat->year != year))
		*seat = (struct seat){pdn_arena_copy(&list->seats.arena, opponent),
				      pdn_location_of(file, replay), year};
	else if (!pdn_names_alike(seat->opponent, opponent))
		pdn_diagnose(&replay->diagnostics, &list->seats.arena, PDN_WARNING,
			     PDN_TWO_OPPONENTS, pdn_player_tag(replay, side)->place,
			     "'%.*s' also meets '%.*s' in this round, in game %" PRIu64
			     " (%s:%" PRIu64 ")",
			     PDN_SHOW(pdn_text_clip(player, NAME_SHOWN)),
			     PDN_SHOW(pdn_text_clip(seat->opponent, NAME_SHOWN)), seat->game.number,
			     seat->game.file, seat->game.line);
}

bool pdn_check_pairing(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay)
{
	const struct pdn_text white = pdn_player(replay, PDN_WHITE);
	const struct pdn_text black = pdn_player(replay, PDN_BLACK);

	if (!pdn_is_somebody(white) || !pdn_is_somebody(black))
		return true;

	const struct pdn_person *const players[] = {pdn_roster_get_or_add(&list->roster, white),
						    pdn_roster_get_or_add(&list->roster, black)};

	if (players[0] == NULL || players[1] == NULL)
		return false;
	if (players[0] == players[1]) {
		pdn_diagnose(&replay->diagnostics, &list->seats.arena, PDN_ERROR, PDN_SAME_PLAYER,
			     pdn_player_tag(replay, PDN_BLACK)->place, "'%.*s' plays both sides",
			     PDN_SHOW(pdn_text_clip(white, NAME_SHOWN)));
	} else {
		take_seat(list, file, replay, PDN_WHITE, players[PDN_WHITE]);
		take_seat(list, file, replay, PDN_BLACK, players[PDN_BLACK]);
	}
	return !list->seats.arena.failed && !list->key.failed;
}

struct entry {
	struct pdn_header_entry listed;
	const struct pdn_header_list *moves; /* the list that it is in */
	struct pdn_game_location game;
};

/*
 * The place for the first game of these players in this round, event and day. Null if a player or
 * the round is unknown, or without memory.
 */
static const struct entry **find_pairing(struct pdn_seen_games *list,
					 const struct pdn_game_header *header)
{
	const struct pdn_text *const value = header->value;
	struct pdn_buffer *const key = &list->key;

	if (pdn_is_unknown(value[PDN_TAG_WHITE]) || pdn_is_unknown(value[PDN_TAG_BLACK]) ||
	    pdn_is_unknown(value[PDN_TAG_ROUND]))
		return NULL;
	key->length = 0;
	for (enum pdn_tag_id side = PDN_TAG_WHITE; side <= PDN_TAG_BLACK; side++) {
		const struct pdn_person *const player =
			pdn_roster_get_or_add(&list->roster, value[side]);

		pdn_put(key, &player, sizeof(const struct pdn_person *));
		key->failed |= player == NULL;
	}
	pdn_put_natural_key(key, value[PDN_TAG_ROUND]);
	pdn_put_natural_key(key, value[PDN_TAG_EVENT]);
	if (!pdn_is_unknown(value[PDN_TAG_DATE]))
		pdn_put_date_key(key, value[PDN_TAG_DATE], header->date_order);
	list->by_pairing.value_size = sizeof(const struct entry *);
	return pdn_map_get_or_add(&list->by_pairing, pdn_buffer_text(key));
}

/* The header with its players, and no other tag but the one given. */
static struct pdn_game_header players_and(const struct pdn_game_header *header,
					  enum pdn_tag_id kept)
{
	struct pdn_game_header part = *header;

	part.result = PDN_NO_RESULT;
	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_WHITE; tag_id++)
		if (tag_id != kept)
			part.value[tag_id] = pdn_text_of("");
	return part;
}

/* Warns if the tag sets apart two games that have the same players and moves. */
static bool warn_if_apart(struct pdn_seen_games *list, const struct pdn_replay *replay,
			  struct pdn_diagnostics *findings, const struct entry *earlier,
			  enum pdn_tag_id tag_id)
{
	const struct pdn_game_header whole = pdn_header_of(replay);
	const struct pdn_game_header here = players_and(&whole, tag_id);
	const struct pdn_game_header there = players_and(&earlier->listed.header, tag_id);

	if (pdn_same_header(&here, &there))
		return false;
	pdn_diagnose(
		findings, &list->index.arena, PDN_WARNING, PDN_REPEATED_GAME, replay->game->place,
		"game %" PRIu64 " (%s:%" PRIu64
		") has the same players and moves, but its %s is '%.*s' and not '%.*s'",
		earlier->game.number, earlier->game.file, earlier->game.line, pdn_tag_name(tag_id),
		PDN_SHOW(pdn_text_clip(there.value[tag_id], VALUE_SHOWN)),
		PDN_SHOW(pdn_text_clip(here.value[tag_id], VALUE_SHOWN)));
	return true;
}

static bool names_two_players(const struct pdn_game_header *header)
{
	return pdn_is_somebody(header->value[PDN_TAG_WHITE]) &&
	       pdn_is_somebody(header->value[PDN_TAG_BLACK]);
}

/* For a game that is no copy: seeks it again among the same moves, by its players alone. */
static void check_repeat(struct pdn_seen_games *list, const struct pdn_header_list *moves,
			 const struct pdn_game_header *header, const struct pdn_replay *replay,
			 struct pdn_diagnostics *findings)
{
	if (moves->count == 0 || header->plies < REPEATED_PLIES || !names_two_players(header))
		return;

	const struct pdn_game_header players = players_and(header, PDN_TAG_OTHER);
	const struct entry *const earlier =
		pdn_header_list_find(moves, &list->index, &players, &list->doubts);

	if (earlier != NULL && names_two_players(&earlier->listed.header) &&
	    !warn_if_apart(list, replay, findings, earlier, PDN_TAG_ROUND))
		warn_if_apart(list, replay, findings, earlier, PDN_TAG_DATE);
}

static const char other_moves[] = "the moves differ, but the players, round and date are those of";
static const char other_tags[] = "the tags differ, but the players, round and date are those of";

static void report_earlier(struct pdn_seen_games *list, const struct pdn_replay *replay,
			   struct pdn_diagnostics *findings, enum pdn_severity severity,
			   const char *words, const struct entry *earlier)
{
	pdn_diagnose(findings, &list->index.arena, severity, PDN_DUPLICATE_GAME,
		     replay->game->place, "%s game %" PRIu64 " (%s:%" PRIu64 ")", words,
		     earlier->game.number, earlier->game.file, earlier->game.line);
}

/* The results of a match are often listed with no moves and no rounds, and many are the same. */
static bool is_sure_copy(const struct pdn_game_header *a, const struct pdn_game_header *b)
{
	return a->plies > 0 || (!pdn_is_unknown(a->value[PDN_TAG_ROUND]) &&
				!pdn_is_unknown(b->value[PDN_TAG_ROUND]) &&
				pdn_names_same(a->value[PDN_TAG_WHITE], b->value[PDN_TAG_WHITE]) &&
				pdn_names_same(a->value[PDN_TAG_BLACK], b->value[PDN_TAG_BLACK]));
}

enum pdn_seen pdn_add_seen_game(struct pdn_seen_games *list, const char *file,
				const struct pdn_replay *replay, struct pdn_diagnostics *findings)
{
	if (replay->game->partial)
		return PDN_SEEN_NEW;
	list->by_moves.value_size = sizeof(struct pdn_header_list);

	const struct pdn_fingerprint fingerprint = pdn_fingerprint_of(replay);
	struct pdn_header_list *const moves =
		pdn_map_get_or_add(&list->by_moves, pdn_bytes_of(&fingerprint, sizeof fingerprint));

	if (moves == NULL)
		return PDN_SEEN_NO_MEMORY;

	const struct pdn_game_header header = pdn_header_of(replay);
	const struct entry **const pairing = find_pairing(list, &header);
	struct entry *entry = pdn_header_list_find(moves, &list->index, &header, &list->doubts);
	enum pdn_seen seen = PDN_SEEN_NEW;

	if (entry != NULL) {
		seen = is_sure_copy(&header, &entry->listed.header) ? PDN_SEEN_COPY : PDN_SEEN_TAGS;
		report_earlier(list, replay, findings, PDN_ERROR,
			       "the players and the moves are those of", entry);
	} else {
		if (pairing != NULL && *pairing != NULL)
			report_earlier(list, replay, findings, PDN_WARNING,
				       (*pairing)->moves != moves ? other_moves : other_tags,
				       *pairing);
		check_repeat(list, moves, &header, replay, findings);
	}
	if (seen != PDN_SEEN_COPY) {
		entry = pdn_header_list_add(moves, &list->index, &header, sizeof *entry);
		if (entry == NULL)
			return PDN_SEEN_NO_MEMORY;
		entry->moves = moves;
		entry->game = pdn_location_of(file, replay);
	}
	if (pairing != NULL && *pairing == NULL)
		*pairing = entry;
	if (list->index.arena.failed || list->by_pairing.arena.failed || list->key.failed)
		return PDN_SEEN_NO_MEMORY;
	return seen;
}

void pdn_seen_games_free(struct pdn_seen_games *list)
{
	pdn_map_free(&list->by_moves);
	pdn_map_free(&list->index);
	pdn_map_free(&list->by_pairing);
	pdn_map_free(&list->seats);
	pdn_buffer_free(&list->key);
	pdn_roster_free(&list->roster);
	pdn_schedule_free(&list->schedule);
}
