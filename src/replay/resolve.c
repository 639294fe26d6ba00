#include "replay/resolve.h"

#include "replay/illegal.h"
#include "replay/match.h"
#include "replay/node_path.h"
#include "replay/readings.h"
#include "replay/report.h"

/* "327" is 32-7 or 3-27, whichever is legal. */
static bool match_digits(const struct pdn_replay_run *run, const struct pdn_node *node)
{
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_move found = {0};
	size_t count = 0;

	if (node->count != 1 || node->length > 3 || !pdn_is_digit(node->at[0]))
		return false;
	for (size_t cut = 1; cut < node->length; cut++) {
		struct pdn_written written = {.count = 2};
		struct pdn_path path;

		pdn_scan_square((struct pdn_text){node->at, cut}, &written.square[0]);
		pdn_scan_square(pdn_text_after(pdn_node_text(node), cut), &written.square[1]);
		if (!pdn_path_read(run->form, &written, &path))
			continue;
		pdn_match_moves(run->form, &run->line->position, &path, moves);
		count += moves->count;
		if (moves->count > 0)
			found = moves->move[0];
	}
	pdn_moves_clear(moves);
	if (count == 1)
		pdn_moves_add(moves, found);
	return count == 1;
}

/* Joins the nodes that follow to this one, until together they are exactly one legal move. */
static bool match_joined(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const nodes = run->game->nodes;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;
	uint32_t last = index;

	if (!pdn_read_path(run->form, &nodes[index], &path))
		return false;
	for (moves->count = 0; moves->count != 1;) {
		do
			last++;
		while (last < run->line->end && (pdn_kind_is_move_part(nodes[last].kind) ||
						 pdn_kind_is_annotation(nodes[last].kind)));
		if (last == run->line->end || !pdn_extend_path(run->form, &nodes[last], &path))
			return false;
		pdn_match_moves(run->form, &run->line->position, &path, moves);
	}
	for (uint32_t i = index + 1; i <= last; i++)
		if (nodes[i].kind == PDN_NODE_MOVE)
			run->steps[i].state = PDN_JOINED;
	if (!(moves->move[0].flags & PDN_MOVE_REMOVES)) {
		pdn_report_move(run, PDN_WARNING, PDN_SPLIT_MOVE, &nodes[index],
				"each jump of this capture is written as a move of its own");
		run->line->numbers_off = true;
	}
	return true;
}

/* Whether the node is the move number that is due, written without its dot. */
static bool is_bare_number(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_node *const next = pdn_move_from(run->game, index + 1);
	uint64_t number;

	return node->number == 0 && next == node + 1 && next->number == 0 &&
	       pdn_text_number(pdn_node_text(node), PDN_MOVE_NUMBER_MAX, &number) &&
	       number == run->line->turn / 2 + 1 && (run->line->turn % 2 == 0 || next->count > 1);
}

static void report_ambiguous(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_line *const line = run->line;
	const enum pdn_notation notation = pdn_square_notation(node->from);
	struct pdn_buffer *const why = pdn_fresh_text(run);
	struct pdn_path path;

	pdn_put_alternatives(why, run->form, &line->position, notation, &run->referee->moves);
	if (index > line->guessed_from) {
		pdn_put_string(why, ", and follows a capture that is itself left open");
	} else if (index == line->guessed_from) {
		pdn_put_string(why, ", and no later move shows which");
	} else {
		pdn_put_string(why, "; the moves that follow show that it was ");
		pdn_path_full(run->form, &line->position, &run->steps[index].move, &path);
		pdn_put_path(why, run->form, notation, &path);
	}
	pdn_report_move(run, PDN_WARNING, PDN_AMBIGUOUS_CAPTURE, node, "this may be %s",
			pdn_buffer_string(why));
}

static bool settle(const struct pdn_replay_run *run, uint32_t index)
{
	if (index >= run->line->guided_until && !pdn_choose_reading(run, index)) {
		pdn_report_move(run, PDN_ERROR, PDN_LIMIT, &run->game->nodes[index],
				"ambiguous captures leave more readings than the limit of %d",
				PDN_READINGS_MAX);
		return false;
	}
	if (!run->trial) {
		pdn_match_node(run, &run->line->position, index);
		report_ambiguous(run, index);
	}
	return true;
}

static void check_sign(const struct pdn_replay_run *run, const struct pdn_node *node,
		       const struct pdn_move *move)
{
	const bool takes = pdn_bits_any(move->taken);

	if (takes == ((node->flags & PDN_CAPTURE_SIGN) != 0) || (node->flags & PDN_NO_SIGN) ||
	    node->count < 2 || (takes && pdn_capture_sign(run->form) == '-'))
		return;
	pdn_report_move(run, PDN_WARNING, PDN_WRONG_SIGN, node, "%s",
			takes ? "a capture is written as a plain move"
			      : "a plain move is written as a capture");
}

bool pdn_resolve(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_step *const step = &run->steps[index];
	bool plain = node->count == 2 && !pdn_node_is_short(node) && !run->game->numbers_every_move;

	pdn_match_node(run, &run->line->position, index);
	if (moves->count == 0 || moves->overflow) {
		if (is_bare_number(run, index)) {
			step->state = PDN_SKIPPED;
			return true;
		}
		if (moves->overflow || (!match_digits(run, node) && !match_joined(run, index))) {
			if (!run->trial)
				pdn_report_illegal(run, index);
			return false;
		}
		plain = false;
	}
	if (moves->count == 1)
		step->move = moves->move[0];
	else if (!settle(run, index))
		return false;
	check_sign(run, node, &step->move);
	step->state = PDN_PLAYED;
	step->may_need_route = (!plain || moves->count > 1 || step->move.from == step->move.to) &&
			       pdn_bits_count(step->move.taken) > 1;
	run->replay->needs_positions |= step->may_need_route;
	return true;
}
