/*
 * Puts a suggestion into words, and makes the mended game. That is a copy of the nodes, with the
 * suggested moves in place of the written ones and a comment that tells of the change. It is
 * replayed in full, since the search has looked at only one line.
 */
#include "repair/repair.h"

#include "replay/draft.h"

enum pdn_notation pdn_repair_notation(const struct pdn_repair *repair)
{
	const struct pdn_node *const first = pdn_ply_node(repair, 0);

	return repair->line.failure > 0 && !pdn_node_is_pass(first)
		       ? pdn_square_notation(first->from)
		       : repair->replay->form->notation;
}

void pdn_put_slip(struct pdn_buffer *out, const struct pdn_repair *repair,
		  const struct pdn_suggestion *suggestion)
{
	const struct pdn_game *const game = repair->replay->game;
	const struct pdn_written_ply *const plies = &repair->line.plies[suggestion->index];

	if (suggestion->removed == 0)
		return;
	for (uint32_t i = plies->node; i <= plies[suggestion->removed - 1].last_node;
	     i = pdn_node_after(game, i)) {
		if (game->nodes[i].kind != PDN_NODE_MOVE)
			continue;
		if (i > plies->node)
			pdn_put_char(out, ' ');
		pdn_put_written(out, &game->nodes[i]);
	}
}

static void put_moves(struct pdn_buffer *out, const struct pdn_repair *repair,
		      const struct pdn_suggestion *suggestion)
{
	for (uint32_t i = 0; i < suggestion->added; i++) {
		const uint32_t turn = repair->line.first_turn + suggestion->index + i;

		if (i > 0)
			pdn_put_char(out, ' ');
		if (i == 0 || turn % 2 == 0)
			pdn_put_move_number(out, turn);
		pdn_put_path(out, repair->replay->form, pdn_repair_notation(repair),
			     &suggestion->path[i]);
	}
}

void pdn_put_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
			const struct pdn_suggestion *suggestion)
{
	static const char *const links[PDN_SLIPS] = {
		" was miswritten as ", " was put in the order ", " was left out", "", "delete "};

	put_moves(out, repair, suggestion);
	pdn_put_string(out, links[suggestion->kind]);
	pdn_put_slip(out, repair, suggestion);
	if (suggestion->kind == PDN_SLIP_REPEAT)
		pdn_put_string(out, " was written twice");
	else if (suggestion->kind == PDN_SLIP_STRAY)
		pdn_put_string(out, ", which does not belong here");
}

/* The game being made. */
struct mending {
	const struct pdn_repair *repair;
	const struct pdn_suggestion *suggestion;
	struct pdn_draft draft;
	uint32_t depth;
};

static void add(struct mending *mending, const struct pdn_node *node)
{
	mending->depth += node->kind == PDN_NODE_BEGIN;
	mending->depth -= node->kind == PDN_NODE_END;
	PDN_PUSH(&mending->draft.nodes, *node);
}

/* Frees the text. */
static struct pdn_node node_of(const struct mending *mending, enum pdn_node_kind kind,
			       struct pdn_buffer *text)
{
	return pdn_node_of(kind, pdn_arena_keep(mending->draft.arena, text),
			   pdn_ply_node(mending->repair, mending->suggestion->index)->place);
}

static void add_move(struct mending *mending, uint32_t nth)
{
	const struct pdn_repair *const repair = mending->repair;
	const uint32_t turn = repair->line.first_turn + mending->suggestion->index + nth;
	struct pdn_buffer text = {0};

	pdn_put_path(&text, repair->replay->form, repair->replay->form->notation,
		     &mending->suggestion->path[nth]);

	struct pdn_node node = node_of(mending, PDN_NODE_MOVE, &text);

	node.number = turn / 2 + 1;
	if (turn % 2 != 0)
		node.flags |= PDN_ELLIPSIS;
	add(mending, &node);
}

static void add_note(struct mending *mending)
{
	struct pdn_buffer text = {0};

	pdn_put_string(&text, "Repaired: ");
	pdn_put_suggestion(&text, mending->repair, mending->suggestion);
	PDN_PUSH(&mending->draft.nodes, node_of(mending, PDN_NODE_COMMENT, &text));
}

/*
 * Copies the nodes from the nth removed ply up to end, with the nth added move in the ply's place.
 * The note follows the last removed ply and its mark.
 */
static void replace_ply(struct mending *mending, uint32_t nth, uint32_t end)
{
	const struct pdn_game *const game = mending->repair->replay->game;
	const struct pdn_written_ply *const ply =
		&mending->repair->line.plies[mending->suggestion->index + nth];
	bool noted = nth + 1 < mending->suggestion->removed;

	if (nth < mending->suggestion->added)
		add_move(mending, nth);
	for (uint32_t i = ply->node + 1; i < end; i++) {
		const struct pdn_node *const node = &game->nodes[i];

		if ((node->kind == PDN_NODE_MOVE && i <= ply->last_node) ||
		    (node->kind == PDN_NODE_TAKES && i <= ply->last_node + 1))
			continue;
		if (!noted && node->kind != PDN_NODE_MARK)
			add_note(mending);
		noted |= node->kind != PDN_NODE_MARK;
		add(mending, node);
	}
	if (!noted)
		add_note(mending);
}

/* Plies that have moved up or down lose what was said of their number and side. */
static void copy_rest(struct mending *mending, uint32_t index)
{
	const struct pdn_game *const game = mending->repair->replay->game;
	const struct pdn_written_line *const line = &mending->repair->line;
	const uint32_t depth = mending->depth;
	const bool shifted = mending->suggestion->added != mending->suggestion->removed;

	for (; index < game->node_count; index++) {
		struct pdn_node node = game->nodes[index];

		if (shifted && pdn_kind_is_ply(node.kind) && mending->depth >= depth &&
		    index <= line->plies[line->count - 1].last_node) {
			node.number = 0;
			node.flags &= PDN_SPELLING_FLAGS;
		}
		add(mending, &node);
	}
}

static void mend(struct mending *mending)
{
	const struct pdn_game *const game = mending->repair->replay->game;
	const struct pdn_suggestion *const suggestion = mending->suggestion;
	const struct pdn_written_ply *const plies = &mending->repair->line.plies[suggestion->index];
	uint32_t index = 0;

	while (index < plies->node)
		add(mending, &game->nodes[index++]);
	for (uint32_t nth = 0; nth < suggestion->removed; nth++) {
		index = pdn_next_play(game, plies[nth].last_node + 1);
		replace_ply(mending, nth,
			    nth + 1 < suggestion->removed ? plies[nth + 1].node : index);
	}
	for (uint32_t nth = 0; suggestion->removed == 0 && nth < suggestion->added; nth++)
		add_move(mending, nth);
	if (suggestion->removed == 0)
		add_note(mending);
	copy_rest(mending, index);
}

struct pdn_replay *pdn_apply_repair(const struct pdn_repair *repair, struct pdn_referee *referee)
{
	struct mending mending = {.repair = repair,
				  .suggestion = repair->suggestions,
				  .draft = pdn_draft_of(repair->replay, referee)};

	mend(&mending);

	struct pdn_replay *const replay = pdn_draft_finish(&mending.draft);

	return replay != NULL && !pdn_is_invalid(replay) ? replay : NULL;
}
