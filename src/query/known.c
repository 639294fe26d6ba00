/*
 * A hash table with linear probing. It may hold every position of an archive, so it keeps only a
 * hash of each, in a third of the memory that a pdn_map would take. With 63 bits, a thousand games
 * against a million have a false match once in a million runs.
 *
 * Nearly every search fails, and would wait for memory to say so. So a key also sets one of eight
 * bits in a byte that belongs to its first slot. Those bytes stay in the processor's cache.
 */
#include "query/known.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 1024 };

uint64_t pdn_known_seed(const struct pdn_replay *replay)
{
	const struct pdn_board *const board = &replay->form->board;

	return pdn_hash_text(pdn_hash(board->width * 256U + board->height, board->points.low),
			     pdn_text_of(replay->variant->name));
}

static size_t first_slot(const struct pdn_known *known, uint64_t key)
{
	return (size_t)(key >> 1) & (known->slot_count - 1);
}

static uint8_t mark_of(uint64_t key)
{
	return (uint8_t)(1U << (key >> 61));
}

static struct pdn_known_position *slot_for(const struct pdn_known *known, uint64_t key)
{
	size_t at = first_slot(known, key);

	while (known->slots[at].key != 0 && known->slots[at].key != key)
		at = (at + 1) & (known->slot_count - 1);
	return &known->slots[at];
}

static void put(struct pdn_known *known, uint64_t key)
{
	struct pdn_known_position *const slot = slot_for(known, key);

	known->count += slot->key == 0;
	known->marks[first_slot(known, key)] |= mark_of(key);
	slot->key = key;
}

static bool grow(struct pdn_known *known)
{
	const size_t count = known->slot_count > 0 ? 2 * known->slot_count : FIRST_SLOTS;
	struct pdn_known larger = {calloc(count, sizeof *larger.slots), calloc(count, 1), count, 0};
	const bool grown = larger.slots != NULL && larger.marks != NULL;

	for (size_t i = 0; grown && i < known->slot_count; i++)
		if (known->slots[i].key != 0)
			put(&larger, known->slots[i].key);

	struct pdn_known unused = grown ? *known : larger;

	if (grown)
		*known = larger;
	pdn_known_free(&unused);
	return grown;
}

bool pdn_known_add(struct pdn_known *known, uint64_t key)
{
	if (4 * known->count == 3 * known->slot_count && !grow(known))
		return false;
	put(known, key);
	return true;
}

struct pdn_known_position *pdn_known_find(const struct pdn_known *known, uint64_t key)
{
	if (known->count == 0 || !(known->marks[first_slot(known, key)] & mark_of(key)))
		return NULL;

	struct pdn_known_position *const slot = slot_for(known, key);

	return slot->key != 0 ? slot : NULL;
}

static int by_slot(const void *a, const void *b)
{
	return pdn_highest_first(((const struct pdn_known_hit *)b)->slot,
				 ((const struct pdn_known_hit *)a)->slot);
}

static int by_slot_and_ply(const void *a, const void *b)
{
	const int order = by_slot(a, b);

	return order != 0 ? order
			  : pdn_highest_first(((const struct pdn_known_hit *)b)->ply,
					      ((const struct pdn_known_hit *)a)->ply);
}

void pdn_sort_hits(struct pdn_known_hit *hits, size_t count)
{
	qsort(hits, count, sizeof *hits, by_slot_and_ply);
}

const struct pdn_known_hit *pdn_copy_hit(const struct pdn_known *known,
					 const struct pdn_known_copy *copy,
					 const struct pdn_known_position *position)
{
	const struct pdn_known_hit sought = {.slot = (uint32_t)(position - known->slots)};
	const struct pdn_known_hit *hit =
		bsearch(&sought, copy->hits, copy->count, sizeof sought, by_slot);

	while (hit != NULL && hit > copy->hits && hit[-1].slot == hit->slot)
		hit--;
	return hit;
}

uint32_t pdn_known_games(const struct pdn_known *known, const struct pdn_replay *replay,
			 const struct pdn_position *position)
{
	const struct pdn_known_position *const slot =
		pdn_known_find(known, pdn_known_key(pdn_known_seed(replay), replay, position));
	uint64_t games = slot != NULL ? slot->games : 0;

	for (const struct pdn_known_copy *copy = replay->copies; copy != NULL && games > 0;
	     copy = copy->next)
		if (pdn_copy_hit(known, copy, slot) != NULL)
			games -= copy->scores.games;
	return (uint32_t)games;
}

void pdn_known_free(struct pdn_known *known)
{
	free(known->slots);
	free(known->marks);
}
