#include "analysis/fingerprint.h"

#include "base/hash.h"
#include "replay/players.h"
#include "replay/walk.h"

static void digest(struct pdn_fingerprint *print, uint64_t value)
{
	print->word[0] = pdn_hash(print->word[0], value);
	print->word[1] =
		pdn_hash(print->word[1] + print->word[0], value ^ UINT64_C(0xA5A5A5A5A5A5A5A5));
}

static void digest_position(struct pdn_fingerprint *print, const struct pdn_position *position)
{
	digest(print,
	       pdn_hash_text(0, (struct pdn_text){(const char *)position, sizeof *position}));
}

/* What could not be played counts by its squares, or else by its text. */
static void digest_unread(struct pdn_fingerprint *print, const struct pdn_node *node)
{
	if (node->kind == PDN_NODE_MOVE && node->count > 0)
		digest(print, (uint64_t)node->from << 8 | node->to);
	else
		digest(print, pdn_hash_text(0, pdn_node_text(node)));
}

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay)
{
	struct pdn_fingerprint print = {{0, 0}};
	struct pdn_walk walk;

	digest(&print, pdn_hash_text(0, replay->variant != NULL
						? pdn_text_of(replay->variant->name)
						: pdn_game_value(replay->game, PDN_TAG_GAME_TYPE)));
	if (replay->started)
		digest_position(&print, &replay->start);
	else
		digest(&print, pdn_hash_text(0, pdn_game_value(replay->game, PDN_TAG_FEN)));
	pdn_walk_start(&walk, replay, PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk)) {
		const struct pdn_move *const move = &walk.step->move;

		if (walk.kind > PDN_NODE_GAP && walk.kind != PDN_NODE_SETUP)
			continue;
		if (!pdn_was_played(walk.step))
			digest_unread(&print, walk.node);
		else if (walk.kind == PDN_NODE_SETUP)
			digest_position(&print, walk.step->position);
		else
			digest(&print, pdn_hash(move->taken.low, move->taken.high) +
					       ((uint64_t)move->from << 16 |
						(uint64_t)move->via << 8 | move->to));
	}
	return print;
}

struct pdn_game_header pdn_header_of(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_game_header header = {.plies = replay->plies, .result = pdn_game_result(game)};

	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_WHITE; tag_id++)
		header.value[tag_id] = pdn_game_value(game, tag_id);
	header.value[PDN_TAG_WHITE] = pdn_player(replay, PDN_WHITE);
	header.value[PDN_TAG_BLACK] = pdn_player(replay, PDN_BLACK);
	return header;
}
