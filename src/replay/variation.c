#include "replay/variation.h"

#include "replay/match.h"
#include "replay/readings.h"
#include "replay/report.h"

/* Whether the variation's first move is no alternative to the last, but a reply to it. */
static bool is_continuation(const struct pdn_pass *pass, uint32_t begin)
{
	const struct pdn_line *const line = pass->line;
	uint32_t index = pdn_next_play(pass->game, begin + 1);

	if (pass->game->nodes[index].kind == PDN_NODE_GAP)
		index = pdn_next_play(pass->game, index + 1);

	const struct pdn_node *const node = &pass->game->nodes[index];

	if (node->kind != PDN_NODE_MOVE)
		return false;
	if (!line->has_before)
		return true;
	pdn_match_node(pass, &line->before, index);
	if (pass->referee->moves.count > 0)
		return false;
	pdn_match_node(pass, &line->position, index);
	return pass->referee->moves.count > 0 &&
	       (node->number == 0 || node->number == line->turn / 2 + 1);
}

void pdn_enter_variation(struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	const struct pdn_line *const outer = pass->line;
	const bool misplaced = is_continuation(pass, index);
	const bool continues = misplaced || !outer->has_before;

	if (misplaced)
		pdn_report(pass, PDN_WARNING, PDN_MISPLACED_VARIATION, node->place,
			   "this variation replaces no move, and is played on from here");
	pass->steps[index] = (struct pdn_step){.continues = continues, .state = PDN_PLAYED};
	*++pass->line = (struct pdn_line){.position = continues ? outer->position : outer->before,
					  .end = node->number,
					  .turn = outer->turn - !continues,
					  .ply = outer->ply - !continues,
					  .skew = outer->skew,
					  .slip = outer->slip,
					  .numbers_off = outer->numbers_off};
}

/* Plays a variation from one reading, and forgets its steps. Returns where it first fails. */
static uint32_t play_from(struct pdn_pass *pass, uint32_t begin, struct pdn_position reading,
			  bool reports, pdn_line_player *play_lines)
{
	const uint32_t end = pass->game->nodes[begin].number;
	struct pdn_pass inner = *pass;

	inner.trial |= !reports;
	inner.first_failure = UINT32_MAX;
	inner.retried_nodes += end - begin;
	pass->line->before = reading;
	pdn_enter_variation(&inner, begin);
	play_lines(&inner, begin + 1, end + 1);
	memset(&pass->steps[begin], 0, (end - begin) * sizeof *pass->steps);
	pass->retried_nodes = inner.retried_nodes;
	pass->skips_moves |= reports && inner.skips_moves;
	return inner.first_failure;
}

void pdn_play_under_each_reading(struct pdn_pass *pass, uint32_t begin, pdn_line_player *play_lines)
{
	struct pdn_open_readings *const open = &pass->line->open;
	struct pdn_position best = pass->line->before;
	uint32_t furthest = 0;
	uint32_t kept = 0;

	if (!pdn_advance_readings(pass)) {
		pass->skips_moves = true;
		return;
	}
	for (uint32_t i = 0; i < open->count && pass->retried_nodes <= PDN_RETRIED_NODES_MAX; i++) {
		const uint32_t failure =
			play_from(pass, begin, open->position[i], false, play_lines);

		if (failure > furthest) {
			furthest = failure;
			best = open->position[i];
		}
		if (failure == UINT32_MAX)
			open->position[kept++] = open->position[i];
	}
	if (pass->retried_nodes > PDN_RETRIED_NODES_MAX) {
		struct pdn_diagnostic *const item = pdn_report(
			pass, PDN_ERROR, PDN_LIMIT, pass->game->nodes[begin].place,
			"variations after open captures need more tries than the limit of %d",
			PDN_RETRIED_NODES_MAX);

		if (item != NULL)
			item->in_variation = true;
		pass->skips_moves = true;
		return;
	}
	if (kept > 0)
		open->count = kept;
	if (furthest < pass->first_failure)
		pass->first_failure = furthest;
	if (!pass->trial)
		play_from(pass, begin, best, true, play_lines);
}
