/*
 * Follows the tables from move to move. Among equally good moves it takes the generator's first, so
 * a line is the same on every run. To write the line, its moves are added to a copy of the game as
 * if they had been typed, and the copy is replayed like any other game.
 */
#include "search/best_line.h"

#include "record/tag_list.h"
#include "replay/driver.h"
#include "replay/players.h"

#include <errno.h>

static bool has_come_back(const struct pdn_best_line *line, const struct pdn_position *position)
{
	for (size_t i = 0; i < line->plies.count; i++)
		if (pdn_position_equal(&line->plies.at[i].before, position))
			return true;
	return false;
}

static void add_ply(struct pdn_best_line *line, const struct pdn_variant *variant,
		    struct pdn_position *position, const struct pdn_move *move)
{
	PDN_PUSH(&line->plies, (struct pdn_line_ply){*position, *move});
	pdn_play(variant, position, move);
}

bool pdn_find_best_line(struct pdn_tables *tables, const struct pdn_position *position,
			const struct pdn_move *first, struct pdn_best_line *line,
			struct pdn_error *error)
{
	struct pdn_solution *const solution = &line->scratch;
	struct pdn_position now = *position;

	line->plies.count = 0;
	if (first != NULL)
		add_ply(line, &tables->variant, &now, first);
	while (!line->plies.failed && pdn_solve(tables, &now, solution, error)) {
		const bool is_drawn = solution->score == PDN_SCORE_DRAWN;
		size_t best = 0;

		line->outcome = pdn_outcome_of_score(solution->score, now.turn);
		if (solution->moves.count == 0 ||
		    (is_drawn &&
		     (line->plies.count >= PDN_DRAWN_LINE_MAX || has_come_back(line, &now))))
			return true;
		while (solution->of_move[best] != solution->score)
			best++;
		add_ply(line, &tables->variant, &now, &solution->moves.move[best]);
	}
	return pdn_fail_errno(error, ENOMEM);
}

/* Nothing can be claimed in the last position, where the game is over. */
struct pdn_outcome pdn_claim_on_line(const struct pdn_plies *plies,
				     const struct pdn_best_line *line)
{
	const struct pdn_position *const position = pdn_ply_position(plies);
	struct pdn_draw_tracker tracker = plies->tracker;

	/* A set-up after the last move starts the counts again. */
	if (!pdn_position_equal(position, &pdn_walk_level(&plies->walk)->position))
		pdn_tracker_start(&tracker, plies->replay->form, position);
	for (size_t i = 0; i < line->plies.count; i++) {
		const struct pdn_line_ply *const ply = &line->plies.at[i];

		if (i > 0)
			pdn_tracker_move(&tracker, &ply[-1].before, &ply[-1].move, &ply->before);

		const struct pdn_outcome claim = pdn_tracker_draw(&tracker);

		if (claim.state == PDN_DRAWN)
			return claim;
	}
	return pdn_going_on();
}

/* How many of the game's nodes lead to the current ply, or are remarks on it. */
static uint32_t nodes_kept(const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	uint32_t end = pdn_next_play(replay->game, plies->walk.next);

	if (pdn_ply_is_end(plies))
		return replay->stop;
	while (end < replay->stop && replay->steps[end].state == PDN_JOINED)
		end = pdn_next_play(replay->game, end + 1);
	return end;
}

/* Says where the line begins and leads, and keeps the game's own result if that is another. */
static void put_remark(struct pdn_buffer *out, const struct pdn_plies *plies,
		       const struct pdn_best_line *line)
{
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_game *const game = plies->replay->game;
	const enum pdn_result stated = pdn_game_result(game);
	const char *const spelling = pdn_result_spelling(stated, form->two_point_scale);
	const struct pdn_outcome claim = pdn_claim_on_line(plies, line);
	const size_t count = line->plies.count;

	if (line->outcome.state == PDN_WON)
		pdn_putf(out, "Best play from here: a win for %s in %zu %s",
			 form->side_name[line->outcome.winner], count,
			 count == 1 ? "ply" : "plies");
	else
		pdn_put_string(out, "Best play from here: a draw");
	if (line->outcome.state == PDN_WON && claim.state == PDN_DRAWN) {
		pdn_put_string(out, ", but a draw could be claimed first: ");
		pdn_put_reason(out, form, claim);
	}
	if (stated != PDN_NO_RESULT && spelling != NULL &&
	    stated != pdn_result_for(form, line->outcome))
		pdn_putf(out, ". The record's own result is %s", spelling);
}

/* The game has room for the nodes. */
static void add_line(struct pdn_game *game, const struct pdn_plies *plies,
		     const struct pdn_best_line *line, struct pdn_referee *referee)
{
	const struct pdn_variant *const form = plies->replay->form;
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	struct pdn_moves *const legal = pdn_referee_moves(referee);
	struct pdn_buffer remark = {0};

	put_remark(&remark, plies, line);
	game->nodes[game->node_count++] =
		pdn_node_of(PDN_NODE_COMMENT, pdn_buffer_text(&remark), game->place, arena);
	arena->failed |= remark.failed;
	pdn_buffer_free(&remark);
	for (size_t i = 0; i < line->plies.count; i++) {
		const struct pdn_line_ply *const ply = &line->plies.at[i];
		char move[PDN_PATH_TEXT_MAX];

		pdn_legal_moves(form, &ply->before, legal);

		const char *const end =
			pdn_spell_move(move, form, form->notation, &ply->before, &ply->move, legal);

		game->nodes[game->node_count++] =
			pdn_node_of(PDN_NODE_MOVE, pdn_text_span(move, end), game->place, arena);
	}
}

/* Sets the result, and drops the tags that tell how the game itself went on. */
static void retag(struct pdn_game *game, const char *result, struct pdn_arena *arena)
{
	static const enum pdn_tag_id outdated[] = {PDN_TAG_PLY_COUNT, PDN_TAG_TERMINATION,
						   PDN_TAG_DOUBT, PDN_TAG_ERROR};
	struct pdn_tag_list tags = pdn_tag_list_of(game, arena);

	for (size_t i = 0; i < PDN_COUNT(outdated); i++)
		pdn_tag_list_remove(&tags, pdn_tag_key_of(outdated[i]));
	pdn_tag_list_set(&tags, pdn_tag_key_of(PDN_TAG_RESULT), pdn_text_of(result), game->place);
	pdn_game_use_tags(game, &tags);
	game->terminator = pdn_text_of("");
}

struct pdn_replay *pdn_play_out(const struct pdn_plies *plies, const struct pdn_best_line *line,
				struct pdn_referee *referee)
{
	const struct pdn_replay *const old = plies->replay;
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	const uint32_t kept = nodes_kept(plies);
	struct pdn_game *const game = pdn_arena_alloc(arena, sizeof *game);
	struct pdn_node *const nodes =
		pdn_arena_alloc(arena, (kept + 1 + line->plies.count) * sizeof *nodes);

	if (arena->failed)
		return NULL;
	*game = *old->game;
	if (kept > 0)
		memcpy(nodes, game->nodes, kept * sizeof *nodes);
	game->nodes = nodes;
	game->node_count = kept;
	if (line->plies.count > 0)
		add_line(game, plies, line, referee);
	retag(game,
	      pdn_result_spelling(pdn_result_for(old->form, line->outcome),
				  old->form->two_point_scale),
	      arena);
	return pdn_replay_changed(referee, old, game);
}
