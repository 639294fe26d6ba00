#include "analysis/find_cut_copies.h"

#include "analysis/copy_record.h"
#include "base/hash.h"
#include "base/map.h"
#include "io/ordinal.h"
#include "record/name.h"

enum {
	GAMES_MAX = 16384,  /* remembered at a time */
	COMPARED_MAX = 256, /* with a record, for each pair of words in its names */
	KEYS_MAX = 2 * PDN_NAME_KEYS_MAX * PDN_NAME_KEYS_MAX,
};

enum { NO_ROUND = 1, ANY_ROUND };

struct game {
	struct pdn_game_header header;
	struct pdn_copy_record record;
	uint64_t rank; /* how many games were remembered before it */
	bool has_copies;
};

/* The games under one key, the latest first. */
struct link {
	struct game *game;
	const struct link *older;
};

/* The games that go on from a line come straight before it, so they are the latest. */
struct search {
	struct pdn_map index; /* by players; its arena holds the games too */
	uint64_t count;
	uint64_t forgotten;	  /* games of lower rank are no longer in the index */
	struct pdn_buffer line;	  /* of the latest record */
	struct pdn_buffer firsts; /* for each byte of it, the first rank that shares so much */
	struct pdn_buffer key;
	struct pdn_sorter *copies;
	struct pdn_copy_doubts *doubts;
	bool failed;
};

static void forget(struct search *search)
{
	pdn_map_free(&search->index);
	search->index = (struct pdn_map){.value_size = sizeof(struct link)};
	search->forgotten = search->count;
}

/* Returns the rank of the first game that begins with the line. */
static uint64_t follow(struct search *search, struct pdn_text line)
{
	uint64_t first = search->count;
	size_t shared = 0;

	while (shared < line.length && shared < search->line.length &&
	       line.at[shared] == search->line.data[shared])
		shared++;
	if (shared < pdn_line_key_length(PDN_NEAR_PLIES_LEAST))
		forget(search);
	search->line.length = 0;
	pdn_put_text(&search->line, line);
	search->firsts.length = shared * sizeof first;
	for (size_t i = shared; i < line.length; i++)
		pdn_put(&search->firsts, &first, sizeof first);
	search->failed |= search->line.failed || search->firsts.failed;
	if (!search->failed)
		memcpy(&first, search->firsts.data + search->firsts.length - sizeof first,
		       sizeof first);
	return first;
}

/* Rounds that may be one have the same key. */
static uint64_t round_key(struct pdn_text round)
{
	uint64_t key = 0;

	for (size_t i = 0; i < round.length; i++)
		if (round.at[i] >= '1' && round.at[i] <= '9')
			key = pdn_hash(key, (uint64_t)round.at[i]);
	return key;
}

/* A game is entered under its round and ANY_ROUND, and sought under its round and NO_ROUND. */
static size_t keys_of(const struct pdn_game_header *header, bool seeking, uint64_t keys[KEYS_MAX])
{
	uint64_t white[PDN_NAME_KEYS_MAX];
	uint64_t black[PDN_NAME_KEYS_MAX];
	const size_t whites = pdn_name_keys(header->value[PDN_TAG_WHITE], white);
	const size_t blacks = pdn_name_keys(header->value[PDN_TAG_BLACK], black);
	const bool known = !pdn_is_unknown(header->value[PDN_TAG_ROUND]);
	const uint64_t rounds[] = {known ? round_key(header->value[PDN_TAG_ROUND]) : NO_ROUND,
				   known && seeking ? NO_ROUND : ANY_ROUND};
	const size_t count = 2 * whites * blacks;

	for (size_t i = 0; i < count; i++)
		keys[i] = pdn_hash(pdn_hash(pdn_hash(0, rounds[i % 2]), white[i / 2 / blacks]),
				   black[i / 2 % blacks]);
	return count;
}

static struct pdn_text key_text(const uint64_t *key)
{
	return (struct pdn_text){(const char *)key, sizeof *key};
}

/* The one longer game, of rank first or later, that fits. Null if there may be more than one. */
static struct game *find_whole(const struct search *search, const struct pdn_game_header *header,
			       uint64_t first)
{
	uint64_t keys[KEYS_MAX];
	struct game *found = NULL;

	search->doubts->gave_up |= first < search->forgotten;
	if (first < search->forgotten || first == search->count)
		return NULL;
	for (size_t i = keys_of(header, true, keys); i-- > 0;) {
		const struct link *link = pdn_map_find(&search->index, key_text(&keys[i]));

		for (size_t n = 0; link != NULL && link->game->rank >= first; link = link->older) {
			if (n++ == COMPARED_MAX) {
				search->doubts->gave_up = true;
				return NULL;
			}
			if (link->game == found || link->game->header.plies == header->plies ||
			    !pdn_same_header(&link->game->header, header))
				continue;
			if (found != NULL)
				return NULL;
			found = link->game;
		}
	}
	return found;
}

static void remember(struct search *search, const struct pdn_copy_record *record,
		     const struct pdn_game_header *header)
{
	if (search->count - search->forgotten == GAMES_MAX)
		forget(search);

	struct pdn_arena *const arena = &search->index.arena;
	struct game *const game = pdn_arena_alloc(arena, sizeof *game);
	uint64_t keys[KEYS_MAX];

	if (game == NULL)
		return;
	*game = (struct game){.header = *header, .record = *record, .rank = search->count++};
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		game->header.value[i] = pdn_arena_copy(arena, header->value[i]);
	for (size_t i = keys_of(header, false, keys); i-- > 0;) {
		struct link *const latest = pdn_map_get_or_add(&search->index, key_text(&keys[i]));
		struct link *older = NULL;

		if (latest == NULL) {
			search->failed = true;
			return;
		}
		if (latest->game != NULL && (older = pdn_arena_alloc(arena, sizeof *older)) != NULL)
			*older = *latest;
		*latest = (struct link){game, older};
	}
}

static void add_copy(struct search *search, const struct game *whole,
		     const struct pdn_copy_record *record)
{
	search->key.length = 0;
	pdn_put_ordinal(&search->key, whole->record.serial);
	pdn_put_ordinal(&search->key, record == &whole->record ? 0 : record->serial + 1);
	search->failed |= search->key.failed ||
			  !pdn_sorter_add(search->copies, pdn_buffer_text(&search->key),
					  (struct pdn_text){(const char *)record, sizeof *record});
}

static void place_record(struct search *search, struct pdn_text key, struct pdn_text value)
{
	const struct pdn_copy_record record = pdn_copy_record_in(value);
	const struct pdn_game_header header = pdn_copy_header_in(value);
	const uint64_t first =
		follow(search, (struct pdn_text){key.at, pdn_line_key_length(header.plies)});
	struct game *const whole = find_whole(search, &header, first);

	if (whole == NULL) {
		remember(search, &record, &header);
		return;
	}
	pdn_note_copy_doubt(search->doubts, &whole->header, &header);
	if (!whole->has_copies)
		add_copy(search, whole, &whole->record);
	whole->has_copies = true;
	add_copy(search, whole, &record);
	/* A game with no round must not swallow the beginnings of two different rounds. */
	pdn_header_merge(&whole->header, &header, &search->index.arena);
}

bool pdn_find_cut_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
			 struct pdn_copy_doubts *doubts)
{
	struct search search = {.copies = copies, .doubts = doubts};
	struct pdn_text key;
	struct pdn_text value;

	while (!search.failed && pdn_sorter_next(records, &key, &value)) {
		place_record(&search, key, value);
		search.failed |= search.index.arena.failed;
	}
	pdn_map_free(&search.index);
	pdn_buffer_free(&search.line);
	pdn_buffer_free(&search.firsts);
	pdn_buffer_free(&search.key);
	return !search.failed;
}
