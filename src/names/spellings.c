/*
 * Collects the spellings of players' names, with what their games tell of them. "J. Heron" and "Jan
 * Heron" fit by their words, but clash if they have played each other, or different opponents in
 * the same round of an event. Each game is kept as encounters. These are sorted by player and
 * round, so that a clash is found by binary search.
 */
#include "names/spellings.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "record/round.h"
#include "replay/players.h"

void pdn_career_add(struct pdn_career *career, const struct pdn_career *more)
{
	if (more->first_year != 0 &&
	    (career->first_year == 0 || more->first_year < career->first_year))
		career->first_year = more->first_year;
	if (more->last_year > career->last_year)
		career->last_year = more->last_year;
	career->has_two_ids |=
		more->has_two_ids || (career->id != 0 && more->id != 0 && career->id != more->id);
	if (career->id == 0)
		career->id = more->id;
	career->variants |= more->variants;
	career->games += more->games;
}

/* A hash of a folded event and the game's round, or zero. */
static uint64_t round_of(const struct pdn_game *game, struct pdn_text event)
{
	const uint32_t round = pdn_round_number(game);

	return round != 0 && round != PDN_NO_ROUND ? pdn_hash_text(round, event) | 1 : 0;
}

/* A hash of a folded event and the year, or zero. */
static uint64_t event_of(struct pdn_text event, uint32_t year)
{
	return event.length > 0 ? pdn_hash_text(year, event) << 2 | 2 : 0;
}

/* It lasts until the key is used again. */
static struct pdn_text folded_event(const struct pdn_game *game, struct pdn_buffer *key)
{
	key->length = 0;
	pdn_put_folded(key, pdn_game_value(game, PDN_TAG_EVENT), '\0');
	return pdn_buffer_text(key);
}

/* Past the 64th, the variants of a collection count as one. */
static uint64_t bit_of(struct pdn_map *variants, const struct pdn_variant *variant)
{
	variants->value_size = sizeof(uint64_t);

	uint64_t *const bit =
		variant != NULL ? pdn_map_get_or_add(variants, pdn_text_of(variant->name)) : NULL;

	if (bit != NULL && *bit == 0)
		*bit = UINT64_C(1) << (variants->count < 64 ? variants->count - 1 : 63);
	return bit != NULL ? *bit : 0;
}

static uint64_t id_of(const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_tag_query tag = {
		pdn_text_of(side == PDN_WHITE ? "WhiteFmjdId" : "BlackFmjdId"), PDN_TAG_OTHER};
	struct pdn_text id;

	pdn_look_up(replay, &tag, &id);
	while (pdn_text_starts(id, "0"))
		id = pdn_text_after(id, 1);
	return pdn_is_unknown(id) ? 0 : pdn_hash_text(0, id) | 1;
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

/* Null without memory. */
static struct pdn_spelling_row *row_for(struct pdn_spellings *spellings, struct pdn_text text)
{
	spellings->rows.value_size = sizeof(struct pdn_spelling_row);

	struct pdn_spelling_row *const row = pdn_map_get_or_add(&spellings->rows, text);

	if (row != NULL && row->spelling == NULL)
		row->spelling = spelling_of(&spellings->map, pdn_name_without_rating(text));
	return row != NULL && row->spelling != NULL ? row : NULL;
}

/* For the value of a tag. Null for nobody too. */
static struct pdn_spelling_row *row_of(struct pdn_spellings *spellings, struct pdn_text value)
{
	spellings->key.length = 0;
	pdn_put_spelling(&spellings->key, value);

	const struct pdn_text text = pdn_buffer_text(&spellings->key);

	return pdn_is_nobody(text) ? NULL : row_for(spellings, text);
}

static bool has_failed(const struct pdn_spellings *spellings)
{
	return spellings->map.arena.failed || spellings->rows.arena.failed ||
	       spellings->variants.arena.failed || spellings->key.failed ||
	       spellings->encounters.failed;
}

static void add_encounters(struct pdn_spellings *spellings, struct pdn_encounter game,
			   uint64_t event)
{
	if (event != 0)
		PDN_PUSH(&spellings->encounters,
			 (struct pdn_encounter){game.player, NULL, event, 0, game.occasion != 0});
	if (game.opponent != NULL)
		PDN_PUSH(&spellings->encounters,
			 (struct pdn_encounter){.player = game.player, .opponent = game.opponent});
	if (game.opponent != NULL && game.occasion != 0)
		PDN_PUSH(&spellings->encounters, game);
}

bool pdn_spellings_add(struct pdn_spellings *spellings, const struct pdn_replay *replay)
{
	struct pdn_spelling_row *const rows[] = {row_of(spellings, pdn_player(replay, PDN_WHITE)),
						 row_of(spellings, pdn_player(replay, PDN_BLACK))};
	const uint16_t year = pdn_game_year(replay->game);
	const struct pdn_text folded = folded_event(replay->game, &spellings->key);
	const uint64_t round = round_of(replay->game, folded);
	const uint64_t event = event_of(folded, year);
	const uint64_t variant =
		replay->origin != PDN_GUESSED ? bit_of(&spellings->variants, replay->variant) : 0;

	for (unsigned side = 0; side < 2; side++) {
		if (rows[side] == NULL)
			continue;

		struct pdn_spelling *const player = rows[side]->spelling;
		const struct pdn_spelling *const opponent =
			rows[!side] != NULL ? rows[!side]->spelling : NULL;
		const bool counts = side == 0 || rows[0] != rows[1];

		rows[side]->games += counts;
		pdn_career_add(&player->own,
			       &(struct pdn_career){counts, variant, id_of(replay, side), false,
						    year, year});
		add_encounters(spellings,
			       (struct pdn_encounter){player, opponent, round, year, false}, event);
	}
	return !has_failed(spellings);
}

/* What a row says of its games, which may not be among those that were read. */
static struct pdn_career career_in(const struct pdn_names_table *table,
				   const struct pdn_names_row *row)
{
	struct pdn_text years = pdn_names_cell(table, row, PDN_NAMES_YEARS);
	struct pdn_career career = {0};
	uint64_t year;

	pdn_text_number(pdn_names_cell(table, row, PDN_NAMES_GAMES), UINT32_MAX, &career.games);
	while (pdn_text_number(pdn_text_trim(pdn_text_cut(&years, '-')), 9999, &year))
		pdn_career_add(&career, &(struct pdn_career){.first_year = (uint16_t)year,
							     .last_year = (uint16_t)year});
	return career;
}

bool pdn_spellings_add_table(struct pdn_spellings *spellings, const struct pdn_names_table *table)
{
	for (size_t i = 0; i < table->rows.count; i++) {
		const struct pdn_names_row *const final = table->rows.items[i].value;
		struct pdn_spelling_row *const row = row_for(spellings, table->rows.items[i].key);
		struct pdn_spelling *const name =
			spelling_of(&spellings->map, pdn_name_without_rating(final->name));
		struct pdn_career career = career_in(table, final);

		if (row == NULL || name == NULL)
			return false;
		career.games = career.games > row->games ? career.games - row->games : 0;
		row->games += career.games;
		row->final = final;
		pdn_career_add(&row->spelling->own, &career);
		/* The ratings in its rows have told two players apart. */
		row->spelling->vague |= row->spelling->name != NULL && row->spelling->name != name;
		row->spelling->name = name;
		row->spelling->is_final = name->is_final = true;
	}
	return !has_failed(spellings);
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
	if (a->own.games != b->own.games)
		return compare_numbers(b->own.games, a->own.games);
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
	if (a->occasion != b->occasion)
		return compare_numbers(a->occasion, b->occasion);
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

		if (kept > 0 && compare_encounters(&all[kept - 1], &all[i]) == 0) {
			all[kept - 1].has_round &= all[i].has_round;
			continue;
		}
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

	return at < a->encounter_count && a->encounters[at].occasion == 0 &&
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
	for (size_t i = seek(player, (struct pdn_encounter){.occasion = game->occasion,
					     .year = first_year});
	     i < player->encounter_count; i++) {
		const struct pdn_encounter *const own = &player->encounters[i];

		if (own->occasion != game->occasion || own->year > last_year)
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
		if (game->occasion % 2 != 0 &&
		    (is_elsewhere(other, game, 0, 0) ||
		     is_elsewhere(other, game, game->year,
				  game->year != 0 ? game->year : UINT32_MAX)))
			return true;
	}
	return false;
}

enum pdn_evidence pdn_spellings_share(const struct pdn_spelling *a, const struct pdn_spelling *b)
{
	const struct pdn_spelling *const rarer = a->encounter_count < b->encounter_count ? a : b;
	const struct pdn_spelling *const other = rarer == a ? b : a;
	enum pdn_evidence evidence = PDN_NO_EVIDENCE;

	for (size_t i = 0; i < rarer->encounter_count && evidence != PDN_SAME_ROUNDS; i++) {
		const struct pdn_encounter *const event = &rarer->encounters[i];
		const size_t at = event->opponent == NULL ? seek(other, *event) : SIZE_MAX;

		if (at < other->encounter_count &&
		    other->encounters[at].occasion == event->occasion)
			evidence = event->has_round && other->encounters[at].has_round
					   ? PDN_SAME_ROUNDS
					   : PDN_SAME_EVENT;
	}
	return evidence;
}

void pdn_spellings_free(struct pdn_spellings *spellings)
{
	pdn_map_free(&spellings->map);
	pdn_map_free(&spellings->rows);
	pdn_map_free(&spellings->variants);
	PDN_VECTOR_FREE(&spellings->encounters);
	pdn_buffer_free(&spellings->key);
}
