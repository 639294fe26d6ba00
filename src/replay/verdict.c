/*
 * Judges a game after its moves have been played: how it stands, whether a draw or a win could have
 * been claimed on the way, and whether the result and the PlyCount agree. Claims need a second pass
 * through the moves, which is made only if the first pass shows that there could be one.
 */
#include "replay/players.h"
#include "replay/plies.h"
#include "replay/run.h"

enum { RESULT_SHOWN = 20 };

/* The first moment at which something could be claimed. */
struct claim {
	struct pdn_outcome outcome;
	const struct pdn_node *node;
	uint32_t turn;
	uint32_t ply;
};

static struct pdn_text result_text(const struct pdn_game *game)
{
	return pdn_text_clip(pdn_game_result_text(game), RESULT_SHOWN);
}

static struct pdn_place result_place(const struct pdn_game *game)
{
	const struct pdn_tag *const tag = pdn_game_tag(game, PDN_TAG_RESULT);

	if (tag != NULL &&
	    (pdn_result_of(tag->value) != PDN_NO_RESULT || game->terminator.length == 0))
		return tag->place;
	return game->terminator.length > 0 ? game->terminator_place : game->place;
}

static void report_claim(const struct pdn_replay_run *run, const struct claim *claim)
{
	struct pdn_buffer *const why = pdn_fresh_text(run);
	const bool won = claim->outcome.state == PDN_WON;

	pdn_put_reason(why, run->form, claim->outcome);

	struct pdn_diagnostic *const item = pdn_report(
		run, PDN_WARNING, won ? PDN_WIN_CLAIM : PDN_DRAW_CLAIM,
		claim->node != NULL ? claim->node->place : run->game->place,
		"%s could be claimed %s: %s", won ? "a win" : "the game was won, but a draw",
		claim->node != NULL ? "after this move" : "at the start", pdn_buffer_string(why));

	if (item != NULL)
		item->ply = claim->ply;
	pdn_blame(run, item, claim->node, claim->turn, NULL);
}

/* Takes the plies to the end of the game, whatever it finds on the way. */
static struct claim find_first_claim(struct pdn_plies *plies)
{
	const struct pdn_walk *const walk = &plies->walk;
	struct claim first = {
		.outcome = pdn_tracker_claim(&plies->tracker, &plies->replay->start, plies->moves)};

	pdn_plies_skip_to_claims(plies);
	while (pdn_plies_next(plies)) {
		if (first.outcome.state != PDN_GOING_ON || walk->step->leaves_doubt)
			continue;
		first = (struct claim){.outcome = pdn_tracker_claim(&plies->tracker,
								    &pdn_walk_level(walk)->position,
								    plies->moves),
				       .node = walk->node,
				       .turn = walk->step->turn,
				       .ply = plies->ply};
	}
	return first;
}

/*
 * Warns of the first claim that the players passed over, unless the game ended there by itself:
 * a win, unless the game stops there with that result; a draw, if somebody went on to win.
 */
static void check_claims(const struct pdn_replay_run *run)
{
	struct pdn_replay *const replay = run->replay;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_plies plies;

	pdn_plies_start(&plies, replay, PDN_EVERY_PLY, true, moves);

	const struct claim first = find_first_claim(&plies);
	const bool finished = pdn_is_finished(replay->outcome);
	const bool at_end = first.ply == replay->plies;
	const unsigned winner = pdn_winner(replay);

	if (!finished && !replay->end_in_doubt && !replay->turn_unknown)
		replay->outcome = pdn_tracker_claim(&plies.tracker, &replay->end, moves);
	if (first.outcome.state == PDN_GOING_ON || (finished && at_end))
		return;
	if (first.outcome.state == PDN_WON
		    ? !at_end || winner != first.outcome.winner
		    : winner != PDN_NO_SIDE || (finished && replay->outcome.state == PDN_WON))
		report_claim(run, &first);
}

static bool is_win(enum pdn_result result)
{
	return result == PDN_FIRST_WINS || result == PDN_SECOND_WINS;
}

static bool is_explained(const struct pdn_game *game)
{
	const struct pdn_text termination = pdn_game_value(game, PDN_TAG_TERMINATION);

	return !pdn_is_unknown(termination) && !pdn_text_is_like(termination, "normal");
}

/* Detection cannot tell a game from its giveaway twin, since only the result shows that. */
static void mention_giveaway(const struct pdn_replay_run *run)
{
	const struct pdn_catalogue *const catalogue = run->referee->catalogue;
	const struct pdn_replay *const replay = run->replay;

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct pdn_variant *const twin = pdn_catalogue_at(catalogue, i);

		if (twin->parent == replay->variant && pdn_no_move_wins(twin) &&
		    !pdn_no_move_wins(run->form))
			pdn_report(run, PDN_NOTE, PDN_OTHER_VARIANT, result_place(run->game),
				   "the result would be right in %s, which is never detected",
				   twin->name);
	}
}

static void check_finished(const struct pdn_replay_run *run)
{
	const struct pdn_game *const game = run->game;
	const struct pdn_replay *const replay = run->replay;
	const enum pdn_result stated = pdn_game_result(game);
	const enum pdn_result due = pdn_result_for(run->form, replay->outcome);
	const char *const spelling = pdn_result_spelling(due, run->form->two_point_scale);

	if (stated == due || stated == PDN_OTHER_RESULT ||
	    (stated == PDN_PLUS_DRAW && due == PDN_DRAW) ||
	    (stated == PDN_NO_RESULT ? replay->plies == 0 : is_explained(game)))
		return;

	struct pdn_buffer *const why = pdn_fresh_text(run);

	pdn_put_outcome(why, run->form, replay->outcome);
	if (stated == PDN_NO_RESULT) {
		pdn_report(run, PDN_WARNING, PDN_MISSING_RESULT, result_place(game),
			   "no result is given, but the game ends in %s: %s",
			   pdn_buffer_string(why), spelling);
		return;
	}

	/* Only a warning: an arbiter may fail both players, and some variants fix no order. */
	const bool open = stated == PDN_BOTH_LOSE ||
			  (run->form->result_order_open && is_win(stated) && due != PDN_DRAW);

	pdn_blame(run,
		  pdn_report(run, open ? PDN_WARNING : PDN_ERROR, PDN_WRONG_RESULT,
			     result_place(game),
			     "the result is %.*s, but the game ends in %s, which is written %s",
			     PDN_SHOW(result_text(game)), pdn_buffer_string(why), spelling),
		  NULL, 0, &replay->end);
	if (is_win(stated) && (replay->origin == PDN_UNTAGGED || replay->origin == PDN_DETECTED))
		mention_giveaway(run);
}

/* Some programs count a removal, or each jump, as a ply of its own. */
static uint32_t count_parts(const struct pdn_replay_run *run)
{
	const struct pdn_game *const game = run->game;
	uint32_t parts = 0;

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i)) {
		const struct pdn_step *const step = &run->steps[i];

		if (game->nodes[i].kind != PDN_NODE_MOVE || !pdn_was_played(step))
			continue;
		parts++;
		if (step->move.flags & PDN_MOVE_REMOVES)
			parts += !pdn_move_only_removes(&step->move);
		else if (run->line->numbers_off && pdn_bits_any(step->move.taken))
			parts += pdn_bits_count(step->move.taken) - 1;
	}
	return parts;
}

static void check_ply_count(const struct pdn_replay_run *run)
{
	const struct pdn_text value = pdn_game_value(run->game, PDN_TAG_PLY_COUNT);
	uint64_t count;

	if (pdn_is_unknown(value) || (pdn_text_number(value, UINT32_MAX, &count) &&
				      (count == run->replay->plies || count == count_parts(run))))
		return;
	pdn_report(run, PDN_WARNING, PDN_PLY_COUNT,
		   pdn_game_tag(run->game, PDN_TAG_PLY_COUNT)->place,
		   "the PlyCount is %.*s, but the game has %u",
		   PDN_SHOW(pdn_text_clip(value, RESULT_SHOWN)), run->replay->plies);
}

void pdn_judge(const struct pdn_replay_run *run)
{
	struct pdn_replay *const replay = run->replay;
	const struct pdn_game *const game = run->game;

	if (pdn_results_differ(game))
		pdn_report(run, PDN_WARNING, PDN_RESULT_MISMATCH, game->terminator_place,
			   "the game ends with %.*s, but its Result tag says %.*s",
			   PDN_SHOW(game->terminator), PDN_SHOW(result_text(game)));
	if (!replay->started)
		return;
	/* An empty board is how some programs write a game that has no position. */
	if (!replay->end_in_doubt && !replay->turn_unknown &&
	    pdn_bits_any(pdn_occupied(&replay->end)))
		replay->outcome =
			pdn_position_outcome(run->form, &replay->end, &run->referee->moves);
	if (pdn_needs_tracking(replay))
		check_claims(run);
	/* An unknown move cannot change the result of a game that is over. */
	if (!replay->failed && pdn_is_finished(replay->outcome))
		check_finished(run);
	if (replay->whole)
		check_ply_count(run);
}
