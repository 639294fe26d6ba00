/*
 * Moves are added to a draft as if they had been typed, and the finished draft is replayed like any
 * other game. So no program writes a game that the referee has not seen.
 */
#include "replay/draft.h"

#include "base/bounds.h"
#include "replay/driver.h"
#include "replay/players.h"
#include "rules/fen.h"

struct pdn_draft pdn_draft_of(const struct pdn_replay *old, struct pdn_referee *referee)
{
	struct pdn_arena *const arena = pdn_referee_arena(referee);

	return (struct pdn_draft){.referee = referee,
				  .arena = arena,
				  .tags = pdn_tag_list_of(old->game, arena),
				  .game = *old->game,
				  .replay = {.number = old->number,
					     .variant = old->variant,
					     .origin = old->origin,
					     .tail = old->tail,
					     .copies = old->copies,
					     .form = old->form}};
}

struct pdn_draft pdn_draft_new(const struct pdn_variant *form, struct pdn_referee *referee)
{
	struct pdn_game empty = {.terminator = {"", 0}, .variant = {"", 0}};

	return pdn_draft_of(&(struct pdn_replay){.game = &empty,
						 .number = 1,
						 .variant = form,
						 .origin = PDN_NAMED,
						 .tail = {"", 0},
						 .form = form},
			    referee);
}

void pdn_draft_copy(struct pdn_draft *draft, uint32_t first, uint32_t end)
{
	for (uint32_t i = first; i < end; i++)
		PDN_PUSH(&draft->nodes, draft->game.nodes[i]);
}

void pdn_draft_add(struct pdn_draft *draft, enum pdn_node_kind kind, struct pdn_text text)
{
	PDN_PUSH(&draft->nodes, pdn_node_of(kind, text, draft->game.place));
}

void pdn_draft_add_move(struct pdn_draft *draft, const struct pdn_position *before,
			const struct pdn_move *move)
{
	const struct pdn_variant *const form = draft->replay.form;
	struct pdn_moves *const legal = pdn_referee_moves(draft->referee);
	char text[PDN_PATH_TEXT_MAX];

	pdn_legal_moves(form, before, legal);

	const char *const end = pdn_spell_move(text, form, form->notation, before, move, legal);

	pdn_draft_add(draft, PDN_NODE_MOVE, pdn_arena_copy(draft->arena, pdn_text_span(text, end)));
}

void pdn_draft_set_tag(struct pdn_draft *draft, const char *name, struct pdn_text value)
{
	const struct pdn_tag_key key = {pdn_tag_id_of(pdn_text_of(name)), pdn_text_of(name)};

	pdn_tag_list_set(&draft->tags, key, value, draft->game.place);
}

void pdn_draft_set_number(struct pdn_draft *draft, const char *name, uint64_t number)
{
	struct pdn_buffer digits = {0};

	pdn_put_number(&digits, number);
	pdn_draft_set_tag(draft, name, pdn_arena_keep(draft->arena, &digits));
}

void pdn_draft_set_fen(struct pdn_draft *draft, const struct pdn_position *start)
{
	struct pdn_buffer fen = {0};

	pdn_put_fen(&fen, draft->replay.form, draft->replay.form->notation, start);
	pdn_draft_set_tag(draft, "FEN", pdn_arena_keep(draft->arena, &fen));
}

void pdn_draft_set_result(struct pdn_draft *draft, struct pdn_outcome outcome)
{
	const struct pdn_variant *const form = draft->replay.form;
	const char *const result =
		pdn_result_spelling(pdn_result_for(form, outcome), form->two_point_scale);

	pdn_draft_set_tag(draft, "Result", pdn_text_of(result));
	draft->game.terminator = pdn_text_of("");
}

/* Copies the draft's nodes to the game, and gives each variation's begin the index of its end. */
static void link_nodes(const struct pdn_draft *draft, struct pdn_game *game)
{
	uint32_t open[PDN_DEPTH_MAX] = {0};
	uint32_t depth = 0;

	for (uint32_t i = 0; i < game->node_count; i++) {
		game->nodes[i] = draft->nodes.at[i];
		if (game->nodes[i].kind == PDN_NODE_BEGIN)
			open[depth++] = i;
		else if (game->nodes[i].kind == PDN_NODE_END && depth > 0)
			game->nodes[open[--depth]].number = i;
	}
}

struct pdn_replay *pdn_draft_replay(const struct pdn_draft *draft)
{
	struct pdn_arena *const arena = pdn_referee_arena(draft->referee);
	struct pdn_replay *const replay = pdn_arena_alloc(arena, sizeof *replay);
	struct pdn_game *const game = pdn_arena_alloc(arena, sizeof *game);
	struct pdn_node *const nodes =
		pdn_arena_alloc(arena, (draft->nodes.count + 1) * sizeof *nodes);

	arena->failed |= draft->nodes.failed;
	if (!arena->failed) {
		*game = draft->game;
		game->nodes = nodes;
		game->node_count = (uint32_t)draft->nodes.count;
		link_nodes(draft, game);
		pdn_game_use_tags(game, &draft->tags);
		*replay = draft->replay;
		replay->game = game;
		pdn_replay(draft->referee, replay);
	}
	return arena->failed ? NULL : replay;
}

struct pdn_replay *pdn_draft_finish(struct pdn_draft *draft)
{
	struct pdn_replay *const replay = pdn_draft_replay(draft);

	PDN_VECTOR_FREE(&draft->nodes);
	return replay;
}
