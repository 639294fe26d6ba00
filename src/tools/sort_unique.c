#include "tools/sort_unique.h"

#include "base/hash.h"
#include "tools/sort_key.h"

enum {
	FIELD_MAX = 100,
	/* Of different games with the same moves: how many are remembered, and for how many of the
	   latest other spellings of the names are sought. */
	KEPT_MAX = 16384,
	KEPT_COMPARED = 256,
};

struct kept {
	uint64_t spelling;
	struct pdn_card *card;
};

/* The games that are kept of those with one fingerprint. */
struct group {
	struct pdn_fingerprint print;
	struct pdn_arena arena;
	struct pdn_buffer kept;
};

static uint64_t annotation_of(const struct pdn_game *game)
{
	uint64_t size = 0;

	for (uint32_t i = 0, depth = 0; i < game->node_count; i++) {
		const struct pdn_node *const node = &game->nodes[i];

		depth += node->kind == PDN_NODE_BEGIN;
		depth -= node->kind == PDN_NODE_END;
		if (node->kind >= PDN_NODE_MARK && node->kind <= PDN_NODE_NAG)
			size += pdn_text_trim(pdn_node_text(node)).length + 2;
		else if (node->kind == PDN_NODE_MOVE && depth > 0)
			size += sizeof "32-28";
	}
	return size;
}

void pdn_put_card_key(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	const struct pdn_fingerprint print = pdn_fingerprint_of(replay);

	pdn_put(out, &print, sizeof print);
	pdn_put_ordinal(out, ~annotation_of(replay->game));
}

void pdn_put_card(struct pdn_buffer *out, const struct pdn_entry *entry)
{
	const struct pdn_game *const game = entry->replay->game;
	const struct pdn_occasion occasion = pdn_occasion_of(entry->replay);
	const struct pdn_text fields[] = {occasion.player[0], occasion.player[1], occasion.date,
					  occasion.round,     occasion.event,	  occasion.site};

	pdn_put_field(out, pdn_text_of(entry->file));
	pdn_put_ordinal(out, entry->replay->number);
	pdn_put_ordinal(out, pdn_line_of(game, game->place));
	pdn_put_ordinal(out, occasion.plies);
	pdn_put_ordinal(out, occasion.result);
	for (size_t i = 0; i < PDN_COUNT(fields); i++)
		pdn_put_field(out, pdn_text_clip(fields[i], FIELD_MAX));
}

/* Returns a hash of the occasion as it is spelled. */
static uint64_t read_card(struct pdn_card *card, struct pdn_text key, struct pdn_text value)
{
	struct pdn_occasion *const occasion = &card->occasion;
	struct pdn_text *const fields[] = {&occasion->player[0], &occasion->player[1],
					   &occasion->date,	 &occasion->round,
					   &occasion->event,	 &occasion->site};

	key = pdn_text_after(key, key.length - sizeof card->serial);
	card->serial = pdn_take_ordinal(&key);
	card->file = pdn_take_field(&value);
	card->number = pdn_take_ordinal(&value);
	card->line = pdn_take_ordinal(&value);

	const uint64_t spelling = pdn_hash_text(0, value);

	occasion->plies = (uint32_t)pdn_take_ordinal(&value);
	occasion->result = (uint32_t)pdn_take_ordinal(&value);
	for (size_t i = 0; i < PDN_COUNT(fields); i++)
		*fields[i] = pdn_take_field(&value);
	return spelling;
}

static struct pdn_card *find_original(const struct group *group, const struct pdn_card *card,
				      uint64_t spelling)
{
	const struct kept *const kept = (const void *)group->kept.data;
	const size_t count = group->kept.length / sizeof *kept;

	for (size_t i = 0; i < count; i++)
		if ((kept[i].spelling == spelling || count - i <= KEPT_COMPARED) &&
		    pdn_same_occasion(&kept[i].card->occasion, &card->occasion))
			return kept[i].card;
	return NULL;
}

/* A copy with no round must not swallow the games of two different rounds. */
static void learn_from(struct group *group, struct pdn_occasion *kept,
		       const struct pdn_occasion *copy)
{
	if (pdn_is_unknown(kept->round) && !pdn_is_unknown(copy->round))
		kept->round = pdn_arena_copy(&group->arena, copy->round);
	if (pdn_is_unknown(kept->date) && !pdn_is_unknown(copy->date))
		kept->date = pdn_arena_copy(&group->arena, copy->date);
}

static bool keep(struct group *group, struct pdn_text key, struct pdn_text value)
{
	const struct pdn_text copy = pdn_arena_copy(&group->arena, value);
	struct pdn_card *const card = pdn_arena_take(&group->arena, sizeof *card);

	if (group->arena.failed)
		return false;

	const struct kept kept = {read_card(card, key, copy), card};

	pdn_put(&group->kept, &kept, sizeof kept);
	return !group->kept.failed;
}

bool pdn_find_copies(struct pdn_sorter *cards,
		     void (*report)(void *context, const struct pdn_card *copy,
				    const struct pdn_card *kept),
		     void *context)
{
	struct group group = {0};
	struct pdn_text key;
	struct pdn_text value;
	bool sound = true;

	while (sound && pdn_sorter_next(cards, &key, &value)) {
		struct pdn_card card;
		const uint64_t spelling = read_card(&card, key, value);

		if (memcmp(key.at, &group.print, sizeof group.print) != 0 ||
		    group.kept.length > KEPT_MAX * sizeof(struct kept)) {
			memcpy(&group.print, key.at, sizeof group.print);
			pdn_arena_reset(&group.arena);
			group.kept.length = 0;
		}

		struct pdn_card *const original = find_original(&group, &card, spelling);

		if (original == NULL) {
			sound = keep(&group, key, value);
			continue;
		}
		learn_from(&group, &original->occasion, &card.occasion);
		report(context, &card, original);
	}
	pdn_arena_free(&group.arena);
	pdn_buffer_free(&group.kept);
	return sound;
}
