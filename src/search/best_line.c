/*
 * Follows the tables from move to move. Among equally good moves it takes the generator's first, so
 * a line is the same on every run.
 */
#include "search/best_line.h"

#include "replay/draft.h"
#include "replay/eval.h"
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

		line->outcome = pdn_outcome_of_score(solution->score, now.turn);
		if (solution->moves.count == 0 ||
		    (is_drawn &&
		     (line->plies.count >= PDN_DRAWN_LINE_MAX || has_come_back(line, &now))))
			return true;
		add_ply(line, &tables->variant, &now, pdn_best_of(solution));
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

		const struct pdn_outcome claim = pdn_counts_draw(&tracker.counts, tracker.variant);

		if (claim.state == PDN_DRAWN)
			return claim;
	}
	return pdn_going_on();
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
		pdn_putf(out, PDN_BEST_PLAY ": a win for %s in %zu %s",
			 form->side_name[line->outcome.winner], count,
			 count == 1 ? "ply" : "plies");
	else
		pdn_put_string(out, PDN_BEST_PLAY ": a draw");
	if (line->outcome.state == PDN_WON && claim.state == PDN_DRAWN) {
		pdn_put_string(out, ", but a draw could be claimed first: ");
		pdn_put_reason(out, form, claim);
	}
	if (stated != PDN_NO_RESULT && spelling != NULL &&
	    stated != pdn_result_for(form, line->outcome))
		pdn_putf(out, ". The record's own result is %s", spelling);
}

struct pdn_replay *pdn_play_out(const struct pdn_plies *plies, const struct pdn_best_line *line,
				struct pdn_referee *referee)
{
	/* These tell how the game itself went on. */
	static const enum pdn_tag_id outdated[] = {PDN_TAG_PLY_COUNT, PDN_TAG_TERMINATION,
						   PDN_TAG_DOUBT, PDN_TAG_ERROR};
	struct pdn_draft draft = pdn_draft_of(plies->replay, referee);
	struct pdn_buffer remark = {0};

	pdn_draft_copy(&draft, 0,
		       pdn_ply_is_end(plies) ? plies->replay->stop : pdn_ply_end_node(plies));
	if (line->plies.count > 0) {
		put_remark(&remark, plies, line);
		pdn_draft_add(&draft, PDN_NODE_COMMENT, pdn_arena_keep(draft.arena, &remark));
	}
	for (size_t i = 0; i < line->plies.count; i++)
		pdn_draft_add_move(&draft, &line->plies.at[i].before, &line->plies.at[i].move);
	for (size_t i = 0; i < PDN_COUNT(outdated); i++)
		pdn_tag_list_remove(&draft.tags, pdn_tag_key_of(outdated[i]));
	pdn_draft_set_result(&draft, line->outcome);
	return pdn_draft_finish(&draft);
}
