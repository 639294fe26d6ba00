/* Checks that a game has each required tag, and that its Date, Round and Result are well formed. */
#include "tournament/check.h"

#include "record/date.h"

enum { VALUE_SHOWN = 40 };

static bool is_listed(const struct pdn_required_tags *required, struct pdn_text name)
{
	for (size_t i = 0; i < required->count; i++)
		if (pdn_text_alike(required->tags[i].name, name))
			return true;
	return false;
}

const char *pdn_required_tags_read(struct pdn_required_tags *required, struct pdn_text list,
				   size_t *offset)
{
	struct pdn_text rest = list;
	struct pdn_text name;

	required->count = 0;
	for (*offset = 0; pdn_text_item(&rest, &name); *offset = list.length - rest.length) {
		struct pdn_tag_query query = pdn_query_of(name);

		if (query.tag_id != PDN_TAG_OTHER)
			query.name = pdn_text_of(pdn_tag_name(query.tag_id));
		if (query.name.length == 0 || !pdn_is_tag_name(query.name))
			return "the name of a tag is expected";
		if (is_listed(required, query.name))
			continue;
		if (required->count == PDN_REQUIRED_TAGS_MAX)
			return "at most 64 tags can be required";
		required->tags[required->count++] = query;
	}
	return NULL;
}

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

/* A year, a month or a day in any spelling, which a time of day may follow. */
static const char *date_error(struct pdn_game *game, struct pdn_text value, bool strict)
{
	struct pdn_date date;
	const enum pdn_date_status status = pdn_date_read(value, &date);

	if (status == PDN_DATE_IMPOSSIBLE)
		return "is a day that does not exist";
	if (pdn_is_standard_date(value))
		return NULL;
	if (strict || date.year == 0 || (status == PDN_DATE_ROUGH && !pdn_text_has(value, ':')))
		return "is not of the form YYYY.MM.DD";
	pdn_note_date_doubt(game, date);
	return NULL;
}

static const char *error_of(struct pdn_game *game, enum pdn_tag_id tag_id, struct pdn_text value,
			    bool strict)
{
	if (value.length == 0)
		return "is empty";
	if (tag_id == PDN_TAG_DATE)
		return date_error(game, value, strict);
	if (tag_id == PDN_TAG_ROUND)
		return is_round(value) ? NULL : "is not a number such as 7 or 3.1";
	if (tag_id == PDN_TAG_RESULT && game->tag_index[PDN_TAG_RESULT_FORMAT] == 0)
		return pdn_is_standard_result(value) ||
				       (!strict && pdn_forfeit_result(value) != PDN_OTHER_RESULT)
			       ? NULL
			       : "is not a standard result";
	return NULL;
}

static const struct pdn_tag *find_tag(const struct pdn_replay *replay,
				      const struct pdn_tag_query *query)
{
	const struct pdn_game *const game = replay->game;

	if (query->tag_id == PDN_TAG_WHITE || query->tag_id == PDN_TAG_BLACK)
		return pdn_player_tag(replay, pdn_side_of_tag(NULL, query->tag_id));
	if (query->tag_id == PDN_TAG_DATE)
		return pdn_game_date_tag(game);
	if (query->tag_id != PDN_TAG_OTHER)
		return pdn_game_tag(game, query->tag_id);
	for (uint32_t i = 0; i < game->tag_count; i++)
		if (pdn_text_alike(game->tags[i].name, query->name))
			return &game->tags[i];
	return NULL;
}

void pdn_check_required_tags(const struct pdn_required_tags *required, struct pdn_replay *replay,
			     struct pdn_arena *arena)
{
	const struct pdn_game *const game = replay->game;

	for (size_t i = 0; i < required->count && !game->partial; i++) {
		const struct pdn_tag_query *const query = &required->tags[i];
		const struct pdn_tag *const tag = find_tag(replay, query);

		if (tag == NULL) {
			pdn_diagnose(&replay->diagnostics, arena, PDN_ERROR, PDN_MISSING_TAG,
				     game->place, "the %.*s tag is missing", PDN_SHOW(query->name));
			continue;
		}

		const struct pdn_text value = pdn_text_trim(tag->value);
		const char *const error =
			error_of(replay->game, query->tag_id, value, required->strict);

		if (error != NULL)
			pdn_diagnose(&replay->diagnostics, arena, PDN_ERROR,
				     query->tag_id == PDN_TAG_DATE ? PDN_BAD_DATE : PDN_BAD_TAG,
				     tag->place, "the %.*s '%.*s' %s", PDN_SHOW(query->name),
				     PDN_SHOW(pdn_text_clip(value, VALUE_SHOWN)), error);
	}
}
