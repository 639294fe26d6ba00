/*
 * Collects the spellings of players' names, with the evidence that two of them are two people. "J.
 * Heron" and "Jan Heron" fit by their words, but clash if they have played each other, or different
 * opponents in the same round of an event. Each game is kept as encounters. These are sorted by
 * player and round, so that a clash is found by binary search.
 */
#include "names/spellings.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "names/table.h"
#include "replay/players.h"

/* A hash of the event and the round, or zero. "ronde2", "02" and "2.5" are one round. */
static uint64_t round_of(const struct pdn_game *game, struct pdn_buffer *key)
{
	const struct pdn_text round = pdn_game_value(game, PDN_TAG_ROUND);
	size_t start = 0;

	while (start < round.length && !pdn_is_among(round.at[start], "123456789"))
		start++;

	size_t end = start;

	while (end < round.length && pdn_is_digit(round.at[end]))
		end++;
	key->length = 0;
	pdn_put_folded(key, end > start ? (struct pdn_text){round.at + start, end - start} : round,
		       '\0');
	if (key->length == 0 || key->data[0] == '0')
		return 0;
	pdn_put_char(key, ' ');
	pdn_put_folded(key, pdn_game_value(game, PDN_TAG_EVENT), '\0');
	return pdn_hash_text(0, pdn_buffer_text(key)) | 1;
}

static struct pdn_spelling *spelling_of(struct pdn_map *map, struct pdn_text text)
{
	map->value_size = sizeof(struct pdn_spelling);

	struct pdn_spelling *const spelling = pdn_map_get_or_add(map, text);

	if (spelling != NULL && spelling->text.at == NULL) {
		spelling->text = map->items[map->count - 1].key;
		spelling->words = pdn_name_words_of(spelling->text, &map->arena);
	}
	return spelling;
}

/* Null for nobody, and without memory. */
static struct pdn_spelling_row *row_of(struct pdn_spellings *spellings, struct pdn_text value)
{
	spellings->key.length = 0;
	pdn_put_spelling(&spellings->key, value);

	const struct pdn_text text = pdn_buffer_text(&spellings->key);

	if (pdn_is_nobody(text))
		return NULL;
	spellings->rows.value_size = sizeof(struct pdn_spelling_row);

	struct pdn_spelling_row *const row = pdn_map_get_or_add(&spellings->rows, text);

	if (row != NULL && row->spelling == NULL)
		row->spelling = spelling_of(&spellings->map, pdn_name_without_rating(text));
	return row != NULL && row->spelling != NULL ? row : NULL;
}

bool pdn_spellings_add(struct pdn_spellings *spellings, const struct pdn_replay *replay)
{
	struct pdn_spelling_row *rows[2];
	struct pdn_spelling *players[2];
	const uint64_t round = round_of(replay->game, &spellings->key);
	const uint32_t year = pdn_game_year(replay->game);

	for (unsigned side = 0; side < 2; side++) {
		rows[side] = row_of(spellings, pdn_player(replay, side));
		players[side] = rows[side] != NULL ? rows[side]->spelling : NULL;
		if (rows[side] != NULL && (side == 0 || rows[0] != rows[1])) {
			rows[side]->games++;
			players[side]->games++;
		}
	}
	for (unsigned side = 0; side < 2 && players[0] != NULL && players[1] != NULL; side++) {
		struct pdn_encounter encounter = {players[side], players[!side], 0, 0};

		PDN_PUSH(&spellings->encounters, encounter);
		encounter.round = round;
		encounter.year = year;
		if (round != 0)
			PDN_PUSH(&spellings->encounters, encounter);
	}
	return !spellings->map.arena.failed && !spellings->rows.arena.failed &&
	       !spellings->key.failed && !spellings->encounters.failed;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}

/* "Grey Heron" comes before "G. Heron", and that before "Heron". Then the commoner is first. */
static int compare_fullness(const void *one, const void *other)
{
	const struct pdn_spelling *const a = ((const struct pdn_map_item *)one)->value;
	const struct pdn_spelling *const b = ((const struct pdn_map_item *)other)->value;

	if (a->words.whole != b->words.whole)
		return compare_numbers(b->words.whole, a->words.whole);
	if (a->words.initials != b->words.initials)
		return compare_numbers(b->words.initials, a->words.initials);
	if (a->games != b->games)
		return compare_numbers(b->games, a->games);
	if (a->text.length != b->text.length)
		return compare_numbers(b->text.length, a->text.length);
	return pdn_text_compare(a->text, b->text);
}

/* A null opponent comes before all others. */
static int compare_encounters(const void *one, const void *other)
{
	const struct pdn_encounter *const a = one;
	const struct pdn_encounter *const b = other;

	if (a->player != b->player)
		return compare_numbers(a->player->rank, b->player->rank);
	if (a->round != b->round)
		return compare_numbers(a->round, b->round);
	if (a->year != b->year)
		return compare_numbers(a->year, b->year);
	if (a->opponent == NULL || b->opponent == NULL)
		return (a->opponent != NULL) - (b->opponent != NULL);
	return compare_numbers(a->opponent->rank, b->opponent->rank);
}

void pdn_spellings_rank(struct pdn_spellings *spellings)
{
	struct pdn_map *const map = &spellings->map;
	struct pdn_encounter *const all = spellings->encounters.at;
	const size_t count = spellings->encounters.count;

	if (map->count > 1)
		qsort(map->items, map->count, sizeof *map->items, compare_fullness);
	for (size_t i = 0; i < map->count; i++)
		pdn_spelling_at(spellings, i)->rank = (uint32_t)i;
	if (count > 1)
		qsort(all, count, sizeof *all, compare_encounters);
	for (size_t i = 0, kept = 0; i < count; i++) {
		struct pdn_spelling *const player = all[i].player;

		if (kept > 0 && compare_encounters(&all[kept - 1], &all[i]) == 0)
			continue;
		if (player->encounter_count++ == 0)
			player->encounters = &all[kept];
		all[kept++] = all[i];
	}
}

/* The place of the player's first encounter that does not come before the wanted one. */
static size_t seek(const struct pdn_spelling *player, struct pdn_encounter wanted)
{
	size_t low = 0;

	for (size_t high = player->encounter_count; low < high;) {
		const size_t middle = low + (high - low) / 2;

		wanted.player = player->encounters[middle].player;
		if (compare_encounters(&player->encounters[middle], &wanted) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool meet(const struct pdn_spelling *a, const struct pdn_spelling *b)
{
	const size_t at = seek(a, (struct pdn_encounter){.opponent = b});

	return at < a->encounter_count && a->encounters[at].round == 0 &&
	       a->encounters[at].opponent == b;
}

/* Whether two opponents are two people. In a copy of a game, one may have another spelling. */
static bool differ(const struct pdn_spelling *a, const struct pdn_spelling *b)
{
	return a != b && (pdn_names_fit(&a->words, &b->words).kind == PDN_NO_FIT || meet(a, b));
}

/* Whether the player has another opponent in that round, in one of these years. */
static bool is_elsewhere(const struct pdn_spelling *player, const struct pdn_encounter *game,
			 uint32_t first_year, uint32_t last_year)
{
	for (size_t i =
		     seek(player, (struct pdn_encounter){.round = game->round, .year = first_year});
	     i < player->encounter_count; i++) {
		const struct pdn_encounter *const own = &player->encounters[i];

		if (own->round != game->round || own->year > last_year)
			break;
		if (differ(own->opponent, game->opponent))
			return true;
	}
	return false;
}

bool pdn_spellings_clash(const struct pdn_spelling *a, const struct pdn_spelling *b)
{
	const struct pdn_spelling *const rarer = a->encounter_count < b->encounter_count ? a : b;
	const struct pdn_spelling *const other = rarer == a ? b : a;

	for (size_t i = 0; i < rarer->encounter_count; i++) {
		const struct pdn_encounter *const game = &rarer->encounters[i];

		if (game->opponent == other)
			return true;
		/* An unknown year, which is zero, may be any year. */
		if (game->round != 0 && (is_elsewhere(other, game, 0, 0) ||
					 is_elsewhere(other, game, game->year,
						      game->year != 0 ? game->year : UINT32_MAX)))
			return true;
	}
	return false;
}

void pdn_spellings_free(struct pdn_spellings *spellings)
{
	pdn_map_free(&spellings->map);
	pdn_map_free(&spellings->rows);
	PDN_VECTOR_FREE(&spellings->encounters);
	pdn_buffer_free(&spellings->key);
}
