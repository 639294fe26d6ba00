/*
 * A hash table with linear probing. It may hold every position of an archive, so it keeps only a
 * hash of each, in a fifth of the memory that a pdn_map would take. With 63 bits, a thousand games
 * against a million have a false match once in a million runs.
 */
#include "query/known.h"

#include <stdlib.h>

uint64_t pdn_known_seed(const struct pdn_replay *replay)
{
	const struct pdn_board *const board = &replay->form->board;

	return pdn_hash_text(pdn_hash(board->width * 256U + board->height, board->points.low),
			     pdn_text_of(replay->variant->name));
}

static struct pdn_known_position *slot_for(const struct pdn_known *known, uint64_t key)
{
	const size_t mask = known->slot_count - 1;
	size_t at = (size_t)(key >> 1) & mask;

	while (known->slots[at].key != 0 && known->slots[at].key != key)
		at = (at + 1) & mask;
	return &known->slots[at];
}

static bool grow(struct pdn_known *known)
{
	struct pdn_known larger = {.slot_count =
					   known->slot_count > 0 ? 2 * known->slot_count : 1024,
				   .count = known->count};

	if ((larger.slots = calloc(larger.slot_count, sizeof *larger.slots)) == NULL)
		return false;
	for (size_t i = 0; i < known->slot_count; i++)
		if (known->slots[i].key != 0)
			*slot_for(&larger, known->slots[i].key) = known->slots[i];
	free(known->slots);
	*known = larger;
	return true;
}

bool pdn_known_add(struct pdn_known *known, uint64_t key)
{
	if (2 * known->count == known->slot_count && !grow(known))
		return false;

	struct pdn_known_position *const slot = slot_for(known, key);

	known->count += slot->key == 0;
	slot->key = key;
	return true;
}

struct pdn_known_position *pdn_known_find(const struct pdn_known *known, uint64_t key)
{
	struct pdn_known_position *const slot = known->count > 0 ? slot_for(known, key) : NULL;

	return slot != NULL && slot->key != 0 ? slot : NULL;
}

uint32_t pdn_known_games(const struct pdn_known *known, const struct pdn_replay *replay,
			 const struct pdn_position *position)
{
	const struct pdn_known_position *const slot =
		pdn_known_find(known, pdn_known_key(pdn_known_seed(replay), replay, position));

	/* A copy that leaves a capture open was not counted behind it. */
	return slot != NULL && slot->games > replay->copies ? slot->games - replay->copies : 0;
}
