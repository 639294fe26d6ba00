#include "analysis/tournament.h"

#include "analysis/fingerprint.h"
#include "analysis/header_list.h"
#include "base/utf8.h"
#include "record/date.h"
#include "replay/players.h"

#include <inttypes.h>

enum { VALUE_SHOWN = 40 };

struct entry {
	struct pdn_header_entry listed;
	const char *file;
	uint64_t number;
	uint64_t line;
};

/* 7, 3.1 for a board or a game within a round, or a dash where there are no rounds. */
static bool is_round(struct pdn_text value)
{
	uint64_t number;

	if (pdn_text_is(value, "-") || pdn_text_is(value, "?"))
		return true;
	do {
		if (!pdn_text_number(pdn_text_cut(&value, '.'), UINT32_MAX, &number))
			return false;
	} while (value.length > 0);
	return true;
}

static const char *date_error(struct pdn_text value)
{
	struct pdn_date date;

	if (pdn_date_read(value, &date) == PDN_DATE_IMPOSSIBLE)
		return "is a day that does not exist";
	return pdn_is_standard_date(value) ? NULL : "is not of the form YYYY.MM.DD";
}

static const char *error_of(const struct pdn_game *game, enum pdn_tag_id tag_id,
			    struct pdn_text value)
{
	if (value.length == 0)
		return "is empty";
	if (tag_id == PDN_TAG_DATE)
		return date_error(value);
	if (tag_id == PDN_TAG_ROUND)
		return is_round(value) ? NULL : "is not a number such as 7 or 3.1";
	if (tag_id == PDN_TAG_RESULT && game->tag_index[PDN_TAG_RESULT_FORMAT] == 0)
		return pdn_is_standard_result(value) ? NULL : "is not a standard result";
	return NULL;
}

void pdn_check_usual_tags(struct pdn_replay *replay, struct pdn_arena *arena)
{
	const struct pdn_game *const game = replay->game;

	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_USUAL_TAGS && !game->incomplete; tag_id++) {
		const unsigned side = pdn_side_of_tag(NULL, tag_id);
		const struct pdn_tag *const tag = side != PDN_NO_SIDE ? pdn_player_tag(replay, side)
								      : pdn_game_tag(game, tag_id);

		if (tag == NULL) {
			pdn_diagnose(&replay->diagnostics, arena, PDN_ERROR, PDN_MISSING_TAG,
				     game->place, "the %s tag is missing", pdn_tag_name(tag_id));
			continue;
		}

		const struct pdn_text value = pdn_text_trim(tag->value);
		const char *const error = error_of(game, tag_id, value);

		if (error != NULL)
			pdn_diagnose(&replay->diagnostics, arena, PDN_ERROR,
				     tag_id == PDN_TAG_DATE ? PDN_BAD_DATE : PDN_BAD_TAG,
				     tag->place, "the %s '%.*s' %s", pdn_tag_name(tag_id),
				     PDN_SHOW(pdn_text_clip(value, VALUE_SHOWN)), error);
	}
}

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

bool pdn_add_seen_game(struct pdn_seen_games *list, const char *file, struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_fingerprint fingerprint = pdn_fingerprint_of(replay);

	if (game->incomplete)
		return true;
	list->by_moves.value_size = sizeof(struct pdn_header_list);
	list->by_pairing.value_size = sizeof(const struct entry *);

	struct pdn_header_list *const alike = pdn_map_get_or_add(
		&list->by_moves, (struct pdn_text){(const char *)&fingerprint, sizeof fingerprint});

	if (alike == NULL)
		return false;

	const struct entry entry = {.listed.header = pdn_header_of(replay),
				    .file = file,
				    .number = replay->number,
				    .line = pdn_line_of(game, game->place)};
	const struct entry *const copy =
		(const void *)pdn_header_list_find(alike, &list->by_names, &entry.listed.header);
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

	const struct entry *const kept = copy != NULL ? copy : keep(list, alike, &entry);

	if (pairing != NULL && *pairing == NULL)
		*pairing = kept;
	return kept != NULL && !list->arena.failed && !list->by_pairing.arena.failed;
}

void pdn_seen_games_free(struct pdn_seen_games *list)
{
	pdn_map_free(&list->by_moves);
	pdn_map_free(&list->by_names);
	pdn_map_free(&list->by_pairing);
	pdn_arena_free(&list->arena);
}
