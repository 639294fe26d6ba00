#include "names/spellings.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "names/table.h"
#include "replay/players.h"

#include <stdlib.h>

/* Whether two spellings may be those of one person, by their words alone. */

enum { SHORTEST_SLIPPED_SURNAME = 4 };

struct pairing {
	const struct pdn_name_words *name[2];
	bool used[2][PDN_NAME_WORDS_MAX];
	unsigned whole_pairs;
	bool surname_paired;
	bool slipped;
	struct pdn_name_fit fit;
};

static bool is_slip(const struct pdn_name_word *a, const struct pdn_name_word *b, bool alone)
{
	const unsigned letters = pdn_word_slip(a, b);

	if (letters == 2)
		return a->may_be_surname && b->may_be_surname;
	/* Only a whole name beside it makes Parker a slip for Barker. */
	if (a->letters[0] != b->letters[0] && a->length < PDN_LONG_SURNAME &&
	    b->length < PDN_LONG_SURNAME)
		return letters == 1 && !alone && a->length > SHORTEST_SLIPPED_SURNAME &&
		       b->length > SHORTEST_SLIPPED_SURNAME;
	if (a->length < SHORTEST_SLIPPED_SURNAME && b->length < SHORTEST_SLIPPED_SURNAME)
		return letters == 1 && !alone && !a->before_comma && !b->before_comma;
	return letters == 1;
}

/* Pairs words in any order: all that are equal, or else one that has a slip. */
static void pair_words(struct pairing *pairing, bool slips)
{
	for (unsigned i = 0; i < pairing->name[0]->count; i++) {
		for (unsigned j = 0; j < pairing->name[1]->count && !pairing->slipped; j++) {
			const struct pdn_name_word *const a = &pairing->name[0]->word[i];
			const struct pdn_name_word *const b = &pairing->name[1]->word[j];

			if (pairing->used[0][i] || pairing->used[1][j] || a->kind == PDN_INITIAL ||
			    a->kind != b->kind)
				continue;
			if (slips ? !is_slip(a, b, pairing->whole_pairs == 0) : a->hash != b->hash)
				continue;
			pairing->used[0][i] = pairing->used[1][j] = true;
			pairing->whole_pairs += a->kind == PDN_WHOLE_WORD;
			pairing->surname_paired |= a->may_be_surname && b->may_be_surname;
			pairing->slipped = slips;
		}
	}
}

/* The given names and initials that are still unpaired. Returns how many. */
static unsigned list_rest(const struct pairing *pairing, unsigned side,
			  const struct pdn_name_word **rest, bool *more_surname)
{
	unsigned count = 0;

	for (unsigned i = 0; i < pairing->name[side]->count; i++) {
		const struct pdn_name_word *const word = &pairing->name[side]->word[i];

		if (pairing->used[side][i] || !pdn_word_is_name(word))
			continue;
		if (word->before_comma && word->kind == PDN_WHOLE_WORD)
			*more_surname = true;
		else
			rest[count++] = word;
	}
	return count;
}

/* Initials keep their order: J.W. is not W.J., and M. is not P.M. */
static bool pair_initials(struct pairing *pairing)
{
	const struct pdn_name_word *rest[2][PDN_NAME_WORDS_MAX];
	bool *const more = pairing->fit.says_more;
	const unsigned counts[] = {list_rest(pairing, 0, rest[0], &more[0]),
				   list_rest(pairing, 1, rest[1], &more[1])};

	more[0] |= counts[0] > counts[1];
	more[1] |= counts[1] > counts[0];
	if (more[0] && more[1])
		return false;
	for (unsigned i = 0; i < counts[0] && i < counts[1]; i++) {
		const struct pdn_name_word *const a = rest[0][i];
		const struct pdn_name_word *const b = rest[1][i];

		if (a->letters[0] != b->letters[0] ||
		    (a->kind != PDN_INITIAL && b->kind != PDN_INITIAL))
			return false;
		more[0] |= a->kind != PDN_INITIAL;
		more[1] |= b->kind != PDN_INITIAL;
	}
	return true;
}

static bool pair_all(struct pairing *pairing)
{
	if (!pair_initials(pairing))
		return false;

	const bool same = !pairing->fit.says_more[0] && !pairing->fit.says_more[1];

	pairing->fit.kind = pairing->slipped ? PDN_SLIPPED : same ? PDN_SAME_WORDS : PDN_SHORTENED;
	/* A given name is not enough, but a comma may have been put after one. */
	return pairing->surname_paired || (same && pairing->whole_pairs > 1);
}

/* One short word says too little to bear a slip as well. */
static bool is_slight(const struct pdn_name_words *name, const struct pdn_name_words *other)
{
	unsigned length = 0;

	if (name->whole + name->initials > 1)
		return false;
	for (unsigned i = 0; i < name->count; i++)
		if (pdn_word_is_name(&name->word[i]))
			length = name->word[i].length;
	return length <= SHORTEST_SLIPPED_SURNAME && other->whole + other->initials > 1;
}

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b)
{
	struct pairing exact = {.name = {a, b}};

	if (pdn_words_same(a, b))
		return (struct pdn_name_fit){.kind = PDN_SAME_WORDS};
	if (a->marks != b->marks || a->is_team || b->is_team)
		return (struct pdn_name_fit){.kind = PDN_NO_FIT};
	pair_words(&exact, false);

	struct pairing loose = exact;

	if (pair_all(&exact))
		return exact.fit;
	if (!is_slight(a, b) && !is_slight(b, a))
		pair_words(&loose, true);
	return loose.slipped && pair_all(&loose) ? loose.fit
						 : (struct pdn_name_fit){.kind = PDN_NO_FIT};
}

/* Each game gives each player one without a round, and one with its round if it has any. */
struct pdn_encounter {
	struct pdn_spelling *player;
	const struct pdn_spelling *opponent;
	uint64_t round; /* a hash of the event and the round; or zero */
	uint32_t year;	/* or zero */
};

/* The first number counts, so that "ronde2", "02" and "2.5" are one round. */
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
		const struct pdn_encounter both[] = {{players[side], players[!side], 0, 0},
						     {players[side], players[!side], round, year}};

		pdn_put(&spellings->encounters, both, (round != 0 ? 2 : 1) * sizeof both[0]);
	}
	return !spellings->map.arena.failed && !spellings->rows.arena.failed &&
	       !spellings->key.failed && !spellings->encounters.failed;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}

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
	struct pdn_encounter *const all = (void *)spellings->encounters.data;
	const size_t count = spellings->encounters.length / sizeof *all;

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

/* In a copy of a game, the opponent too may be spelled in another way. */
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
	pdn_buffer_free(&spellings->encounters);
	pdn_buffer_free(&spellings->key);
}
