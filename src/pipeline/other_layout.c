#include "pipeline/other_layout.h"

#include "read/pdn/layout.h"
#include "read/pdn/read.h"
#include "replay/detect.h"
#include "replay/identify.h"
#include "replay/passing.h"

/* What is read again lives here, and goes as soon as it has been judged. */
struct rereading {
	struct pdn_buffer text;
	struct pdn_arena arena;
	struct pdn_builder builder;
	const struct pdn_variant *variant; /* the likeliest for a game that names none, or null */
	bool strict;
};

/* The parts of a layout that could make a difference to the game. */
static unsigned possible_parts(const struct pdn_game *game)
{
	unsigned parts = 0;

	for (const struct pdn_node *node = game->nodes; node < game->nodes + game->node_count;
	     node++) {
		if (node->kind == PDN_NODE_BEGIN)
			parts |= PDN_LAYOUT_REPLIES;
		if (node->place.line != game->nodes->place.line)
			parts |= PDN_LAYOUT_COLUMNS | PDN_LAYOUT_LINES;
		if ((node->kind == PDN_NODE_MOVE && node->count < 2) ||
		    (node->kind == PDN_NODE_COMMENT && (node->flags & PDN_STRAY)))
			parts |= PDN_LAYOUT_PAIRS;
	}
	return parts;
}

static bool same_nodes(const struct pdn_game *a, const struct pdn_game *b)
{
	if (a->node_count != b->node_count)
		return false;
	for (uint32_t i = 0; i < a->node_count; i++)
		if (!pdn_text_equal(pdn_node_text(&a->nodes[i]), pdn_node_text(&b->nodes[i])))
			return false;
	return true;
}

static bool plays_main_line(struct pdn_referee *referee, const struct pdn_replay *replay,
			    const struct pdn_variant *variant)
{
	return variant != NULL && !pdn_try(referee, replay, variant, UINT32_MAX).failed;
}

static bool replays_whole(struct rereading *again, struct pdn_game *game,
			  struct pdn_referee *referee)
{
	struct pdn_replay *const replay = pdn_identify(referee, game);
	struct pdn_detector detector = {0};

	if (replay == NULL)
		return false;
	if (replay->origin == PDN_UNTAGGED && plays_main_line(referee, replay, again->variant))
		replay->variant = again->variant;
	else
		pdn_detect(&detector, referee, replay, false);
	if (!plays_main_line(referee, replay, replay->variant))
		return false;
	pdn_replay(referee, replay);
	again->variant = replay->variant;
	return !pdn_referee_arena(referee)->failed && !pdn_is_invalid(replay) && replay->whole &&
	       replay->plies > 0;
}

static bool fits(struct rereading *again, const struct pdn_game *game, struct pdn_referee *referee,
		 unsigned layout)
{
	struct pdn_parse parse = {.text = {again->text.data, game->source.length},
				  .layout = layout,
				  .strict = again->strict};

	pdn_arena_reset(&again->arena);
	pdn_referee_use(referee, &again->arena);
	pdn_read(&parse, &again->builder);
	if (again->arena.failed || parse.games == NULL ||
	    (parse.games->next == NULL &&
	     ((layout & PDN_LAYOUT_LINES) || same_nodes(game, parse.games))))
		return false;
	for (struct pdn_game *other = parse.games; other != NULL; other = other->next)
		if (!replays_whole(again, other, referee))
			return false;
	return true;
}

/* A layout is tried after all those that are parts of it. */
static unsigned find_layout(const struct pdn_replay *replay, struct pdn_referee *referee,
			    unsigned parts, bool strict)
{
	static const char padding[PDN_READ_PADDING];
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	struct rereading again = {
		.builder = {.arena = &again.arena, .pass_judge = pdn_pass_judge_of(referee)},
		.variant = replay->variant,
		.strict = strict};
	unsigned found = 0;

	pdn_put_text(&again.text, replay->game->source);
	pdn_put(&again.text, padding, sizeof padding);
	arena->failed |= again.text.failed;
	for (unsigned layout = 1; layout < PDN_LAYOUTS && found == 0 && !arena->failed; layout++) {
		if ((layout & ~parts) == 0 && pdn_layout_name(layout) != NULL &&
		    fits(&again, replay->game, referee, layout))
			found = layout;
		arena->failed |= again.arena.failed;
	}
	pdn_referee_use(referee, arena);
	pdn_builder_free(&again.builder);
	pdn_arena_free(&again.arena);
	pdn_buffer_free(&again.text);
	return found;
}

unsigned pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
			 const struct pdn_replay *replay, struct pdn_referee *referee, bool strict)
{
	const struct pdn_game *const game = replay->game;
	const unsigned parts =
		game->source.length > 0 && game->node_count > 0 ? possible_parts(game) : 0;
	const unsigned layout = parts != 0 ? find_layout(replay, referee, parts, strict) : 0;

	if (layout != 0)
		pdn_diagnose(list, pdn_referee_arena(referee), PDN_NOTE, PDN_LAYOUT, place,
			     "this game would replay with --layout %s", pdn_layout_name(layout));
	return layout;
}
