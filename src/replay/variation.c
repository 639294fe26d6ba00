#include "replay/variation.h"

#include "replay/match.h"
#include "replay/node_path.h"
#include "replay/readings.h"
#include "replay/report.h"

/* Whether the variation's first move is no alternative to the last, but a reply to it. */
static bool is_continuation(const struct pdn_replay_run *run, uint32_t begin)
{
	const struct pdn_line *const line = run->line;
	uint32_t index = pdn_next_play(run->game, begin + 1);

	if (run->game->nodes[index].kind == PDN_NODE_GAP)
		index = pdn_next_play(run->game, index + 1);

	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_path path;

	if (node->kind != PDN_NODE_MOVE)
		return false;
	if (!line->has_before)
		return true;
	/* What XML says that the move takes must not count here, since PDN cannot repeat it. */
	return pdn_read_path(run->form, node, &path) && !pdn_path_fits(run, &line->before, &path) &&
	       pdn_path_fits(run, &line->position, &path) &&
	       (node->number == 0 || node->number == line->turn / 2 + 1);
}

void pdn_enter_variation(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_line *const outer = run->line;
	const bool misplaced = is_continuation(run, index);
	const bool continues = misplaced || !outer->has_before;

	if (misplaced)
		pdn_report(run, PDN_WARNING, PDN_MISPLACED_VARIATION, node->place,
			   "this variation replaces no move, and is played on from here");
	run->steps[index] = (struct pdn_step){.continues = continues, .state = PDN_PLAYED};
	*++run->line = (struct pdn_line){.position = continues ? outer->position : outer->before,
					 .end = node->number,
					 .turn = outer->turn - !continues,
					 .ply = outer->ply - !continues,
					 .skew = outer->skew,
					 .slip = outer->slip,
					 .numbers_off = outer->numbers_off};
}

/* Plays a variation from one reading, and forgets its steps. Returns where it first fails. */
static uint32_t play_from(struct pdn_replay_run *run, uint32_t begin, struct pdn_position reading,
			  bool reports, pdn_line_player *play_lines)
{
	const uint32_t end = run->game->nodes[begin].number;
	struct pdn_replay_run inner = *run;

	inner.trial |= !reports;
	inner.first_failure = UINT32_MAX;
	inner.retried_nodes += end - begin;
	run->line->before = reading;
	pdn_enter_variation(&inner, begin);
	play_lines(&inner, begin + 1, end + 1);
	memset(&run->steps[begin], 0, (end - begin) * sizeof *run->steps);
	run->retried_nodes = inner.retried_nodes;
	run->skips_moves |= reports && inner.skips_moves;
	return inner.first_failure;
}

void pdn_play_under_each_reading(struct pdn_replay_run *run, uint32_t begin,
				 pdn_line_player *play_lines)
{
	struct pdn_open_readings *const open = &run->line->open;
	struct pdn_position best = run->line->before;
	uint32_t furthest = 0;
	uint32_t kept = 0;

	if (!pdn_advance_readings(run)) {
		pdn_report(run, PDN_WARNING, PDN_UNCHECKED_MOVES, run->game->nodes[begin].place,
			   "this variation is not checked, since the position before it is open");
		run->replay->has_gap |= !run->trial;
		run->skips_moves = true;
		return;
	}
	for (uint32_t i = 0; i < open->count && run->retried_nodes <= PDN_RETRIED_NODES_MAX; i++) {
		const uint32_t failure =
			play_from(run, begin, open->position[i], false, play_lines);

		if (failure > furthest) {
			furthest = failure;
			best = open->position[i];
		}
		if (failure == UINT32_MAX)
			open->position[kept++] = open->position[i];
	}
	if (run->retried_nodes > PDN_RETRIED_NODES_MAX) {
		struct pdn_diagnostic *const item = pdn_report(
			run, PDN_ERROR, PDN_LIMIT, run->game->nodes[begin].place,
			"variations after open captures need more tries than the limit of %d",
			PDN_RETRIED_NODES_MAX);

		if (item != NULL)
			item->in_variation = true;
		run->skips_moves = true;
		return;
	}
	if (kept > 0)
		open->count = kept;
	if (furthest < run->first_failure)
		run->first_failure = furthest;
	if (!run->trial)
		play_from(run, begin, best, true, play_lines);
}
