/*
 * A game must not count as its own precedent, and archives often have it a few plies shorter or
 * longer, or with two moves changed round. So a copy is here a record with a matching header that
 * ends in a position which the game has at the same ply, or the other way round. Unless both end
 * there, that ply must be late enough not to be shared by chance.
 *
 * Each game of the archive that may be such a copy is kept under that position and ply, with the
 * positions for which it was counted. A game's copies are then taken off each answer.
 */
#include "copies/known.h"

#include "base/hash.h"
#include "replay/walk.h"

struct end {
	struct pdn_header_list list;
	bool is_awaited; /* a game that is looked up ends here */
};

struct candidate {
	struct pdn_header_entry entry;
	struct pdn_known_copy copy;
};

/* A game of the archive. */
struct offer {
	const struct pdn_replay *replay;
	const struct pdn_known_hit *hits;
	size_t count;
};

/* A game that is looked up, and how far its walk has come. */
struct search {
	struct pdn_game_header header;
	struct pdn_replay *replay;
	struct pdn_arena *arena;
	uint32_t ply;
};

static struct end *find_end(const struct pdn_known_copies *copies, uint64_t key, uint32_t ply)
{
	key = pdn_hash(key, ply);
	return pdn_map_find(&copies->ends, pdn_bytes_of(&key, sizeof key));
}

static struct end *add_end(struct pdn_known_copies *copies, uint64_t key, uint32_t ply)
{
	key = pdn_hash(key, ply);
	copies->ends.value_size = sizeof(struct end);
	return pdn_map_get_or_add(&copies->ends, pdn_bytes_of(&key, sizeof key));
}

static uint64_t last_key(const struct pdn_replay *replay)
{
	return pdn_known_key(pdn_known_seed(replay), replay, &replay->end);
}

bool pdn_await_copies(struct pdn_known_copies *copies, const struct pdn_replay *replay)
{
	struct end *const end = add_end(copies, last_key(replay), replay->plies);

	if (end != NULL)
		end->is_awaited = true;
	return end != NULL;
}

/* Equal records share a candidate, so that no number of them fills a list. */
static bool join_equal(void *context, struct pdn_header_entry *entry)
{
	const struct offer *const offer = context;
	struct pdn_known_copy *const other = &((struct candidate *)entry)->copy;

	if (other->count != offer->count ||
	    memcmp(other->hits, offer->hits, offer->count * sizeof *offer->hits) != 0)
		return true;
	pdn_count_scores(&other->scores, offer->replay);
	return false;
}

static void keep(struct pdn_known_copies *copies, struct end *end, struct offer *offer)
{
	const struct pdn_game_header header = pdn_header_of(offer->replay);
	const size_t size = offer->count * sizeof *offer->hits;

	if (end == NULL ||
	    pdn_header_list_visit(&end->list, &copies->index, &header, join_equal, offer))
		return;

	struct candidate *const candidate =
		pdn_header_list_add(&end->list, &copies->index, &header, sizeof *candidate);
	struct pdn_known_hit *const hits = pdn_arena_alloc(&copies->index.arena, size);

	if (candidate == NULL || hits == NULL)
		return;
	candidate->copy = (struct pdn_known_copy){.hits = memcpy(hits, offer->hits, size),
						  .count = offer->count};
	pdn_count_scores(&candidate->copy.scores, offer->replay);
}

/* The end of a shorter game that the hit is, or null. */
static struct end *passed_end(const struct pdn_known_copies *copies, const struct pdn_known *known,
			      const struct pdn_replay *replay, struct pdn_known_hit hit)
{
	struct end *const end = hit.ply >= PDN_NEAR_PLIES_LEAST && hit.ply < replay->plies
					? find_end(copies, known->slots[hit.slot].key, hit.ply)
					: NULL;

	return end != NULL && end->is_awaited ? end : NULL;
}

bool pdn_offer_copy(struct pdn_known_copies *copies, const struct pdn_known *known,
		    const struct pdn_replay *replay, struct pdn_known_hit *hits, size_t count)
{
	struct offer offer = {replay, hits, count};
	const uint64_t key = last_key(replay);
	const bool ends_within = pdn_known_find(known, key) != NULL &&
				 (replay->plies >= PDN_NEAR_PLIES_LEAST ||
				  find_end(copies, key, replay->plies) != NULL);
	bool may_be_copy = ends_within;

	for (size_t i = 0; i < count && !may_be_copy; i++)
		may_be_copy = passed_end(copies, known, replay, hits[i]) != NULL;
	if (!may_be_copy)
		return true;
	pdn_sort_hits(hits, count);
	if (ends_within)
		keep(copies, add_end(copies, key, replay->plies), &offer);
	for (size_t i = 0; i < count; i++) {
		struct end *const end = passed_end(copies, known, replay, hits[i]);

		if (end != NULL)
			keep(copies, end, &offer);
	}
	return !copies->ends.arena.failed && !copies->index.arena.failed;
}

static bool take_copy(void *context, struct pdn_header_entry *entry)
{
	const struct search *const search = context;
	const struct pdn_known_copy *const found = &((struct candidate *)entry)->copy;
	struct pdn_replay *const replay = search->replay;

	if (search->ply != replay->plies && search->ply != entry->header.plies)
		return true;
	for (const struct pdn_known_copy *each = replay->copies; each != NULL; each = each->next)
		if (each->hits == found->hits)
			return true;

	struct pdn_known_copy *const copy = pdn_arena_alloc(search->arena, sizeof *copy);

	if (copy == NULL)
		return false;
	*copy = *found;
	copy->next = replay->copies;
	replay->copies = copy;
	return true;
}

static void search_end(const struct pdn_known_copies *copies, struct search *search, uint64_t key)
{
	const struct end *const end = find_end(copies, key, search->ply);

	if (end != NULL)
		pdn_header_list_visit(&end->list, &copies->index, &search->header, take_copy,
				      search);
}

void pdn_find_known_copies(const struct pdn_known_copies *copies, struct pdn_replay *replay,
			   struct pdn_arena *arena)
{
	struct pdn_walk walk;

	if (!replay->started || copies->ends.count == 0)
		return;

	struct search search = {pdn_header_of(replay), replay, arena, 0};
	const uint64_t seed = pdn_known_seed(replay);

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	while (pdn_walk_next_ply(&walk) && ++search.ply < replay->plies)
		if (search.ply >= PDN_NEAR_PLIES_LEAST)
			search_end(copies, &search,
				   pdn_known_key(seed, replay, &pdn_walk_level(&walk)->position));
	search.ply = replay->plies;
	search_end(copies, &search, last_key(replay));
}

void pdn_known_copies_free(struct pdn_known_copies *copies)
{
	pdn_map_free(&copies->ends);
	pdn_map_free(&copies->index);
}
