#include "analysis/entered_twice.h"

#include "analysis/fingerprint.h"
#include "analysis/header_list.h"
#include "base/utf8.h"

struct entry {
	struct pdn_header_entry listed;
	struct pdn_entered_at at;
};

static bool enter_by_tags(struct pdn_entered *games, const struct entry *game,
			  struct pdn_entered_at *earlier)
{
	const struct pdn_text *const value = game->listed.header.value;
	struct pdn_buffer key = {0};

	if (pdn_is_unknown(value[PDN_TAG_ROUND]) && pdn_is_unknown(value[PDN_TAG_DATE]))
		return true;
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++) {
		pdn_put_folded(&key, value[i], ' ');
		pdn_put_char(&key, '\n');
	}
	games->by_tags.value_size = sizeof *earlier;

	struct pdn_entered_at *const first =
		key.failed ? NULL : pdn_map_get_or_add(&games->by_tags, pdn_buffer_text(&key));

	pdn_buffer_free(&key);
	if (first == NULL)
		return false;
	*earlier = *first;
	if (first->file == NULL)
		*first = game->at;
	return true;
}

bool pdn_enter_game(struct pdn_entered *games, const char *file, const struct pdn_replay *replay,
		    struct pdn_entered_at *earlier)
{
	const struct entry game = {.listed.header = pdn_header_of(replay),
				   .at = {file, pdn_line_of(replay->game, replay->game->place)}};

	*earlier = (struct pdn_entered_at){0};
	if (!pdn_header_identifies(&game.listed.header))
		return enter_by_tags(games, &game, earlier);
	games->by_moves.value_size = sizeof(struct pdn_header_list);

	const struct pdn_fingerprint moves = pdn_fingerprint_of(replay);
	struct pdn_header_list *const alike = pdn_map_get_or_add(
		&games->by_moves, (struct pdn_text){(const char *)&moves, sizeof moves});

	if (alike == NULL)
		return false;

	const struct entry *const copy =
		(const void *)pdn_header_list_find(alike, &games->by_names, &game.listed.header);

	if (copy != NULL) {
		*earlier = copy->at;
		return true;
	}

	struct entry *const kept = pdn_arena_alloc(&games->by_moves.arena, sizeof *kept);

	if (kept == NULL)
		return false;
	*kept = game;
	return pdn_header_list_add(alike, &games->by_names, &kept->listed);
}

void pdn_entered_free(struct pdn_entered *games)
{
	pdn_map_free(&games->by_moves);
	pdn_map_free(&games->by_names);
	pdn_map_free(&games->by_tags);
}
