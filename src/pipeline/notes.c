/*
 * Adds notes that say why a game may have failed. It may have been typed as a book sets it out: its
 * text is read again in each layout that could make a difference, the simplest first, until it
 * replays whole. Or it may be a trial that has stopped at one of the few moves on which Ludii's
 * rules differ from ours.
 */
#include "pipeline/stages.h"

#include "read/pdn/read.h"
#include "replay/detect.h"
#include "replay/driver.h"
#include "replay/identify.h"
#include "replay/node_path.h"
#include "rules/board.h"
#include "rules/play.h"
#include "write/writers.h"

/* What is read again lives here, and goes as soon as it has been judged. */
struct rereading {
	const struct pdn_replay *replay;
	struct pdn_referee *referee;
	struct pdn_buffer text;
	struct pdn_arena arena;
	struct pdn_builder builder;
	bool strict;
};

/* The parts of a layout that could make a difference to the game. */
static unsigned possible_parts(const struct pdn_game *game)
{
	unsigned parts = 0;
	bool goes_on = false; /* some line starts with a later move than the first */

	for (const struct pdn_node *node = game->nodes; node < game->nodes + game->node_count;
	     node++) {
		if (node->kind == PDN_NODE_BEGIN)
			parts |= PDN_LAYOUT_REPLIES;
		if (node->place.line != game->nodes->place.line)
			parts |= PDN_LAYOUT_COLUMNS | PDN_LAYOUT_LINES;
		goes_on |= node > game->nodes && node->place.line != node[-1].place.line &&
			   pdn_kind_is_ply(node->kind) && node->number > 1;
		if ((node->kind == PDN_NODE_MOVE && node->count < 2) ||
		    (node->kind == PDN_NODE_COMMENT && (node->flags & PDN_STRAY)))
			parts |= PDN_LAYOUT_PAIRS;
	}
	return goes_on ? parts & ~(unsigned)PDN_LAYOUT_LINES : parts;
}

/* Whether a list of games, which may be empty, is just this one, but for braces in its comments. */
static bool is_same_game(const struct pdn_game *games, const struct pdn_game *game)
{
	if (games == NULL || games->next != NULL || games->node_count != game->node_count)
		return false;
	for (uint32_t i = 0; i < game->node_count; i++) {
		const struct pdn_node *const a = &game->nodes[i];
		const struct pdn_node *const b = &games->nodes[i];

		if (a->kind != b->kind || a->number != b->number ||
		    (a->kind == PDN_NODE_COMMENT
			     ? a->length != b->length
			     : !pdn_text_equal(pdn_node_text(a), pdn_node_text(b))))
			return false;
	}
	return true;
}

/* The games of the text, which last until the next reading. */
static struct pdn_game *read_again(struct rereading *again, unsigned layout)
{
	if (again->arena.failed || !pdn_buffer_reserve(&again->text, PDN_READ_PADDING))
		return NULL;
	memset(again->text.data + again->text.length, 0, PDN_READ_PADDING);

	struct pdn_parse parse = {
		.text = pdn_buffer_text(&again->text), .layout = layout, .strict = again->strict};

	pdn_arena_reset(&again->arena);
	pdn_referee_use(again->referee, &again->arena);
	pdn_read(&parse, &again->builder);
	return again->arena.failed ? NULL : parse.games;
}

static bool plays_main_line(struct pdn_referee *referee, const struct pdn_replay *replay,
			    const struct pdn_variant *variant)
{
	return variant != NULL && !pdn_try(referee, replay, variant, UINT32_MAX).failed;
}

/* Null unless it replays whole, with no error. If untagged, it tries the likely variant first. */
static const struct pdn_replay *replay_whole(struct pdn_referee *referee, struct pdn_game *game,
					     const struct pdn_variant *likely)
{
	struct pdn_replay *const replay = pdn_identify(referee, game);
	struct pdn_detector detector = {0};

	if (replay == NULL)
		return NULL;
	if (replay->origin == PDN_UNTAGGED && plays_main_line(referee, replay, likely))
		replay->variant = likely;
	else
		pdn_detect(&detector, referee, replay, false);
	if (!plays_main_line(referee, replay, replay->variant))
		return NULL;
	pdn_replay(referee, replay);
	return !pdn_referee_arena(referee)->failed && !pdn_is_invalid(replay) && replay->whole &&
			       replay->plies > 0
		       ? replay
		       : NULL;
}

/* How many plies the text has in the layout; or zero, unless it differs there and all replays. */
static uint64_t plies_in(struct rereading *again, unsigned layout)
{
	struct pdn_game *const games = read_again(again, layout);
	const struct pdn_variant *variant = again->replay->variant;
	const bool by_line = layout & PDN_LAYOUT_LINES;
	uint64_t plies = 0;

	if (games == NULL || is_same_game(games, again->replay->game) ||
	    (by_line && games->next == NULL))
		return 0;
	for (struct pdn_game *game = games; game != NULL; game = game->next) {
		const struct pdn_replay *const replay = replay_whole(again->referee, game, variant);

		/* The later lines of one game may each pass for the start of some other. */
		if (replay == NULL || (by_line && game != games && replay->variant != variant))
			return 0;
		variant = replay->variant;
		plies += replay->plies;
	}
	return plies;
}

/*
 * A game that has a layout is written as it was typed, between new tags and a terminator. That
 * must change its reading neither with the layout nor without, as it may where junk stands round
 * it.
 */
static bool survives_writing(struct rereading *again, unsigned layout, uint64_t plies)
{
	const struct pdn_write_options options = {.catalogue =
							  pdn_referee_catalogue(again->referee)};
	struct pdn_replay typed = *again->replay;

	/* Text in which no move was found is no game, and is never written. */
	if (pdn_next_play(typed.game, 0) == typed.game->node_count)
		return true;
	typed.as_typed = true;
	again->text.length = 0;
	pdn_put_game(&again->text, &typed, &options, again->referee);
	return is_same_game(read_again(again, 0), typed.game) &&
	       (layout == 0 || plies_in(again, layout) == plies);
}

static unsigned find_layout(struct rereading *again, unsigned parts)
{
	pdn_put_text(&again->text, again->replay->game->source);
	for (unsigned layout = 1; layout < PDN_LAYOUTS; layout++) {
		const uint64_t plies = (layout & ~parts) == 0 && pdn_layout_name(layout) != NULL
					       ? plies_in(again, layout)
					       : 0;

		if (plies > 0)
			return survives_writing(again, layout, plies) ? layout : 0;
	}
	return 0;
}

void pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
		     struct pdn_replay *replay, struct pdn_referee *referee,
		     const struct pdn_input_options *options)
{
	const struct pdn_game *const game = replay->game;
	const unsigned parts =
		game->source.length > 0 && game->node_count > 0 ? possible_parts(game) : 0;

	if (parts == 0)
		return;

	struct pdn_arena *const arena = pdn_referee_arena(referee);
	struct rereading again = {.replay = replay,
				  .referee = referee,
				  .builder = {.arena = &again.arena},
				  .strict = options->strict};

	replay->other_layout = find_layout(&again, parts);
	/* One misprint keeps a book's game from replaying in any layout. */
	replay->as_typed = replay->other_layout != 0 ||
			   (options->is_only_copy && !game->partial &&
			    !pdn_is_plainly_numbered(game) && survives_writing(&again, 0, 0));
	arena->failed |= again.arena.failed || again.text.failed;
	pdn_referee_use(referee, arena);
	pdn_builder_free(&again.builder);
	pdn_arena_free(&again.arena);
	pdn_buffer_free(&again.text);
	if (replay->other_layout != 0)
		pdn_diagnose(list, arena, PDN_NOTE, PDN_LAYOUT, place,
			     "this game would replay with --layout %s",
			     pdn_layout_name(replay->other_layout));
}

/* Whether the move fails only by its removal of a man, with all of them in mills. */
static bool takes_from_mill(struct pdn_referee *referee, const struct pdn_replay *replay,
			    struct pdn_path path)
{
	struct pdn_moves *const moves = pdn_referee_moves(referee);

	if (!pdn_diagnostics_have(&replay->diagnostics, PDN_PROTECTED_BY_MILL))
		return false;
	path.count--;
	path.captures = 0;
	pdn_match_moves(replay->form, &replay->end, &path, moves);
	return moves->count > 0;
}

static bool flies_into_mill(const struct pdn_replay *replay, const struct pdn_path *path)
{
	return pdn_diagnostics_have(&replay->diagnostics, PDN_MUST_REMOVE) && path->count == 2 &&
	       pdn_board_link_to(&replay->form->board, path->point[0], path->point[1]) == NULL;
}

/* Null if no difference is known to explain it. */
static const char *other_rule(struct pdn_referee *referee, const struct pdn_replay *replay,
			      const struct pdn_node *node)
{
	struct pdn_path path;

	if (pdn_is_finished(replay->outcome))
		return "the game may go on from here";
	if (!pdn_read_path(replay->form, node, &path))
		return NULL;
	if (takes_from_mill(referee, replay, path))
		return "a man is taken from a mill when all are in mills";
	return flies_into_mill(replay, &path) ? "a mill that is closed by flying takes nothing"
					      : NULL;
}

/* Adds a note if the game has stopped at a move that Ludii's rules allow. */
static void note_ludii_rule(struct pdn_referee *referee, struct pdn_replay *replay)
{
	if (!replay->started || !replay->failed ||
	    pdn_diagnostics_have(&replay->diagnostics, PDN_SYNTAX))
		return;

	const struct pdn_node *const node = &replay->game->nodes[replay->stop];
	const char *const rule = other_rule(referee, replay, node);

	if (rule != NULL)
		pdn_diagnose(&replay->diagnostics, pdn_referee_arena(referee), PDN_NOTE,
			     PDN_OTHER_VARIANT, node->place,
			     "Ludii's rules differ from those of %s: in Ludii %s",
			     replay->form->name, rule);
}

/* Pairs such as 11.15 can pass for the misnumbered moves of a game in which men are placed. */
static bool may_be_pairs(const struct pdn_replay *replay)
{
	return replay->diagnostics.count[PDN_WARNING] > 0 && replay->origin >= PDN_DETECTED &&
	       pdn_diagnostics_have(&replay->diagnostics, PDN_MOVE_NUMBER);
}

void pdn_add_notes(struct pdn_replay *replay, struct pdn_referee *referee,
		   const struct pdn_input_options *options)
{
	const struct pdn_game *const game = replay->game;
	const bool stopped = replay->started && replay->stop < game->node_count;

	if (game->is_trial)
		note_ludii_rule(referee, replay);
	if ((pdn_is_invalid(replay) || may_be_pairs(replay)) && options->layout == 0)
		pdn_note_layout(&replay->diagnostics,
				stopped ? game->nodes[replay->stop].place : game->place, replay,
				referee, options);
	if (replay->other_layout == 0)
		pdn_note_alternative(referee, replay);
}
