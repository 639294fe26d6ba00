/*
 * Finds the game that a record is a copy of, among games whose moves agree. Headers need only be
 * alike, so they cannot be looked up and must be compared in pairs. Thousands of games may share a
 * stock draw, and comparing all pairs would take quadratic time. So most pairs are told apart by
 * their sketches, and a long list has an index, in which a game stands under each pair of a word of
 * White's name and a word of Black's. A search compares only the latest few games under each key,
 * and notes in the doubts when it may have missed a copy. pdn-sort(1) states the limits.
 */
#include "copies/compare.h"

#include "base/hash.h"
#include "record/name.h"

enum {
	SKETCHED_FROM = 2,     /* most lists have one entry, which is not worth a sketch */
	SEARCHED_WHOLE = 128,  /* a list no longer than this is searched without the index */
	LATEST_COMPARED = 16,  /* under each key */
	LONGER_COMPARED = 256, /* under each key, with a record that may have been cut short */
	KEYS_MAX = 2 * (PDN_NAME_KEYS_MAX * PDN_NAME_KEYS_MAX + 1),
};

/* In a key, these take the place of a round's hash. */
enum { NO_ROUND = 1, ANY_ROUND };

struct pdn_listed_header {
	struct pdn_header_entry *entry;
	struct pdn_header_sketch sketch;
};

/* The entries under one key, the latest first. */
struct link {
	struct pdn_header_entry *entry;
	const struct link *older;
};

/*
 * In an ordinary list, the first key is a hash of the whole header. In a list for cut copies, each
 * key includes a round, since the games of a long match may all open alike. A game is entered under
 * its round (or NO_ROUND) and ANY_ROUND. A record with a round is sought under that and NO_ROUND,
 * and one without under ANY_ROUND too. A lenient header there has a pair of no names too.
 */
static size_t keys_of(const struct pdn_header_list *list, const struct pdn_game_header *header,
		      bool seeking, uint64_t keys[KEYS_MAX])
{
	uint64_t white[PDN_NAME_KEYS_MAX];
	uint64_t black[PDN_NAME_KEYS_MAX];
	const size_t whites = pdn_name_keys(header->value[PDN_TAG_WHITE], white);
	const size_t blacks = pdn_name_keys(header->value[PDN_TAG_BLACK], black);
	const uint64_t seed = pdn_hash(0, (uintptr_t)list);
	const bool known = !pdn_is_unknown(header->value[PDN_TAG_ROUND]);
	const uint64_t rounds[] = {known ? pdn_round_key(header->value[PDN_TAG_ROUND]) : NO_ROUND,
				   known && seeking ? NO_ROUND : ANY_ROUND};
	size_t count = 0;

	if (!list->for_cut_copies) {
		keys[count++] = pdn_hash(seed, header->result);
		for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
			keys[0] = pdn_hash_text(keys[0], header->value[i]);
	}
	for (size_t i = 0; i < whites * blacks; i++) {
		const uint64_t pair =
			pdn_hash(pdn_hash(seed, white[i / blacks]), black[i % blacks]);

		if (list->for_cut_copies) {
			keys[count++] = pdn_hash(pair, rounds[0]);
			keys[count++] = pdn_hash(pair, rounds[1]);
		} else {
			keys[count++] = pair;
		}
	}
	for (size_t i = 0; i < 2 && list->for_cut_copies && header->leniency != PDN_SAME_PLAYERS;
	     i++)
		keys[count++] = pdn_hash(seed, rounds[i]);
	return count;
}

static struct pdn_text key_text(const uint64_t *key)
{
	return pdn_bytes_of(key, sizeof *key);
}

static void enter(const struct pdn_header_list *list, struct pdn_map *index,
		  struct pdn_header_entry *entry)
{
	uint64_t keys[KEYS_MAX];
	const size_t count = keys_of(list, &entry->header, false, keys);

	index->value_size = sizeof(struct link);
	for (size_t i = 0; i < count; i++) {
		struct link *const first = pdn_map_get_or_add(index, key_text(&keys[i]));
		struct link *older = NULL;

		if (first == NULL)
			return;
		if (first->entry != NULL &&
		    (older = pdn_arena_alloc(&index->arena, sizeof *older)) != NULL)
			*older = *first;
		*first = (struct link){entry, older};
	}
}

/* The array doubles whenever its length is a power of two. */
static bool make_room(struct pdn_header_list *list, struct pdn_arena *arena)
{
	if ((list->count & (list->count - 1)) != 0)
		return true;

	struct pdn_listed_header *const at =
		pdn_arena_alloc(arena, (list->count > 0 ? 2 * list->count : 1) * sizeof *at);

	if (at == NULL)
		return false;
	if (list->count > 0)
		memcpy(at, list->at, list->count * sizeof *at);
	list->at = at;
	return true;
}

void *pdn_header_list_add(struct pdn_header_list *list, struct pdn_map *index,
			  const struct pdn_game_header *header, size_t size)
{
	struct pdn_header_entry *const entry = pdn_arena_alloc(&index->arena, size);

	if (entry == NULL || !make_room(list, &index->arena))
		return NULL;
	memset(entry, 0, size);
	*entry = (struct pdn_header_entry){.header = *header, .rank = list->count};
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		entry->header.value[i] = pdn_arena_copy(&index->arena, header->value[i]);
	list->at[list->count++] = (struct pdn_listed_header){.entry = entry};
	if (!list->for_cut_copies && list->count >= SKETCHED_FROM)
		list->at[entry->rank].sketch = pdn_sketch_of(&entry->header, &index->arena);
	if (list->for_cut_copies || list->count > SEARCHED_WHOLE)
		enter(list, index, entry);
	else if (list->count == SEARCHED_WHOLE)
		for (size_t rank = list->count; rank-- > 0;)
			enter(list, index, list->at[rank].entry);
	return index->arena.failed ? NULL : entry;
}

static bool matches(const struct pdn_header_entry *entry, const struct pdn_game_header *header)
{
	return !entry->hidden && pdn_same_header(&entry->header, header);
}

struct visitor {
	const struct pdn_game_header *header;
	struct pdn_header_sketch sketch;
	bool (*visit)(void *context, struct pdn_header_entry *entry);
	void *context;
};

static bool stops_at(const struct visitor *visitor, const struct pdn_listed_header *listed)
{
	return !pdn_sketches_differ(&listed->sketch, &visitor->sketch) &&
	       matches(listed->entry, visitor->header) &&
	       !visitor->visit(visitor->context, listed->entry);
}

static bool search(const struct pdn_header_list *list, const struct pdn_map *index,
		   const struct visitor *visitor)
{
	const bool indexed = list->count > SEARCHED_WHOLE;
	uint64_t keys[KEYS_MAX];

	for (size_t n = 1; n <= (indexed ? LATEST_COMPARED : list->count); n++)
		if (stops_at(visitor, &list->at[list->count - n]))
			return true;
	for (size_t i = 0, count = indexed ? keys_of(list, visitor->header, true, keys) : 0;
	     i < count; i++) {
		const struct link *link = pdn_map_find(index, key_text(&keys[i]));

		for (size_t n = 0; link != NULL && n < LATEST_COMPARED; n++, link = link->older)
			if (stops_at(visitor, &list->at[link->entry->rank]))
				return true;
	}
	return false;
}

bool pdn_header_list_visit(const struct pdn_header_list *list, const struct pdn_map *index,
			   const struct pdn_game_header *header,
			   bool (*visit)(void *context, struct pdn_header_entry *entry),
			   void *context)
{
	struct pdn_arena arena = {0};
	struct visitor visitor = {.header = header, .visit = visit, .context = context};

	if (list->count >= SKETCHED_FROM)
		visitor.sketch = pdn_sketch_of(header, &arena);

	const bool stopped = search(list, index, &visitor);

	pdn_arena_free(&arena);
	return stopped;
}

static bool take_first(void *found, struct pdn_header_entry *entry)
{
	*(struct pdn_header_entry **)found = entry;
	return false;
}

void *pdn_header_list_find(const struct pdn_header_list *list, const struct pdn_map *index,
			   const struct pdn_game_header *header, struct pdn_copy_doubts *doubts)
{
	struct pdn_header_entry *entry = NULL;

	pdn_header_list_visit(list, index, header, take_first, (void *)&entry);
	/* Without moves, only the very same tags make a sure copy, and the index finds those. */
	if (entry == NULL)
		doubts->gave_up |= list->count > SEARCHED_WHOLE && header->plies > 0;
	else
		pdn_note_copy_doubt(doubts, &entry->header, header);
	return entry;
}

/* Sets *found to the entry that fits, if any. False if it is unsure which that is. */
static bool seek_longer(const struct pdn_header_list *list, const struct pdn_map *index,
			const struct pdn_game_header *header, size_t first,
			struct pdn_copy_doubts *doubts, struct pdn_header_entry **found)
{
	uint64_t keys[KEYS_MAX];

	for (size_t i = first < list->count ? keys_of(list, header, true, keys) : 0; i-- > 0;) {
		const struct link *link = pdn_map_find(index, key_text(&keys[i]));

		for (size_t n = 0; link != NULL && link->entry->rank >= first; link = link->older) {
			if (n++ == LONGER_COMPARED) {
				doubts->gave_up = true;
				return false;
			}
			if (link->entry == *found || link->entry->header.plies == header->plies ||
			    !matches(link->entry, header))
				continue;
			if (*found != NULL)
				return false;
			*found = link->entry;
		}
	}
	return true;
}

void *pdn_header_list_find_longer(const struct pdn_header_list *list, const struct pdn_map *index,
				  const struct pdn_game_header *header, size_t first,
				  struct pdn_copy_doubts *doubts)
{
	struct pdn_game_header sought = *header;
	struct pdn_header_entry *found = NULL;

	for (sought.leniency = PDN_SAME_PLAYERS;
	     found == NULL && sought.leniency <= header->leniency; sought.leniency++)
		if (!seek_longer(list, index, &sought, first, doubts, &found))
			return NULL;
	if (found != NULL)
		pdn_note_copy_doubt(doubts, &found->header, header);
	return found;
}
