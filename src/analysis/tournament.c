#include "analysis/tournament.h"

#include "analysis/fingerprint.h"
#include "analysis/header_list.h"
#include "base/utf8.h"

#include <inttypes.h>

enum { VALUE_SHOWN = 40, REPEATED_PLIES = 20 };

struct entry {
	struct pdn_header_entry listed;
	const char *file;
	uint64_t number;
	uint64_t line;
};

/* A game that is listed by its players alone. */
struct undated {
	struct pdn_header_entry listed;
	const struct entry *entry;
};

struct same_moves {
	struct pdn_header_list entries;
	struct pdn_header_list undated;
};

static const struct entry *keep(struct pdn_seen_games *list, struct pdn_header_list *headers,
				const struct entry *model)
{
	struct entry *const entry = pdn_arena_alloc(&list->arena, sizeof *entry);

	if (entry == NULL)
		return NULL;
	*entry = *model;
	return pdn_header_list_add(headers, &list->by_names, &entry->listed) ? entry : NULL;
}

/* The same two players in the same round and on the same day; null if that says too little. */
static const struct entry **find_pairing(struct pdn_seen_games *list,
					 const struct pdn_game_header *header)
{
	const struct pdn_text *const value = header->value;
	const struct pdn_text parts[] = {value[PDN_TAG_WHITE], value[PDN_TAG_BLACK],
					 value[PDN_TAG_ROUND], value[PDN_TAG_EVENT],
					 value[PDN_TAG_DATE]};
	struct pdn_buffer key = {0};

	if (pdn_is_unknown(parts[0]) || pdn_is_unknown(parts[1]) || pdn_is_unknown(parts[2]))
		return NULL;
	for (size_t i = 0; i < PDN_COUNT(parts); i++) {
		pdn_put_folded(&key, parts[i], ' ');
		pdn_put_char(&key, '\n');
	}

	const struct entry **const first =
		pdn_map_get_or_add(&list->by_pairing, pdn_buffer_text(&key));

	list->arena.failed |= key.failed;
	pdn_buffer_free(&key);
	return first;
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
static bool warn_if_apart(struct pdn_seen_games *list, struct pdn_replay *replay,
			  const struct entry *earlier, enum pdn_tag_id tag_id)
{
	const struct pdn_game_header whole = pdn_header_of(replay);
	const struct pdn_game_header here = players_and(&whole, tag_id);
	const struct pdn_game_header there = players_and(&earlier->listed.header, tag_id);

	if (pdn_same_header(&here, &there))
		return false;
	pdn_diagnose(&replay->diagnostics, &list->arena, PDN_WARNING, PDN_REPEATED_GAME,
		     replay->game->place,
		     "game %" PRIu64 " (%s:%" PRIu64
		     ") has the same players and moves, but its %s is '%.*s' and not '%.*s'",
		     earlier->number, earlier->file, earlier->line, pdn_tag_name(tag_id),
		     PDN_SHOW(pdn_text_clip(there.value[tag_id], VALUE_SHOWN)),
		     PDN_SHOW(pdn_text_clip(here.value[tag_id], VALUE_SHOWN)));
	return true;
}

/* For a game that is no copy. False without memory. */
static bool check_repeat(struct pdn_seen_games *list, struct pdn_header_list *headers,
			 const struct entry *entry, struct pdn_replay *replay)
{
	const struct pdn_game_header players = players_and(&entry->listed.header, PDN_TAG_OTHER);

	if (players.plies < REPEATED_PLIES || !pdn_is_somebody(players.value[PDN_TAG_WHITE]) ||
	    !pdn_is_somebody(players.value[PDN_TAG_BLACK]))
		return true;

	const struct undated *const earlier =
		(const void *)pdn_header_list_find(headers, &list->by_names, &players);
	struct undated *const added = pdn_arena_alloc(&list->arena, sizeof *added);

	if (earlier != NULL && !warn_if_apart(list, replay, earlier->entry, PDN_TAG_ROUND))
		warn_if_apart(list, replay, earlier->entry, PDN_TAG_DATE);
	if (added == NULL)
		return false;
	*added = (struct undated){.listed.header = players, .entry = entry};
	return pdn_header_list_add(headers, &list->by_names, &added->listed);
}

bool pdn_add_seen_game(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_fingerprint fingerprint = pdn_fingerprint_of(replay);

	if (game->partial)
		return true;
	list->by_moves.value_size = sizeof(struct same_moves);
	list->by_pairing.value_size = sizeof(const struct entry *);

	struct same_moves *const alike = pdn_map_get_or_add(
		&list->by_moves, (struct pdn_text){(const char *)&fingerprint, sizeof fingerprint});

	if (alike == NULL)
		return false;

	const struct entry entry = {.listed.header = pdn_header_of(replay),
				    .file = file,
				    .number = replay->number,
				    .line = pdn_line_of(game, game->place)};
	const struct entry *const copy = (const void *)pdn_header_list_find(
		&alike->entries, &list->by_names, &entry.listed.header);
	const struct entry **const pairing = find_pairing(list, &entry.listed.header);
	const struct entry *const earlier = copy != NULL || pairing == NULL ? copy : *pairing;

	if (earlier != NULL)
		pdn_diagnose(
			&replay->diagnostics, &list->arena, copy != NULL ? PDN_ERROR : PDN_WARNING,
			PDN_DUPLICATE_GAME, game->place, "%s game %" PRIu64 " (%s:%" PRIu64 ")",
			copy != NULL
				? "the players and the moves are those of"
				: "the moves differ, but the players, round and date are those of",
			earlier->number, earlier->file, earlier->line);

	const struct entry *const kept = copy != NULL ? copy : keep(list, &alike->entries, &entry);

	if (pairing != NULL && *pairing == NULL)
		*pairing = kept;
	if (kept == NULL || (copy == NULL && !check_repeat(list, &alike->undated, kept, replay)))
		return false;
	return pdn_check_pairing(&list->pairings, file, replay) && !list->arena.failed &&
	       !list->by_pairing.arena.failed;
}

void pdn_seen_games_free(struct pdn_seen_games *list)
{
	pdn_map_free(&list->by_moves);
	pdn_map_free(&list->by_names);
	pdn_map_free(&list->by_pairing);
	pdn_pairings_free(&list->pairings);
	pdn_arena_free(&list->arena);
}
