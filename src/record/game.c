/* Finds the moves among a game's nodes, and reads the squares of a move from its text. */
#include "record/game.h"

uint32_t pdn_next_play(const struct pdn_game *game, uint32_t index)
{
	for (; index < game->node_count; index = pdn_node_after(game, index)) {
		const enum pdn_node_kind kind = game->nodes[index].kind;

		if (pdn_kind_is_play(kind) || kind == PDN_NODE_END)
			break;
	}
	return index;
}

bool pdn_is_plainly_numbered(const struct pdn_game *game)
{
	uint64_t due = 0; /* twice the number of the next ply, and one more for a reply */
	uint32_t plies = 0;

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i)) {
		const struct pdn_node *const node = &game->nodes[i];
		const uint64_t said = 2 * (uint64_t)node->number + !!(node->flags & PDN_ELLIPSIS);

		if (!pdn_kind_is_ply(node->kind))
			continue;
		if (plies++ == 0)
			due = said;
		if (node->number != 0 ? said != due : due % 2 == 0 || plies == 1)
			return false;
		due++;
	}
	return plies > 1;
}

const struct pdn_node *pdn_first_move(const struct pdn_game *game)
{
	const struct pdn_node *bare = NULL;

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i)) {
		const struct pdn_node *const node = &game->nodes[i];

		if (node->kind != PDN_NODE_MOVE || node->count == 0) {
			/* Where a pass is no move, writing makes a comment of all that follows. */
			if (pdn_node_is_pass(node))
				break;
			continue;
		}
		/* A lone 1 may be a move number without its dot. */
		if (bare != NULL || node->count > 1 || node->from != 1)
			return bare != NULL && node->count == 1 ? bare : node;
		bare = node;
	}
	return bare;
}

void pdn_node_set_squares(struct pdn_node *node, const struct pdn_written *written)
{
	node->count = written->count;
	node->from = written->square[0];
	node->to = written->square[written->count - 1];
	if (written->captures != 0)
		node->flags |= PDN_CAPTURE_SIGN;
	else if (written->signless)
		node->flags |= PDN_NO_SIGN;
}

bool pdn_node_scan(struct pdn_node *node)
{
	struct pdn_written written;

	if (pdn_is_pass_word(pdn_node_text(node))) {
		node->flags |= PDN_IS_PASS;
		return true;
	}
	if (node->length == 0 || pdn_scan_move(pdn_node_text(node), &written) != node->length)
		return false;
	pdn_node_set_squares(node, &written);
	return true;
}

/* Reads a path of the form 26x17x10, which is much the commonest. */
static bool scan_plain_path(const struct pdn_node *node, struct pdn_written *written)
{
	unsigned count = 0;
	unsigned square = 0;

	for (uint32_t i = 0; i < node->length; i++) {
		if (node->at[i] == 'x' && square != 0) {
			written->square[count++] = (uint8_t)square;
			square = 0;
		} else if (pdn_is_digit(node->at[i]) && square < 10 &&
			   square + (unsigned)node->at[i] != '0') {
			square = square * 10 + (unsigned)(node->at[i] - '0');
		} else {
			return false;
		}
	}
	written->square[count] = (uint8_t)square;
	written->captures = (UINT64_C(2) << count) - 2;
	return true;
}

void pdn_node_squares(const struct pdn_node *node, struct pdn_written *written)
{
	written->count = node->count;
	if (node->count == 2 && pdn_lower(node->at[0]) != 'x' && pdn_is_ascii(node->at[0])) {
		written->square[0] = node->from;
		written->square[1] = node->to;
		written->captures = node->flags & PDN_CAPTURE_SIGN ? 2 : 0;
	} else if (!scan_plain_path(node, written)) {
		pdn_scan_move(pdn_node_text(node), written);
	}
}

/* Whether the move is like "1 : 0", and by itself with no spaces would be a result. */
static bool looks_like_score(const struct pdn_node *node)
{
	const char *const last = node->at + node->length - 1;

	return node->count == 2 && node->length >= 3 && pdn_is_among(node->at[0], "012") &&
	       pdn_is_among(*last, "012") && !pdn_is_digit(node->at[1]) &&
	       !pdn_is_digit(last[-1]) && !pdn_text_has(pdn_node_text(node), 'x');
}

void pdn_put_written(struct pdn_buffer *out, const struct pdn_node *node)
{
	if (looks_like_score(node))
		pdn_put_char(out, '0');
	for (uint32_t i = 0; i < node->length; i++)
		if (!pdn_is_space(node->at[i]))
			pdn_put_char(out, node->at[i]);
}

struct pdn_node pdn_node_of(enum pdn_node_kind kind, struct pdn_text text, struct pdn_place place)
{
	struct pdn_node node = {.at = text.at,
				.length = (uint32_t)text.length,
				.kind = (uint8_t)kind,
				.place = place};

	if (kind == PDN_NODE_MOVE && text.length > 0)
		pdn_node_scan(&node);
	return node;
}
