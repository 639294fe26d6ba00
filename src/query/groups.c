/*
 * Counts games in a hash table, under a key that is the same for all the games of a group. A name
 * is keyed by its bytes, without its case and accents, or by the player whom it spells. The values
 * of several fields are joined into one key whose bytes sort as the values do, so that a single
 * comparison orders any groups that have equally many games.
 */
#include "query/groups.h"

#include "base/utf8.h"
#include "io/sorter.h"
#include "record/date.h"

#include <stdlib.h>

/* The first byte of a value in a key. Numbers sort before text. */
enum { NUMBER = 1, TEXT = 2 };

/* In the order of PDN_SIDE_FIELDS. */
enum side_field { PLAYER, OPPONENT, RATING, OPPONENT_RATING, TEAM, COLOUR };

/* The wins of the given side go into wins[0]. */
static void count_for(struct pdn_scores *scores, const struct pdn_replay *replay, unsigned side)
{
	const enum pdn_result result = pdn_game_result(replay->game);
	const unsigned winner = pdn_winner(replay);

	scores->games++;
	scores->plies += replay->plies;
	scores->draws += result == PDN_DRAW || result == PDN_PLUS_DRAW;
	if (winner != PDN_NO_SIDE)
		scores->wins[winner != side]++;
}

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay)
{
	count_for(scores, replay, PDN_WHITE);
}

/* Appends a player's key, and returns the spelling in which the player was first met. */
static struct pdn_text put_player(struct pdn_groups *groups, struct pdn_text name)
{
	const struct pdn_person *const person = pdn_roster_get_or_add(&groups->roster, name);

	groups->key.failed |= person == NULL;
	if (person == NULL)
		return name;
	pdn_put_text(&groups->key, person->key);
	return person->name;
}

/* A name of nothing but punctuation is its own key. */
static void put_folded(struct pdn_buffer *key, struct pdn_text name)
{
	const size_t start = key->length;

	pdn_put_folded(key, name, '\0');
	if (key->length == start)
		pdn_put_text(key, name);
}

struct pdn_group *pdn_groups_get_or_add(struct pdn_groups *groups, struct pdn_text name,
					enum pdn_grouping grouping, size_t size)
{
	name = pdn_text_clip(name, PDN_GROUP_NAME_MAX);
	groups->map.value_size = size;
	groups->key.length = 0;
	if (grouping == PDN_GROUP_PLAYERS)
		name = put_player(groups, name);
	else if (grouping == PDN_GROUP_FOLDED)
		put_folded(&groups->key, name);
	else
		pdn_put_text(&groups->key, name);

	struct pdn_group *const group =
		pdn_map_get_or_add(&groups->map, pdn_buffer_text(&groups->key));

	if (group != NULL && group->name.at == NULL)
		group->name = pdn_arena_copy(&groups->map.arena, name);
	return groups->key.failed || groups->map.arena.failed ? NULL : group;
}

bool pdn_groups_count(struct pdn_groups *groups, struct pdn_text name, enum pdn_grouping grouping,
		      const struct pdn_replay *replay)
{
	struct pdn_group *const group =
		pdn_groups_get_or_add(groups, name, grouping, sizeof *group);

	if (group != NULL)
		pdn_count_scores(&group->scores, replay);
	return group != NULL;
}

static struct pdn_value text_value(struct pdn_text text)
{
	return (struct pdn_value){.kind = PDN_VALUE_TEXT,
				  .text = text.length > 0 ? text : pdn_text_of("?")};
}

static struct pdn_value known_text(struct pdn_text text)
{
	return text_value(pdn_text_clip(text, pdn_is_unknown(text) ? 0 : PDN_GROUP_NAME_MAX));
}

/* A date is put into its standard form, in the scratch. A Result of "*" is not unknown. */
static struct pdn_value tag_value(const struct pdn_tag_query *tag, struct pdn_subject *game)
{
	struct pdn_game *const record = game->replay->game;
	struct pdn_text text;

	if (tag->tag_id == PDN_TAG_VARIANT)
		return known_text(pdn_variant_group(game->replay));
	pdn_tag_value(game->replay, tag, &text);
	if (tag->tag_id == PDN_TAG_RESULT)
		return text_value(pdn_text_clip(text, PDN_GROUP_NAME_MAX));
	if (!pdn_tag_is_date(tag))
		return known_text(text);
	game->scratch.length = 0;
	pdn_note_date_doubt(record, pdn_put_date_key(&game->scratch, text, record->date_order));
	return known_text(pdn_buffer_text(&game->scratch));
}

bool pdn_is_side_field(const struct pdn_field *field)
{
	return !field->is_tag && field->computed == NULL;
}

static struct pdn_value side_value(enum side_field field, const struct pdn_replay *replay,
				   unsigned side)
{
	if (field == OPPONENT || field == OPPONENT_RATING)
		side = pdn_opponent(side);
	if (field == PLAYER || field == OPPONENT)
		return known_text(pdn_player(replay, side));
	if (field == TEAM)
		return known_text(pdn_team_of(replay, side));
	if (field == COLOUR)
		return text_value(pdn_text_of(pdn_side_word(side)));

	const uint32_t rating = pdn_rating_of(replay, side);

	return rating != 0 ? (struct pdn_value){.kind = PDN_VALUE_NUMBER,
						.number = rating,
						.text = {"", 0}}
			   : text_value(pdn_text_of(""));
}

bool pdn_has_side_field(const struct pdn_columns *by)
{
	for (size_t i = 0; i < by->count; i++)
		if (pdn_is_side_field(&by->fields[i]))
			return true;
	return false;
}

static struct pdn_value value_of(const struct pdn_field *field, struct pdn_subject *game,
				 unsigned side)
{
	if (field->is_tag)
		return tag_value(&field->tag, game);
	if (pdn_is_side_field(field))
		return side_value(field->own, game->replay, side);

	const struct pdn_value value = pdn_field_value(field, game);

	return value.kind == PDN_VALUE_NUMBER || value.kind == PDN_VALUE_FLAG
		       ? value
		       : text_value(value.text);
}

/* Appends a value to the key, and returns the value as the group is to show it. */
static struct pdn_value put_value(struct pdn_groups *groups, const struct pdn_field *field,
				  struct pdn_value value)
{
	if (value.kind != PDN_VALUE_TEXT) {
		pdn_put_char(&groups->key, NUMBER);
		pdn_put_number_key(&groups->key, value.number);
		return value;
	}
	pdn_put_char(&groups->key, TEXT);
	if (pdn_names_player(field->tag.tag_id) ||
	    (pdn_is_side_field(field) && field->own <= OPPONENT))
		value.text = put_player(groups, value.text);
	else if (pdn_is_side_field(field) && field->own == TEAM)
		put_folded(&groups->key, value.text);
	else
		pdn_put_text(&groups->key, value.text);
	pdn_put_char(&groups->key, '\0');
	value.text = pdn_arena_copy(&groups->drafts, value.text);
	return value;
}

static struct pdn_value *copy_values(struct pdn_arena *arena, const struct pdn_value *values,
				     size_t count)
{
	struct pdn_value *const copies = pdn_arena_alloc(arena, count * sizeof *copies);

	for (size_t i = 0; copies != NULL && i < count; i++) {
		copies[i] = values[i];
		copies[i].text = pdn_arena_copy(arena, values[i].text);
	}
	return copies;
}

static bool count_side(struct pdn_groups *groups, const struct pdn_columns *by,
		       struct pdn_subject *game, unsigned side)
{
	pdn_arena_reset(&groups->drafts);

	struct pdn_value *const values =
		pdn_arena_alloc(&groups->drafts, by->count * sizeof *values);

	groups->key.length = 0;
	for (size_t i = 0; values != NULL && i < by->count; i++)
		values[i] = put_value(groups, &by->fields[i], value_of(&by->fields[i], game, side));
	if (values == NULL || groups->drafts.failed || groups->key.failed || game->scratch.failed)
		return false;
	groups->map.value_size = sizeof(struct pdn_group);

	struct pdn_group *const group =
		pdn_map_get_or_add(&groups->map, pdn_buffer_text(&groups->key));

	if (group != NULL && group->values == NULL)
		group->values = copy_values(&groups->map.arena, values, by->count);
	if (group != NULL)
		count_for(&group->scores, game->replay, side);
	return !groups->map.arena.failed;
}

bool pdn_groups_count_by(struct pdn_groups *groups, const struct pdn_columns *by,
			 struct pdn_subject *game)
{
	if (!pdn_has_side_field(by))
		return count_side(groups, by, game, PDN_WHITE);
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(game->replay, side);
		const bool is_bye = pdn_is_nobody(name) && !pdn_is_unknown(name);

		if (!is_bye && !count_side(groups, by, game, side))
			return false;
	}
	return true;
}

static int commonest_first(const void *a, const void *b)
{
	const struct pdn_map_item *const items[] = {a, b};
	const struct pdn_group *const one = items[0]->value;
	const struct pdn_group *const other = items[1]->value;
	const int order = pdn_highest_first(one->scores.games, other->scores.games);

	return order != 0 ? order : pdn_text_compare(items[0]->key, items[1]->key);
}

void pdn_groups_order(struct pdn_groups *groups)
{
	if (groups->map.count > 1)
		qsort(groups->map.items, groups->map.count, sizeof *groups->map.items,
		      commonest_first);
}

void pdn_groups_free(struct pdn_groups *groups)
{
	pdn_map_free(&groups->map);
	pdn_buffer_free(&groups->key);
	pdn_arena_free(&groups->drafts);
	pdn_roster_free(&groups->roster);
}
