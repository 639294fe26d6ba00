#include "query/field_groups.h"

#include "query/groups.h"
#include "record/date.h"

#include <stdlib.h>

/* Of the cell of one field, while a game's key is being made. */
struct draft {
	struct pdn_value value;
	size_t text_length; /* the text follows the draft */
	size_t key_length;
};

static struct pdn_value text_value(struct pdn_text text)
{
	return (struct pdn_value){.kind = PDN_VALUE_TEXT,
				  .text = text.length > 0 ? text : pdn_text_of("?")};
}

static struct pdn_value known_text(struct pdn_text text)
{
	return text_value(pdn_text_clip(text, pdn_is_unknown(text) ? 0 : PDN_GROUP_NAME_MAX));
}

/* A date is put into its standard form, in the scratch. */
static struct pdn_value tag_value(const struct pdn_tag_query *tag, struct pdn_text text,
				  struct pdn_subject *game)
{
	struct pdn_game *const record = game->replay->game;

	if (tag->tag_id == PDN_TAG_RESULT)
		return text_value(pdn_text_clip(text, PDN_GROUP_NAME_MAX));
	if (!pdn_tag_is_date(tag))
		return known_text(text);
	game->scratch.length = 0;
	pdn_note_date_doubt(record, pdn_put_date_key(&game->scratch, text, record->date_order));
	return known_text(pdn_buffer_text(&game->scratch));
}

static struct pdn_value value_of(const struct pdn_field *field, struct pdn_subject *game,
				 unsigned side)
{
	struct pdn_text text;

	if (field->tag.tag_id == PDN_TAG_VARIANT)
		return known_text(pdn_variant_group(game->replay));
	if (side != PDN_NO_SIDE && pdn_is_player_field(field))
		return known_text(pdn_player(game->replay, side));
	if (field->is_tag) {
		pdn_tag_value(game->replay, &field->tag, &text);
		return tag_value(&field->tag, text, game);
	}

	const struct pdn_value value = pdn_field_value(field, game);

	if (value.kind == PDN_VALUE_NUMBER || value.kind == PDN_VALUE_FLAG)
		return value;
	return text_value(value.kind == PDN_VALUE_MISSING ? pdn_text_of("") : value.text);
}

/* Appends the player's key, and changes the name to the one by which the player was first met. */
static void put_player(struct pdn_field_groups *groups, struct pdn_text *name)
{
	const struct pdn_person *const person = pdn_roster_get_or_add(&groups->roster, *name);

	groups->key.failed |= person == NULL;
	if (person == NULL)
		return;
	pdn_put_text(&groups->key, person->key);
	*name = person->name;
}

/* A number has the key of its digits, so that it joins a tag that says the same. */
static void draft_cell(struct pdn_field_groups *groups, const struct pdn_field *field,
		       struct pdn_subject *game, unsigned side)
{
	struct pdn_buffer *const key = &groups->key;
	struct draft draft = {.value = value_of(field, game, side)};
	struct pdn_value *const value = &draft.value;
	const size_t start = key->length;

	if (value->kind != PDN_VALUE_TEXT)
		value->text = pdn_text_of("");
	if (pdn_names_player(field->tag.tag_id) ||
	    (side != PDN_NO_SIDE && pdn_is_player_field(field)))
		put_player(groups, &value->text);
	else
		pdn_put_value(key, *value);
	draft.key_length = key->length - start;
	draft.text_length = value->text.length;
	pdn_put(key, &draft.key_length, sizeof draft.key_length);
	pdn_put(&groups->cells, &draft, sizeof draft);
	pdn_put_text(&groups->cells, value->text);
}

/* Gives a group that has just been added the cells that were drafted for it. */
static void keep_cells(struct pdn_field_groups *groups, struct pdn_field_group *group)
{
	struct pdn_text drafts =
		pdn_arena_copy(&groups->map.arena, pdn_buffer_text(&groups->cells));
	struct pdn_text key = groups->map.items[groups->map.count - 1].key;

	while (!groups->map.arena.failed && drafts.length > 0) {
		struct draft draft;

		memcpy(&draft, drafts.at, sizeof draft);
		draft.value.text = (struct pdn_text){drafts.at + sizeof draft, draft.text_length};
		group->cells[group->cell_count++] =
			(struct pdn_group_cell){draft.value, {key.at, draft.key_length}};
		drafts = pdn_text_after(drafts, sizeof draft + draft.text_length);
		key = pdn_text_after(key, draft.key_length + sizeof draft.key_length);
	}
}

/* The player field is that side's player, or with PDN_NO_SIDE a tag. Null without memory. */
static struct pdn_field_group *count_once(struct pdn_field_groups *groups, struct pdn_subject *game,
					  unsigned side)
{
	groups->key.length = groups->cells.length = 0;
	for (size_t i = 0; i < groups->field_count; i++)
		draft_cell(groups, &groups->fields[i], game, side);
	if (groups->key.failed || groups->cells.failed || game->scratch.failed)
		return NULL;

	struct pdn_field_group *const group =
		pdn_map_get_or_add(&groups->map, pdn_buffer_text(&groups->key));

	if (group != NULL && group->scores.games == 0)
		keep_cells(groups, group);
	if (group == NULL || groups->map.arena.failed)
		return NULL;
	pdn_count_scores(&group->scores, game->replay);
	return group;
}

static bool credit(struct pdn_field_group *group, const struct pdn_replay *replay, unsigned side)
{
	const unsigned winner = side != PDN_NO_SIDE ? pdn_winner(replay) : PDN_NO_SIDE;

	if (group != NULL && winner != PDN_NO_SIDE) {
		group->wins += winner == side;
		group->losses += winner != side;
	}
	return group != NULL;
}

static const struct pdn_field *player_field(const struct pdn_field_groups *groups)
{
	for (size_t i = 0; i < groups->field_count; i++)
		if (pdn_is_player_field(&groups->fields[i]))
			return &groups->fields[i];
	return NULL;
}

bool pdn_field_groups_count(struct pdn_field_groups *groups, struct pdn_subject *game)
{
	const struct pdn_field *const player = player_field(groups);
	const struct pdn_replay *const replay = game->replay;

	groups->map.value_size = sizeof(struct pdn_field_group) +
				 groups->field_count * sizeof(struct pdn_group_cell);
	if (player == NULL)
		return count_once(groups, game, PDN_NO_SIDE) != NULL;
	return credit(count_once(groups, game, PDN_WHITE), replay, PDN_WHITE) &&
	       credit(count_once(groups, game, PDN_BLACK), replay, PDN_BLACK);
}

bool pdn_field_groups_are_players(const struct pdn_field_groups *groups)
{
	return player_field(groups) != NULL;
}

/* Numbers come by value, and before text. */
static int compare_cells(const struct pdn_group_cell *one, const struct pdn_group_cell *other)
{
	const int is_text = one->value.kind == PDN_VALUE_TEXT;
	const int order = is_text - (other->value.kind == PDN_VALUE_TEXT);

	if (order != 0)
		return order;
	return is_text ? pdn_text_compare(one->key, other->key)
		       : (one->value.number > other->value.number) -
				 (one->value.number < other->value.number);
}

static int commonest_first(const void *a, const void *b)
{
	const struct pdn_field_group *const one = ((const struct pdn_map_item *)a)->value;
	const struct pdn_field_group *const other = ((const struct pdn_map_item *)b)->value;
	int order = pdn_highest_first(one->scores.games, other->scores.games);

	for (size_t i = 0; order == 0 && i < one->cell_count; i++)
		order = compare_cells(&one->cells[i], &other->cells[i]);
	return order;
}

void pdn_field_groups_order(struct pdn_field_groups *groups)
{
	if (groups->map.count > 1)
		qsort(groups->map.items, groups->map.count, sizeof *groups->map.items,
		      commonest_first);
}

void pdn_field_groups_free(struct pdn_field_groups *groups)
{
	pdn_map_free(&groups->map);
	pdn_roster_free(&groups->roster);
	pdn_buffer_free(&groups->key);
	pdn_buffer_free(&groups->cells);
}
