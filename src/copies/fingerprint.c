/*
 * Hashes the moves that were played, and not their text, so that 32-28 in PDN and the same move in
 * algebraic notation or XML give one fingerprint. It has 128 bits because games with equal
 * fingerprints are taken to have equal moves without a further look.
 */
#include "copies/compare.h"

#include "base/hash.h"
#include "replay/carried.h"
#include "replay/walk.h"

static void digest(struct pdn_fingerprint *fingerprint, uint64_t value)
{
	fingerprint->word[0] = pdn_hash(fingerprint->word[0], value);
	fingerprint->word[1] = pdn_hash(fingerprint->word[1] + fingerprint->word[0],
					value ^ UINT64_C(0xA5A5A5A5A5A5A5A5));
}

/* A move that could not be played counts by its squares, or else by its text. */
static void digest_unread(struct pdn_fingerprint *fingerprint, const struct pdn_node *node)
{
	if (node->kind == PDN_NODE_MOVE && (node->count > 0 || pdn_node_is_pass(node)))
		digest(fingerprint, (uint64_t)node->from << 8 | node->to);
	else
		digest(fingerprint, pdn_hash_text(0, pdn_node_text(node)));
}

/* Writers change case, spacing and braces, so only letters and digits count. */
static void digest_letters(struct pdn_fingerprint *fingerprint, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++)
		if (pdn_is_letter(text.at[i]) || pdn_is_digit(text.at[i]) ||
		    !pdn_is_ascii(text.at[i]))
			digest(fingerprint, (unsigned char)pdn_lower(text.at[i]));
}

static void digest_unchecked(struct pdn_fingerprint *fingerprint, const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const bool hides_moves =
		game->hides_moves || (pdn_doubts_of(game) & PDN_HAS_UNCHECKED_MOVES);

	if (pdn_diagnostics_have(&replay->diagnostics, PDN_UNKNOWN_VARIANT))
		digest_letters(fingerprint, pdn_game_value(game, PDN_TAG_VARIANT));
	for (uint32_t i = 0; hides_moves && i < game->node_count; i++)
		if (game->nodes[i].kind == PDN_NODE_COMMENT)
			digest_letters(fingerprint, pdn_node_text(&game->nodes[i]));
}

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay)
{
	struct pdn_fingerprint fingerprint = {{0, 0}};
	struct pdn_walk walk;

	digest(&fingerprint,
	       pdn_hash_text(0, replay->variant != NULL
					? pdn_text_of(replay->variant->name)
					: pdn_game_value(replay->game, PDN_TAG_GAME_TYPE)));
	if (replay->started)
		digest(&fingerprint, pdn_position_key(&replay->start));
	else
		digest(&fingerprint, pdn_hash_text(0, pdn_game_value(replay->game, PDN_TAG_FEN)));
	if (pdn_status_of(replay) != PDN_VALID)
		digest_unchecked(&fingerprint, replay);
	pdn_walk_start(&walk, replay, PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk)) {
		const struct pdn_move *const move = &walk.step->move;

		if (!pdn_kind_is_play(walk.kind))
			continue;
		if (!pdn_was_played(walk.step))
			digest_unread(&fingerprint, walk.node);
		else if (walk.kind == PDN_NODE_SETUP)
			digest(&fingerprint, pdn_position_key(walk.step->position));
		else
			digest(&fingerprint, pdn_hash(move->taken.low, move->taken.high) +
						     ((uint64_t)move->from << 16 |
						      (uint64_t)move->via << 8 | move->to));
	}
	return fingerprint;
}
